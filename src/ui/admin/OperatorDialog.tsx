import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { isPermittedControl } from '../../commands/admin/roles';
import { isNetworkLink } from '../../core/network/address';
import type { Payload } from '../../core/project/payload';
import { workspaceOrder } from '../../core/project/project';
import { isControl } from '../../core/project/widgets/controls';
import { visible } from '../../core/text';
import { useApp, useProject } from '../app';
import { tileName } from '../dashboard/tileName';
import { Checkbox } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { PayloadSummary } from '../senders/PayloadSummary';
import { useAdmin } from './useAdmin';

const toggled = (ids: string[], id: string): string[] =>
  ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id];

const gistOf = (payload: Payload): string =>
  'template' in payload ? visible(payload.template) : payload.kind === 'script' ? 'what its script makes' : 'a frame';

export function OperatorDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { run } = useApp();
  const project = useProject((history) => history.project);
  const last = useAdmin(({ record }) => record.lock?.permitted);
  const order = workspaceOrder(project.workspaces);
  const [workspaces, setWorkspaces] = useState(() => {
    const kept = order.filter((id) => last?.workspaces.includes(id));
    return kept.length > 0 ? kept : order;
  });
  const [chosen, setChosen] = useState(() =>
    Object.keys(project.widgets).filter((id) => isPermittedControl(last, project, id)),
  );
  const controls = Object.entries(project.widgets).flatMap(([id, widget]) =>
    isControl(widget) && workspaces.includes(widget.workspace) ? { id, widget } : [],
  );
  const urls = new Set(Object.values(project.sources).flatMap(({ link }) => (isNetworkLink(link) ? link.url : [])));
  const known = useQuery({ queryKey: ['addresses'], queryFn: () => run('link.addresses', {}) }).data;
  const unknown = [...urls].filter((url) => known?.every((each) => each.url !== url));
  const [allowed, setAllowed] = useState<string[]>([]);
  const start = async (): Promise<void> => {
    if (workspaces.length === 0) throw new Error('Choose at least one dashboard.');
    for (const url of allowed) await run('link.allow', { url });
    await run('operator.enter', {
      workspaces,
      controls: controls.flatMap(({ id }) => (chosen.includes(id) ? id : [])),
    });
  };

  return (
    <FormDialog title="Start operator mode" submitLabel="Start" onClose={onClose} onSubmit={start}>
      <p>
        An operator can watch <strong>{project.name}</strong>, acknowledge alarms, reconnect devices and stop senders.
        Armed senders keep running.
      </p>
      <fieldset className="admin-choices">
        <legend>Dashboards to show</legend>
        {order.map((id) => (
          <label key={id}>
            <Checkbox checked={workspaces.includes(id)} onChange={() => setWorkspaces(toggled(workspaces, id))} />
            {project.workspaces[id]!.name}
          </label>
        ))}
      </fieldset>
      <fieldset className="admin-choices">
        <legend>Controls that an operator may use</legend>
        {controls.length === 0 && <p className="hint">These dashboards have no controls.</p>}
        {controls.map(({ id, widget }) => (
          <div key={id}>
            <label>
              <Checkbox checked={chosen.includes(id)} onChange={() => setChosen(toggled(chosen, id))} />
              {tileName(widget, {})}
              <span className="hint">
                Sends <code>{gistOf(widget.payload)}</code> to {project.sources[widget.source]?.name}
              </span>
            </label>
            {chosen.includes(id) && !('template' in widget.payload) && <PayloadSummary payload={widget.payload} />}
          </div>
        ))}
      </fieldset>
      {unknown.length > 0 && (
        <fieldset className="admin-choices">
          <legend>Addresses to allow</legend>
          <p className="hint">These are not allowed yet, and an operator cannot allow them.</p>
          {unknown.map((url) => (
            <label key={url}>
              <Checkbox checked={allowed.includes(url)} onChange={() => setAllowed(toggled(allowed, url))} />
              {url}
            </label>
          ))}
        </fieldset>
      )}
    </FormDialog>
  );
}
