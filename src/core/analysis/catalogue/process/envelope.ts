import * as z from 'zod';
import { tabulate } from '../../numerics/arrays';
import { complexFft, pairsOf, powerAt } from '../../numerics/fft';
import { centred } from '../../numerics/moments';
import { evenOf, mapStretches } from '../even';
import { defineOperation } from '../operation';
import { withY } from '../results';

/** The size of the analytic signal, which has the positive frequencies doubled and no negative ones. */
function envelopeOf(values: Float64Array): Float64Array {
  const size = values.length;
  const transform = complexFft(size);
  const pairs = transform(pairsOf(centred(values)));
  for (let bin = 0; bin < size; bin++) {
    const weight = (1 + Math.sign(size - 2 * bin)) / size;
    pairs[2 * bin]! *= weight;
    // Conjugated, so that a second forward transform undoes the first.
    pairs[2 * bin + 1]! *= -weight;
  }
  transform(pairs);
  return tabulate(size, (i) => Math.sqrt(powerAt(pairs, i)));
}

export const envelope = defineOperation({
  name: 'envelope',
  family: 'process',
  label: 'Envelope',
  summary: 'The amplitude of an oscillation about its mean, at each sample, by the Hilbert transform.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal]) {
    const { y, notes } = mapStretches(signal, evenOf(signal, 4), 4, envelopeOf);
    return { outputs: { result: withY(signal, y, { name: `Envelope of ${signal.yAxis.name}` }) }, notes };
  },
});
