import { LIMITS } from '../../limits';
import { countOf, grouped, messageOf, unknownName } from '../../text';
import { parseOrExplain } from '../../validation';
import type { Data, Image, Outcome, Signal } from '../data';
import { picked } from '../numerics/arrays';
import { OPERATIONS } from './all';
import type { Operation, Report } from './operation';

/** Beyond this, a sum of squares could overflow. Devices print such values, and infinity, for an overload. */
const LARGEST = 1e100;

/** SCPI instruments give 9.9E37 for an overload, and 9.91E37 for no reading. */
const isOverload = (value: number): boolean =>
  Math.abs(value) > 9.89e37 && (Math.abs(value) < 9.92e37 || Math.abs(value) > LARGEST);

const BASIS_NOTES: Partial<Record<Signal['basis'], string>> = {
  arrival: 'Times are when the samples arrived, not when they were taken.',
  samples: 'There are no times, so durations are in samples and frequencies are per sample.',
};

export function operationNamed(name: string): Operation {
  if (!Object.hasOwn(OPERATIONS, name)) throw unknownName('operation', name, Object.keys(OPERATIONS));
  return OPERATIONS[name]!;
}

/** Runs one operation. An error names it, and says what is wrong with the inputs or the parameters. */
export function applyOperation(
  name: string,
  inputs: readonly Data[],
  params: unknown = {},
  report: Report = () => {},
): Outcome {
  const operation = operationNamed(name);
  try {
    const [wanted, given] = [operation.inputs, inputs.map(({ kind }) => kind)].map(listOf);
    if (wanted !== given) throw new Error(`It takes ${wanted}, and was given ${given}.`);
    const parsed = parseOrExplain(operation.params, params);
    const notes: string[] = [];
    const sound = inputs.map((input) => {
      if (input.kind === 'table') return input;
      return input.kind === 'signal' ? soundSignal(input, notes) : soundImage(input, notes);
    });
    let reported = 0;
    // A fit cannot know how many tries it will need, so its own count may fall back.
    const outcome = operation.run(sound, parsed, (done) => {
      if (done >= reported + 0.01) report((reported = done));
    });
    report(1);
    return { quantities: [], outputs: {}, ...outcome, notes: [...new Set([...notes, ...(outcome.notes ?? [])])] };
  } catch (error) {
    throw new Error(`${operation.label}: ${messageOf(error)}`, { cause: error });
  }
}

const listOf = (kinds: readonly string[]): string =>
  kinds.map((kind) => `${kind === 'image' ? 'an' : 'a'} ${kind}`).join(' and ') || 'no input';

function soundSignal(signal: Signal, notes: string[]): Signal {
  const { x, y, basis } = signal;
  if (x.length !== y.length)
    throw new Error(`The signal has ${grouped(x.length)} x and ${grouped(y.length)} y values.`);
  checkSize(x.length, 'sample');
  if (BASIS_NOTES[basis]) notes.push(BASIS_NOTES[basis]);
  if (isSound(x, y)) return signal;
  const sound = { ...signal, y: withoutOverloads(y, notes) };
  if (isSound(x, sound.y)) return sound;
  if (!x.every((value) => Math.abs(value) <= LARGEST)) throw new Error('Every x of a signal must be a finite number.');
  notes.push('The samples were sorted by x.');
  const order = Uint32Array.from(x.keys()).toSorted((a, b) => x[a]! - x[b]! || a - b);
  return { ...sound, x: picked(x, order), y: picked(sound.y, order) };
}

function isSound(x: Float64Array, y: Float64Array): boolean {
  if (x.length === 0) return true;
  // The plain comparison goes first, because a call for each sample would double the time.
  for (let i = 1; i < x.length; i++)
    if (!(x[i]! >= x[i - 1]!) || (Math.abs(y[i]!) > 1e37 && isOverload(y[i]!))) return false;
  return x[0]! >= -LARGEST && x.at(-1)! <= LARGEST && !isOverload(y[0]!);
}

function soundImage(image: Image, notes: string[]): Image {
  const { width, height, values } = image;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) throw new Error('The image has no pixels.');
  if (values.length !== width * height)
    throw new Error(`An image of ${width} × ${height} cannot have ${countOf(values.length, 'value')}.`);
  checkSize(values.length, 'pixel');
  return {
    ...image,
    values: withoutOverloads(values instanceof Float64Array ? values : new Float64Array(values), notes),
  };
}

function checkSize(count: number, noun: string): void {
  if (count > LIMITS.samplesPerRead)
    throw new Error(`It takes up to ${countOf(LIMITS.samplesPerRead, noun)}, not ${grouped(count)}. Choose a part.`);
}

function withoutOverloads(values: Float64Array, notes: string[]): Float64Array {
  let count = 0;
  for (let i = 0; i < values.length; i++) if (isOverload(values[i]!)) count++;
  if (count === 0) return values;
  notes.push(`Counted ${countOf(count, 'overload')} (9.9E37, or beyond ±${LARGEST}) as missing.`);
  return values.map((value) => (isOverload(value) ? NaN : value));
}
