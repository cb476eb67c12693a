import type { ReactNode } from 'react';
import type { Widget } from '../../../core/project/widget';
import { useApp } from '../../app';
import { cssColor } from '../../kit/colors';
import { shortened } from '../../live/format';
import { Readout } from '../../live/Readout';
import { useLines } from '../figure/useLines';

type Charted = Extract<Widget, { kind: 'plot' | 'scope' | 'spectrum' }>;

export function Legend({ id, widget }: { id: string; widget: Charted }): ReactNode {
  const { act } = useApp();
  const isPlot = widget.kind === 'plot';
  const right = (isPlot && widget.rightChannels) || [];
  const lines = useLines(id, widget).lines.filter(({ channel }) => isPlot || widget.channels.includes(channel));
  return (
    <div className={lines.length > 4 ? 'legend crowded' : 'legend'}>
      {lines.map(({ channel, title, unit, color, isHidden }) => (
        <button
          key={channel}
          type="button"
          aria-pressed={!isHidden}
          onClick={() => act('view.trace', { widget: id, channel, visible: isHidden })}
        >
          <span className="swatch" style={{ background: cssColor(color) }} />
          <span className="name" title={channel}>
            {shortened(title)}
          </span>{' '}
          {isPlot && <Readout channel={channel} />} <span className="unit">{unit}</span>
          {right.includes(channel) && <span className="axis-side"> right</span>}
        </button>
      ))}
    </div>
  );
}
