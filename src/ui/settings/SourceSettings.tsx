import type { ReactNode } from 'react';
import { useState } from 'react';
import * as z from 'zod';
import { hasSerialLine } from '../../core/lineSpeed';
import { entityIdFrom } from '../../core/project/keys';
import { NETWORK_LINKS } from '../../core/project/networkLinks';
import { DEFAULT_SERIAL_SETTINGS } from '../../core/project/serialSettings';
import type { LiveKind } from '../../core/project/source';
import { LINK_KINDS, linkKindOf, shiftS } from '../../core/project/source';
import { uniqueName } from '../../core/text';
import { useApp, useProject } from '../app';
import { CheckField } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { withoutEmpty } from '../kit/schema/shape';
import type { Values } from '../kit/SchemaFields';
import { SchemaFields } from '../kit/SchemaFields';
import { NetworkFields } from '../network/NetworkFields';
import { InputLines } from './InputLines';

const placing = z.object({ shiftS: shiftS.optional() });

interface Props {
  /** Without one, a source is added. */
  id?: string;
  kind?: LiveKind;
  onClose: () => void;
}

export default function SourceSettings({ id, kind: wanted, onClose }: Props): ReactNode {
  const { act, run, status } = useApp();
  const sources = useProject(({ project }) => project.sources);
  const config = id === undefined ? undefined : sources[id];
  const [kind, setKind] = useState(wanted ?? config?.link.kind ?? 'serial');
  const [typedName, setName] = useState(config?.name);
  /** By kind, so that a look at another kind loses nothing that was typed. */
  const [links, setLinks] = useState<Record<string, Values>>({
    serial: DEFAULT_SERIAL_SETTINGS,
    ...(config && { [config.link.kind]: config.link }),
  });
  const [password, setPassword] = useState<string | null>('');
  const [resets, setResets] = useState(false);
  const isNetwork = kind in NETWORK_LINKS;
  const leavesDemo = config?.link.kind === 'demo' && kind !== 'demo';
  const link = links[kind] ?? {};
  const setLink = (values: Values): void => setLinks({ ...links, [kind]: values });
  const name = typedName ?? (kind === 'capture' ? '' : LINK_KINDS[kind].label);
  const schema = kind === 'capture' ? placing : LINK_KINDS[kind].schema;
  const kinds = (Object.keys(LINK_KINDS) as LiveKind[]).filter(
    (each) => !linkKindOf(each).isPicked || each === config?.link.kind || (config && each === 'serial'),
  );

  const save = async (): Promise<void> => {
    const target = id ?? uniqueName(entityIdFrom(name, kind), (taken) => taken in sources);
    const args = { id: target, link: { ...withoutEmpty(link), kind } };
    const update = { command: 'source.update', args: { id, name } };
    const { state } = status.getState().sources.find((source) => source.id === id) ?? {};
    const hasPassword = isNetwork && password !== '';
    if (hasPassword && password && kind === 'websocket' && !link.tokenParameter)
      throw new Error('A WebSocket can take a token only in its address. Name the token parameter.');
    await run('project.change', {
      steps: !config
        ? [{ command: 'source.add', args: { ...args, name } }]
        : kind === 'capture'
          ? [{ ...update, args: { ...update.args, shiftS: link.shiftS ?? 0 } }]
          : [
              update,
              { command: 'source.setLink', args },
              ...(leavesDemo && resets ? [{ command: 'dashboard.reset' }] : []),
            ],
    });
    if (hasPassword) {
      const account = withoutEmpty({ url: link.url, username: link.username }) as { url: string };
      await run('link.setPassword', { ...account, password });
      await run('source.disconnect', { id: target });
    }
    // Another address leaves it disconnected, but the user has just chosen that one.
    if (kind === config?.link.kind && (!isNetwork || state === 'disconnected')) return;
    act(kind === 'serial' ? 'source.pick' : 'source.connect', { id: target });
    if (!config) act('view.show', {});
  };

  return (
    <FormDialog
      title={config ? 'Source settings' : 'Add a source'}
      submitLabel={kind === config?.link.kind ? 'Save' : 'Connect'}
      onClose={onClose}
      onSubmit={save}
    >
      <Field label="Name">
        {(control) => <input {...control} required value={name} onChange={({ target }) => setName(target.value)} />}
      </Field>
      {kind !== 'capture' && (
        <Field label="Link">
          {(control) => (
            <select {...control} value={kind} onChange={({ target }) => setKind(target.value as LiveKind)}>
              {kinds.map((each) => (
                <option key={each} value={each}>
                  {LINK_KINDS[each].label}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {isNetwork ? (
        <NetworkFields
          key={kind}
          schema={schema}
          link={link}
          password={password}
          onChange={setLink}
          onPassword={setPassword}
        />
      ) : (
        <SchemaFields key={kind} schema={schema} values={link} placeholders={{ shiftS: '0' }} onChange={setLink} />
      )}
      {leavesDemo && (
        <CheckField
          label="New widgets"
          hint="Replaces them with automatic ones, for a device whose channels have other names."
          checked={resets}
          onChange={setResets}
        />
      )}
      {id && config?.link.kind === kind && hasSerialLine(config.link) && <InputLines id={id} />}
    </FormDialog>
  );
}
