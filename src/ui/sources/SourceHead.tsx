import { Ellipsis, Eraser, Plug, Settings2, ToggleLeft, ToggleRight, Trash2, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { LinkConfig, SourceConfig } from '../../core/project/source';
import { useApp, useStatus } from '../app';
import { Button, IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsFresh } from '../kit/useIsFresh';
import { SourceSettings } from '../settings/SourceSettings';
import { STATE_NAMES } from './SourceChips';

const describeLink = (link: LinkConfig): string =>
  link.kind === 'demo'
    ? 'Simulated'
    : `${link.baudRate} ${link.dataBits}${link.parity[0]!.toUpperCase()}${link.stopBits}`;

export function SourceHead({ id, config }: { id: string; config: SourceConfig }): ReactNode {
  const { act, run } = useApp();
  const state = useStatus(({ sources }) => sources.find((source) => source.id === id)?.state ?? 'disconnected');
  const format = useStatus(({ sources }) => sources.find((source) => source.id === id)?.format ?? 'unknown');
  const [dialog, setDialog] = useState<'settings' | 'clear'>();
  const { link } = config;
  const isSerial = link.kind === 'serial';
  const isHeld = state === 'connected' || state === 'unplugged';
  const isFresh = useIsFresh(isHeld ? 'held' : 'free');

  return (
    <div className="source-head">
      <div className="row">
        <span className={`dot ${state}`} />
        <h2>{config.name}</h2>
        <span className="spacer" />
        <IconButton
          icon={Settings2}
          label={`Settings of ${config.name}`}
          hint="Settings"
          onPress={() => setDialog('settings')}
        />
        <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${config.name}`} hint="More" />}>
          {isSerial && <Item icon={Plug} label="Choose port…" onAction={() => act('source.pick', { id })} />}
          {isSerial && (
            <Item
              icon={Zap}
              label="Send break"
              isDisabled={state !== 'connected'}
              onAction={() => act('source.break', { id })}
            />
          )}
          {isSerial &&
            (['dtr', 'rts'] as const).map((line) => (
              <Item
                key={line}
                icon={link[line] ? ToggleRight : ToggleLeft}
                label={`Turn ${line.toUpperCase()} ${link[line] ? 'off' : 'on'}`}
                onAction={() => act('source.setPort', { id, [line]: !link[line] })}
              />
            ))}
          {isSerial && <MenuSeparator />}
          <Item icon={Eraser} label="Clear data…" onAction={() => setDialog('clear')} />
          <Item icon={Trash2} label="Remove source" onAction={() => act('source.remove', { id })} />
        </Menu>
      </div>
      <p className="hint">
        {[STATE_NAMES[state], describeLink(link), format !== 'unknown' && format].filter(Boolean).join(' · ')}
      </p>
      <div className="row">
        <Button
          look={isHeld ? 'plain' : 'primary'}
          isPending={state === 'connecting' || (isFresh && !isHeld)}
          onPress={() => act(isHeld ? 'source.disconnect' : 'source.connect', { id })}
        >
          {isHeld ? 'Disconnect' : state === 'released' ? 'Resume' : 'Connect'}
        </Button>
        {isSerial && isHeld && <Button onPress={() => act('source.release', { id })}>Release port</Button>}
      </div>
      {dialog === 'settings' && <SourceSettings id={id} config={config} onClose={() => setDialog(undefined)} />}
      {dialog === 'clear' && (
        <FormDialog
          title="Clear this source's data?"
          submitLabel="Clear"
          isDestructive
          onClose={() => setDialog(undefined)}
          onSubmit={() => run('source.clear', { id })}
        >
          <p>Everything received from {config.name} so far is discarded. This cannot be undone.</p>
        </FormDialog>
      )}
    </div>
  );
}
