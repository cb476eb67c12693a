import { Bookmark, Ellipsis, FileSpreadsheet, ImageDown, Pencil, Pin, Ruler, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Results } from '../../core/project/analysis';
import { calibratedBy, idOf, kindOf, offspringOf, subjectOf } from '../../core/results/lineage';
import { countOf } from '../../core/text';
import { useApp, useProject } from '../app';
import { Button, IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { NameDialog } from '../kit/NameDialog';
import { attempt } from '../shell/attempt';

export function ObjectActions({ results, shown }: { results: Results; shown: string[] }): ReactNode {
  const app = useApp();
  const { act, run } = app;
  const [reference, ...over] = shown as [string, ...string[]];
  const id = idOf(reference);
  const { name, quantities, calibration } = results[id]!;
  const isKept = useProject(({ project }) => shown.every((each) => idOf(each) in project.results));
  const [dialog, setDialog] = useState<'name' | 'calibrate'>();
  const channel = calibratedBy(results, id)?.channel;
  const dependents = offspringOf(results, id).length - 1;
  const keep = async (): Promise<void> => {
    for (const each of shown) await run('analysis.keep', { id: idOf(each) });
  };
  const pin = async (): Promise<void> => {
    const { workspaces } = app.project.getState().project;
    const workspace = [app.view.getState().workspace].find((each) => each in workspaces);
    await run('analysis.pin', { id: reference, workspace });
    await run('view.show', { workspace });
  };
  return (
    <>
      {channel && (
        <Button icon={Ruler} onPress={() => setDialog('calibrate')}>
          Calibrate…
        </Button>
      )}
      {isKept ? (
        <span className="badge">Kept</span>
      ) : (
        <Button icon={Bookmark} onPress={() => attempt(app, keep)}>
          Keep
        </Button>
      )}
      <IconButton
        icon={Pin}
        label="Pin to the dashboard"
        isDisabled={over.length > 0}
        onPress={() => attempt(app, pin)}
      />
      <Menu trigger={<IconButton icon={Ellipsis} label="Object menu" />}>
        <Item
          icon={FileSpreadsheet}
          label="Save data as CSV"
          isDisabled={!kindOf(results, reference) || over.length > 0}
          onAction={() => act('export.result', { id: reference })}
        />
        <Item
          icon={FileSpreadsheet}
          label="Save quantities as CSV"
          isDisabled={quantities.length === 0 || over.length > 0}
          onAction={() => act('export.result', { id, format: 'quantities' })}
        />
        <Item
          icon={ImageDown}
          label="Save plot as PNG"
          isDisabled={kindOf(results, subjectOf(results, reference)) === 'table'}
          onAction={() => act('export.result', { id: reference, over, format: 'png' })}
        />
        <MenuSeparator />
        <Item icon={Pencil} label="Name and keep…" isDisabled={over.length > 0} onAction={() => setDialog('name')} />
        <Item
          icon={Trash2}
          label={dependents > 0 ? `Remove, with ${countOf(dependents, 'result')}` : 'Remove'}
          isDisabled={over.length > 0}
          onAction={() => act('analysis.remove', { id })}
        />
      </Menu>
      {dialog === 'name' && (
        <NameDialog
          title="Name and keep"
          initial={name}
          onClose={() => setDialog(undefined)}
          onSubmit={(text) => run('analysis.keep', { id, name: text })}
        />
      )}
      {dialog === 'calibrate' && (
        <FormDialog
          title={`Calibrate ${channel}`}
          submitLabel="Calibrate"
          onClose={() => setDialog(undefined)}
          onSubmit={() => run('analysis.calibrate', { id })}
        >
          <p>
            {calibration!.line
              ? "This line becomes the channel's scale and offset, for past and live samples."
              : 'This curve becomes a computed channel, for past and live samples.'}{' '}
            Undo takes it back.
          </p>
          <code>{calibration!.expression.replaceAll('{x}', channel!)}</code>
        </FormDialog>
      )}
    </>
  );
}
