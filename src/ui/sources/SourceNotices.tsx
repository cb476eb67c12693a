import type { ReactNode } from 'react';
import type { Notice } from '../../core/engine/api';
import type { LinkConfig } from '../../core/project/source';
import { BAUD_RATES } from '../../core/project/source';
import { useApp, useProject, useStatus } from '../app';
import { Button } from '../kit/Button';

/** What is wrong with each source, with the way out right beside it. */
export function SourceNotices(): ReactNode {
  const configs = useProject(({ project }) => project.sources);
  const sources = useStatus((status) => status.sources);
  return sources.flatMap(({ id, notices }) => {
    const config = configs[id];
    return notices.map(
      ({ code, message }) =>
        config && (
          <div key={`${id} ${message}`} role="status" className={code === 'released' ? 'notice' : 'notice warning'}>
            <p>
              <strong>{config.name}.</strong> {message}
            </p>
            <WayOut id={id} code={code} link={config.link} />
          </div>
        ),
    );
  });
}

function WayOut({ id, code, link }: { id: string; code: Notice['code']; link: LinkConfig }): ReactNode {
  const { act } = useApp();
  if (link.kind !== 'serial') return undefined;
  switch (code) {
    case 'busy':
    case 'released':
      return <Button onPress={() => act('source.connect', { id })}>{code === 'busy' ? 'Retry' : 'Resume'}</Button>;
    case 'pick':
    case 'unplugged':
      return <Button onPress={() => act('source.pick', { id })}>Choose port…</Button>;
    case 'garbled':
      return (
        <select
          aria-label="Baud rate"
          value={link.baudRate}
          onChange={({ target }) => act('source.setPort', { id, baudRate: Number(target.value) })}
        >
          {[...new Set([...BAUD_RATES, link.baudRate])].map((baudRate) => (
            <option key={baudRate}>{baudRate}</option>
          ))}
        </select>
      );
    case 'silent':
      return (['dtr', 'rts'] as const).map((line) => (
        <label key={line} className="check">
          <input
            type="checkbox"
            checked={link[line]}
            onChange={({ target }) => act('source.setPort', { id, [line]: target.checked })}
          />
          {line.toUpperCase()}
        </label>
      ));
    case 'limit':
    case 'undecoded':
    case 'unsupported':
      return undefined;
  }
}
