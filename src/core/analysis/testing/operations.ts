import { applyOperation } from '../catalogue/apply';
import { normalNoise } from '../catalogue/generate/noise';
import { signalOf } from '../data';

/** `valueAt` is given the time, the index and a source of noise with a deviation of 1. */
export function sampled(count, rateHz, valueAt, { basis = 'seconds', timeAt = (i) => i / rateHz, seed = 1 } = {}) {
  const noise = normalNoise(seed);
  const x = Float64Array.from({ length: count }, (_, i) => timeAt(i));
  const y = x.map((timeS, i) => valueAt(timeS, i, noise));
  return signalOf(x, y, { name: 'Level', unit: 'V' }, basis);
}

/** An outcome with each quantity's value under its name, and the notes as one text. */
export function run(name, inputs, params) {
  const outcome = applyOperation(name, [inputs].flat(), params);
  const byName = (pick) => Object.fromEntries(outcome.quantities.map((each) => [each.name, pick(each)]));
  return {
    ...outcome.outputs,
    ...byName(({ value }) => value),
    details: byName((each) => each),
    outputs: outcome.outputs,
    calibration: outcome.calibration,
    notes: outcome.notes.join(' '),
  };
}

/** The unit step response of a second-order plant with a damping below 1. */
export function ringing(timeS, damping = 0.5, speed = 10) {
  const root = Math.sqrt(1 - damping ** 2);
  const decay = Math.exp(-damping * speed * timeS);
  return timeS <= 0 ? 0 : 1 - (decay / root) * Math.sin(root * speed * timeS + Math.acos(damping));
}
