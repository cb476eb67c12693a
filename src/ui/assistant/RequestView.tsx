import type { ReactNode } from 'react';
import { Fragment } from 'react';
import type { OutsideRequest } from '../../commands/command';
import { visible } from '../../core/text';

/** Variation selectors draw nothing, so they could carry data past the reader. */
const shown = (value: unknown): string =>
  visible(typeof value === 'string' && value.trim() ? value : JSON.stringify(value)).replace(
    /\p{Default_Ignorable_Code_Point}/gu,
    (character) => `\\u{${character.codePointAt(0)!.toString(16)}}`,
  );

/** All that a call would send to an outside server, uncut. */
export function RequestView({ request }: { request: OutsideRequest }): ReactNode {
  const { server, url, tool, args, asksEveryTime, mayFetch, followsDeviceData } = request;
  const entries = Object.entries(args);
  return (
    <>
      <p>
        To <code>{tool}</code> on <strong>{visible(server)}</strong>, at {new URL(url).host}
        {entries.length > 0 ? ':' : ', with no arguments.'}
      </p>
      {entries.length > 0 && (
        <dl className="leaving">
          {entries.map(([name, value]) => (
            <Fragment key={name}>
              <dt>{shown(name)}</dt>
              <dd>{shown(value)}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      {followsDeviceData && (
        <p className={mayFetch ? 'notice warning' : 'hint'}>
          The model has seen device data.{' '}
          {mayFetch ? 'An address can carry it to anyone, so this always asks.' : 'Check that none is in here.'}
        </p>
      )}
      {asksEveryTime && <p className="hint">You chose to be asked every time for this tool.</p>}
    </>
  );
}
