import * as z from 'zod';
import { Integral } from '../../calculus';
import { countOf } from '../../../text';
import { shifted } from '../../numerics/arrays';
import { piecesNote } from '../even';
import { withGapsOf } from '../known';
import { defineOperation } from '../operation';
import { per, quantity, times, withY } from '../results';
import { timedOf } from '../timing';

/** The slope of the parabola through each point and its neighbours. Samples that share an x count as their mean. */
function slopesOf(x: Float64Array, y: Float64Array, out: Float64Array): void {
  const [starts, levels] = [new Uint32Array(x.length + 1), new Float64Array(x.length)];
  let count = 0;
  for (let i = 0; i < x.length; i++) {
    if (x[i] !== x[i - 1]) starts[count++] = i;
    levels[count - 1]! += (y[i]! - levels[count - 1]!) / (i + 1 - starts[count - 1]!);
  }
  starts[count] = x.length;
  let [stepBefore, slopeBefore] = [NaN, NaN];
  for (let k = 0; k < count; k++) {
    const step = x[starts[k + 1]!]! - x[starts[k]!]!;
    const slope = (levels[k + 1]! - levels[k]!) / step;
    const between = (slopeBefore * step + slope * stepBefore) / (stepBefore + step);
    out.fill(k === 0 ? slope : k === count - 1 ? slopeBefore : between, starts[k], starts[k + 1]);
    stepBefore = step;
    slopeBefore = slope;
  }
}

export const derivative = defineOperation({
  name: 'derivative',
  family: 'process',
  label: 'Derivative',
  summary: 'The slope at each sample, from its two neighbours. For a noisy signal, use savitzkyGolay.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal]) {
    const timed = timedOf(signal, 2);
    const slopes = new Float64Array(timed.y.length);
    for (const span of timed.pieces)
      slopesOf(timed.x.subarray(...span), timed.y.subarray(...span), slopes.subarray(...span));
    const yAxis = { name: `Slope of ${signal.yAxis.name}`, unit: per(signal.yAxis.unit, signal.xAxis.unit) };
    const alone = slopes.includes(NaN) ? ['A sample alone between long gaps has no slope.'] : [];
    return {
      outputs: { result: withY(signal, withGapsOf(signal.y, slopes), yAxis) },
      notes: [...timed.notes, ...piecesNote(timed), ...alone],
    };
  },
});

export const integral = defineOperation({
  name: 'integral',
  family: 'process',
  label: 'Integral',
  summary: 'The running area under the line through the samples, and its total.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal]) {
    const { x, y, pieces, notes } = timedOf(signal, 2);
    const areas = new Float64Array(y.length);
    for (const [start, end] of pieces) {
      const part = areas.subarray(start, end);
      new Integral().run(y.subarray(start, end), part, x.subarray(start, end));
      part.set(shifted(part, areas[start - 1] ?? 0));
    }
    if (pieces.length > 1) notes.push(`No area was counted in ${countOf(pieces.length - 1, 'long gap')}.`);
    const unit = times(signal.yAxis.unit, signal.xAxis.unit);
    return {
      quantities: [quantity('total', areas.at(-1)!, unit, { at: x[0], until: x.at(-1) })],
      outputs: {
        result: withY(signal, withGapsOf(signal.y, areas), { name: `Integral of ${signal.yAxis.name}`, unit }),
      },
      notes,
    };
  },
});
