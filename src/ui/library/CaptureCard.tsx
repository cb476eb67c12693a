import { Binary, Ellipsis, FileText, Layers, Package, Pencil, Play, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { ResultOf } from '../../commands/all';
import { LIMITS } from '../../core/limits';
import { sizeOf } from '../../core/text';
import { useApp, useProject } from '../app';
import BundleDialog from '../files/BundleDialog';
import { destinationFor } from '../files/destination';
import { Button, IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { formatDate, formatDuration } from '../live/format';
import { attempt } from '../shell/attempt';

type Capture = ResultOf<'capture.list'>[number];

interface DialogProps {
  capture: Capture;
  onClose: () => void;
}

const BADGES = {
  recording: 'Recording',
  unkept: 'Demo, in memory only',
  elsewhere: 'Recording in another tab',
  stored: undefined,
};

export function CaptureCard({ capture, onChange }: { capture: Capture; onChange: () => void }): ReactNode {
  const app = useApp();
  const { run, act, scratch } = app;
  const hasSources = useProject(({ project }) => Object.keys(project.sources).length > 0);
  const [dialog, setDialog] = useState<'edit' | 'overlay' | 'bundle' | 'delete'>();
  const { id, name, notes, kind, state, bytes, startMs, durationS } = capture;
  const isBusy = state === 'elsewhere';
  const close = (): void => {
    setDialog(undefined);
    onChange();
  };
  const replay = async (): Promise<void> => {
    const { source } = await run('capture.open', { id });
    if (source) await run('view.replay', { axis: source, speed: scratch.getState().replaySpeed });
  };
  const saveBytes = (format: 'raw' | 'log'): void =>
    act('export.bytes', { capture: id, format, into: destinationFor(bytes) });

  return (
    <li aria-label={name}>
      <div>
        <h3>
          {name}{' '}
          {BADGES[state] && (
            <span className={`badge ${state}`}>{kind === 'file' ? 'Being stored' : BADGES[state]}</span>
          )}
        </h3>
        <p className="hint">
          {[formatDate(startMs), durationS === undefined ? 'a file' : formatDuration(durationS), sizeOf(bytes)].join(
            ' · ',
          )}
        </p>
        {notes && <p className="notes">{notes}</p>}
      </div>
      {state === 'unkept' && <Button onPress={() => act('capture.keep', { id })}>Keep</Button>}
      <Button isDisabled={isBusy} onPress={() => act('capture.open', { id })}>
        Open
      </Button>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} hint="More" />}>
        <Item icon={Pencil} label="Name and notes…" onAction={() => setDialog('edit')} />
        <Item icon={Play} label="Replay" isDisabled={isBusy} onAction={() => attempt(app, replay)} />
        <Item
          icon={Layers}
          label="Overlay on…"
          isDisabled={isBusy || !hasSources}
          onAction={() => setDialog('overlay')}
        />
        <MenuSeparator />
        <Item icon={Package} label="Export as a Sonde file…" isDisabled={isBusy} onAction={() => setDialog('bundle')} />
        <Item icon={Binary} label="Export raw bytes" isDisabled={isBusy} onAction={() => saveBytes('raw')} />
        <Item
          icon={FileText}
          label="Export timestamped log"
          isDisabled={isBusy || kind === 'file'}
          onAction={() => saveBytes('log')}
        />
        <MenuSeparator />
        <Item icon={Trash2} label="Delete…" isDisabled={isBusy} onAction={() => setDialog('delete')} />
      </Menu>
      {dialog === 'edit' && <NameAndNotes capture={capture} onClose={close} />}
      {dialog === 'overlay' && <Overlay capture={capture} onClose={close} />}
      {dialog === 'bundle' && <BundleDialog capture={capture} onClose={close} />}
      {dialog === 'delete' && (
        <FormDialog
          title="Delete this capture?"
          submitLabel="Delete"
          isDestructive
          onClose={close}
          onSubmit={() => run('capture.delete', { id })}
        >
          <p>
            “{name}”, {sizeOf(bytes)}, is deleted for good
            {kind === 'file' && ' from Sonde. Your own file is not touched'}.
          </p>
        </FormDialog>
      )}
    </li>
  );
}

function NameAndNotes({ capture, onClose }: DialogProps): ReactNode {
  const { run } = useApp();
  const [name, setName] = useState(capture.name);
  const [notes, setNotes] = useState(capture.notes);
  return (
    <FormDialog
      title="Name and notes"
      onClose={onClose}
      onSubmit={() => run('capture.update', { id: capture.id, name, notes })}
    >
      <Field label="Name">
        {(control) => <input {...control} required value={name} onChange={({ target }) => setName(target.value)} />}
      </Field>
      <Field label="Notes">
        {(control) => (
          <textarea
            {...control}
            rows={5}
            maxLength={LIMITS.notesLength}
            value={notes}
            onChange={({ target }) => setNotes(target.value)}
          />
        )}
      </Field>
    </FormDialog>
  );
}

function Overlay({ capture, onClose }: DialogProps): ReactNode {
  const { act } = useApp();
  const sources = useProject(({ project }) => project.sources);
  const [over, setOver] = useState(Object.keys(sources)[0]!);
  return (
    <FormDialog
      title={`Overlay ${capture.name}`}
      submitLabel="Overlay"
      onClose={onClose}
      onSubmit={async () => act('capture.open', { id: capture.id, over })}
    >
      <Field
        label="On"
        hint="Both runs start together, and channels of the same name share a plot. Shift it in its source's settings."
      >
        {(control) => (
          <select {...control} value={over} onChange={({ target }) => setOver(target.value)}>
            {Object.entries(sources).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
        )}
      </Field>
    </FormDialog>
  );
}
