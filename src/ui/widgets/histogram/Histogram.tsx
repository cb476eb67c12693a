import type { ReactNode } from 'react';
import type { WidgetOptions } from '../../../core/project/widget';
import { countOf, grouped } from '../../../core/text';
import type { Chart } from '../figure/chart';
import { plainChart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { rounded, thinning, withUnit } from '../figure/numbers';
import { levelRuler, SteadyScale, uprightRuler, valueOn } from '../figure/rulers';
import { captionsOf } from '../figure/useLines';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import { projection } from '../plot/projection';
import type { WidgetProps } from '../view';

const INTERVAL_MS = 100;
/** On a log scale, a bin of one still needs some height. */
const LOG_FLOOR = 0.5;

function showHistogram(chart: Chart, subject: Subject<WidgetOptions<'histogram'>>): Showing<'histogram'> {
  const { widget, lines, resolveColor } = subject;
  const { channel, min, max, bins: count, lastS, log } = widget;
  const { unit } = lines[0]!;
  const color = resolveColor(lines[0]!.color);
  const steady = new SteadyScale({ min: log ? LOG_FLOOR : 0 }, log);
  return {
    captions: captionsOf(widget.title, lines, resolveColor),
    intervalMs: INTERVAL_MS,
    probes: () => [{ kind: 'histogram', channels: [channel], min, max, count, lastS }],
    draw({ probes: [probed] }) {
      if (!probed?.answer) return undefined;
      const { bins, counts, total, outside, mean, scatter, share } = probed.answer;
      const up = steady.follow({ min: 1, max: Math.max(4, ...counts) });
      const edge = (bin: number): number => valueOn(bins, bin / bins.count);
      // Digits enough to tell a value from one a fraction of the spread away.
      const digits = 3 + Math.max(0, Math.ceil(Math.log10(Math.abs(mean) / (bins.max - bins.min))) || 0);
      const text = (value: number): string =>
        rounded(Math.abs(value) < (bins.max - bins.min) * 1e-12 ? 0 : value, Math.min(15, digits + 1));
      chart.draw({
        x: levelRuler(bins, chart.pixels),
        y: uprightRuler(up, chart.heightPx),
        labelAt(place) {
          const bin = Math.min(bins.count - 1, Math.floor(place * bins.count));
          return `${text(edge(bin))} to ${withUnit(text(edge(bin + 1)), unit)}: ${grouped(counts[bin]!)}`;
        },
        paint(ctx, box) {
          const { x, y } = projection({ fromS: 0, toS: bins.count }, up, box);
          const bottom = box.top + box.height;
          const gap = box.width / bins.count > 4 * devicePixelRatio ? devicePixelRatio : 0;
          ctx.fillStyle = color;
          for (const [bin, inBin] of counts.entries()) {
            // One sample in a million still shows.
            const height = inBin > 0 ? Math.max(1.5 * devicePixelRatio, bottom - y(inBin)) : 0;
            const left = Math.round(x(bin));
            ctx.fillRect(left, bottom - height, Math.max(1, Math.round(x(bin + 1)) - left - gap), height);
          }
        },
      });
      return {
        readout: `Mean ${withUnit(text(mean), unit)}, σ\u00A0${withUnit(rounded(Math.sqrt(scatter / total)), unit)}`,
        notes: [thinning(share), outside > 0 && `${grouped(outside)} outside the bins`, countOf(total, 'sample')],
      };
    },
  };
}

export default function Histogram({ id, widget }: WidgetProps<'histogram'>): ReactNode {
  return <Figure id={id} label="Histogram" create={plainChart} show={useShow(id, widget, showHistogram)} />;
}
