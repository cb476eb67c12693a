import { ArrowUpFromLine } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Marker } from '../../core/capture/entry';
import { useApp, useAxis } from '../app';
import { Button } from '../kit/Button';
import { Item, Menu } from '../kit/Menu';
import { formatTime } from '../live/format';

const MOST_LISTED = 30;

interface Props {
  axis: string;
  /** Those that have been sent to. */
  sources: string[];
  onChoose: (timeS: number) => void;
}

/** What was sent, up to the end of the part on show, with the newest first. */
export function SendList(props: Props): ReactNode {
  const { run, feed } = useApp();
  const axis = useAxis(props.axis);
  const [sends, setSends] = useState<Marker[]>([]);
  const load = async (): Promise<void> => {
    const { fromS, toS } = feed.rangeOf(props.axis);
    const all = await Promise.all(
      props.sources.map((id) => run('source.sends', { id, to: 2 * toS - fromS, last: MOST_LISTED })),
    );
    setSends(
      all
        .flat()
        .toSorted((a, b) => b.timeS - a.timeS)
        .slice(0, MOST_LISTED),
    );
  };
  return (
    <Menu
      trigger={
        <Button icon={ArrowUpFromLine} look="quiet" onPressStart={() => void load()}>
          Sends
        </Button>
      }
    >
      {sends.length === 0 && <Item label="Nothing was sent before this part" isDisabled onAction={() => undefined} />}
      {sends.map(({ timeS, text }, i) => (
        <Item
          // oxlint-disable-next-line react/no-array-index-key -- two sends may be alike in everything
          key={i}
          label={text}
          description={formatTime(axis, timeS, 0.001)}
          onAction={() => props.onChoose(timeS)}
        />
      ))}
    </Menu>
  );
}
