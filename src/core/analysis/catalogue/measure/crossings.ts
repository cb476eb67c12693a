import * as z from 'zod';
import { RisingCrossings } from '../../crossings';
import { momentsOf } from '../../numerics/moments';
import { noiseOf } from '../../numerics/quantiles';
import { piecesNote } from '../even';
import { choice, optional } from '../fields';
import { defineOperation } from '../operation';
import { amount, column, quantity, tableOf } from '../results';
import { timedOf } from '../timing';
import { levelsOf } from './levels';

/** In deviations of the noise, on each side of the level. */
const MARGIN = 3;

export const crossings = defineOperation({
  name: 'crossings',
  family: 'measure',
  label: 'Threshold crossings',
  summary: 'When and how often the signal passes a level.',
  inputs: ['signal'],
  params: z.strictObject({
    level: optional('Level', 'By default, halfway between the low and high level.'),
    direction: choice('Direction', ['both', 'rising', 'falling']),
    hysteresis: optional(
      'Hysteresis',
      'How far past the level it must go. By default, clear of the noise.',
      z.number().min(0),
    ),
  }),
  run([signal], params) {
    const timed = timedOf(signal, 2);
    const { x, y, pieces } = timed;
    const { min, max } = momentsOf(y);
    const level = params.level ?? levelsOf(y).reduce((low, high) => (low + high) / 2);
    const margin =
      params.hysteresis ?? Math.max(0, Math.min(MARGIN * noiseOf(y), (max - level) / 2, (level - min) / 2));
    const found = (params.direction === 'both' ? ['rising', 'falling'] : [params.direction])
      .flatMap((direction) => {
        const sign = direction === 'rising' ? 1 : -1;
        const values = y.map((value) => sign * value);
        return pieces.flatMap((span) => {
          const look = new RisingCrossings(sign * level, margin);
          look.add(x.subarray(...span), values.subarray(...span));
          return look.times.map((at) => ({ at, direction }));
        });
      })
      .toSorted((a, b) => a.at - b.at);
    const { xAxis, yAxis } = signal;
    const [first = NaN, last = NaN] = [found[0]?.at, found.at(-1)?.at];
    const reason = 'The signal never passes the level.';
    return {
      quantities: [
        quantity('count', found.length, ''),
        quantity('first', first, xAxis.unit, { at: first, reason }),
        quantity('last', last, xAxis.unit, { at: last, reason }),
        quantity('level', level, yAxis.unit),
      ],
      outputs: {
        crossings: tableOf(
          column(
            xAxis,
            Float64Array.from(found, ({ at }) => at),
          ),
          column(
            { name: 'Direction', unit: '' },
            found.map(({ direction }) => direction),
          ),
        ),
      },
      notes: [
        ...timed.notes,
        ...piecesNote(timed),
        `A crossing counts once it is more than ${amount(margin, yAxis.unit)} past the level.`,
      ],
    };
  },
});
