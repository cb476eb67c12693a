import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Fate } from '../../core/decode/frameLog';
import { grouped, visible } from '../../core/text';
import { useApp, useAxis, useStatus } from '../app';
import { Check } from '../kit/Check';
import { formatTime } from '../live/format';

const LINES_SHOWN = 100;
const FATES: Record<Fate, string> = {
  plotted: 'Plotted',
  header: 'Header',
  text: 'Text',
  waiting: 'Waiting',
  rejected: 'Rejected',
};
// oxlint-disable-next-line no-control-regex -- colour codes are for the terminal
const COLOR_CODES = /\u001B\[[\d;]*m/g;

export type FrameFilter = 'all' | 'unplotted';

interface Props {
  source: string;
  which: FrameFilter;
  onFilter: (which: FrameFilter) => void;
}

/** The newest lines first, each with what became of it and why. */
export function Frames({ source, which, onFilter }: Props): ReactNode {
  const { run } = useApp();
  const status = useStatus(({ sources }) => sources.find(({ id }) => id === source));
  const axis = useAxis(status?.axis);
  const isFile = status?.capture?.kind === 'file';
  const [isHeld, setIsHeld] = useState(false);
  const { data: frames } = useQuery({
    queryKey: ['frames', source, which],
    queryFn: () => run('source.frames', { id: source, limit: LINES_SHOWN, which }),
    refetchInterval: isHeld ? false : 400,
    refetchOnWindowFocus: false,
    placeholderData: keepPreviousData,
  });

  return (
    <>
      <div className="frames-options">
        <Check
          label="Only lines not plotted"
          checked={which === 'unplotted'}
          onChange={(isOn) => onFilter(isOn ? 'unplotted' : 'all')}
        />
        <Check label="Hold" checked={isHeld} onChange={setIsHeld} />
      </div>
      <section className="frames" tabIndex={0} aria-label="Newest lines">
        <table>
          <thead>
            <tr>
              <th>{isFile ? 'Byte' : 'Arrived'}</th>
              <th>Line</th>
              <th>Outcome</th>
              <th>Reason</th>
            </tr>
          </thead>
          <tbody>
            {frames?.toReversed().map(({ timeS, offset, text, fate, reason }, row) => (
              // oxlint-disable-next-line react/no-array-index-key -- rows are rewritten in place, which is cheaper in a flood
              <tr key={row}>
                <td>{isFile ? grouped(offset) : formatTime(axis, timeS, 0.001)}</td>
                <td>
                  <code>{visible(text.replace(COLOR_CODES, ''))}</code>
                </td>
                <td data-fate={fate}>{FATES[fate]}</td>
                <td>{reason}</td>
              </tr>
            ))}
          </tbody>
        </table>
        {frames?.length === 0 && (
          <p className="empty">{which === 'all' ? 'No line has arrived yet.' : 'Every line was plotted.'}</p>
        )}
      </section>
    </>
  );
}
