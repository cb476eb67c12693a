import type { ReactNode } from 'react';
import { traceKey } from '../../../commands/view';
import type { WidgetOptions } from '../../../core/project/widget';
import { useApp, useStatus, useView } from '../../app';
import { cssColor } from '../../kit/colors';
import { shortened } from '../../live/format';
import { Readout } from '../../live/Readout';
import { traceColors } from './traceColors';

export function Legend({ id, widget }: { id: string; widget: WidgetOptions<'plot'> }): ReactNode {
  const { act } = useApp();
  const labels = useStatus((status) => status.labels);
  const hidden = useView((view) => view.hidden);
  const colors = traceColors(widget.channels, labels);
  return (
    <div className={widget.channels.length > 4 ? 'legend crowded' : 'legend'}>
      {widget.channels.map((channel, i) => {
        const isVisible = !hidden.includes(traceKey(id, channel));
        return (
          <button
            key={channel}
            type="button"
            aria-pressed={isVisible}
            onClick={() => act('view.trace', { widget: id, channel, visible: !isVisible })}
          >
            <span className="swatch" style={{ background: cssColor(colors[i]!) }} />
            <span className="name" title={channel}>
              {shortened(labels[channel]?.title ?? channel)}
            </span>{' '}
            <Readout channel={channel} /> <span className="unit">{labels[channel]?.unit}</span>
          </button>
        );
      })}
    </div>
  );
}
