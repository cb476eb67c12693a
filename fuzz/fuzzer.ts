// Tries one seeded case on one target, and says what was wrong with the outcome.
import { isDeepStrictEqual } from 'node:util';
import { seeded } from '../src/core/decode/protocols/testing/samples.mjs';
import { bytesFrom, charactersOf, grown, mutated, pick } from './mutate';

const MOST_MEMORY_BYTES = 500e6;
/** Ten times the input may take this much longer. Times under `NOTICEABLE_MS` are mostly noise. */
const [MOST_GROWTH, NOTICEABLE_MS] = [30, 150];
/** What the JavaScript engine says of a slip, and what a slip leaves in a message of our own. */
export const NAMES_NO_CAUSE =
  /Cannot (?:read|set|convert|destructure|use 'in')|is not (?:a function|iterable|defined$)|call stack|Invalid (?:\w+ )+length|Invalid (?:time|count) value|outside the bounds|out of bounds|native code|\[object \w+\]|(?<!received )\bundefined\b/;

const SHARED = [Object, Object.prototype, Array.prototype, Function.prototype, Reflect.get({}, 'toString')];
const sharedKeys = () => SHARED.flatMap((each) => Reflect.ownKeys(each).map(String)).join();
const memoryBytes = () => process.memoryUsage.rss();

export class Finding extends Error {}

export const isRefusal = (error) =>
  error.constructor === Error && !error.code && error.message && !NAMES_NO_CAUSE.test(error.message);

/** For what a user would be shown. */
export function checkWords(words) {
  const slip = NAMES_NO_CAUSE.exec(words.map(String).join('\n'));
  if (slip) throw new Finding(`It shows ${slip.input.slice(Math.max(0, slip.index - 40), slip.index + 40)}`);
}

export function checkTimes(times) {
  if (!times.every((timeS, i) => Number.isFinite(timeS) && !(timeS < times[i - 1])))
    throw new Finding("A channel's times are not finite and in order.");
}

async function outcomeOf(target, input, ends = []) {
  const bytes = Uint8Array.from(target.seal?.(bytesFrom(input)) ?? bytesFrom(input));
  const places = [0, ...ends.map((share) => Math.floor(share * bytes.length)), bytes.length];
  const reads = places.slice(1).map((end, i) => bytes.slice(places[i], end));
  const [keys, bytesBefore] = [sharedKeys(), memoryBytes()];
  let outcome;
  try {
    outcome = { result: await (target.stream ? target.stream(reads) : target.read(bytes)) };
  } catch (error) {
    if (!target.read || !isRefusal(error)) throw error;
    outcome = { refusal: error.message };
  }
  if (sharedKeys() !== keys) throw new Finding('A prototype was polluted.');
  if (memoryBytes() - bytesBefore > MOST_MEMORY_BYTES) throw new Finding('It took too much memory.');
  return outcome;
}

async function checkOutcome(target, input, below) {
  const whole = await outcomeOf(target, input);
  if (!target.stream) return;
  const count = Math.min(pick(below, [1, 5, 50, 2000]), 2 * input.length);
  const ends = Array.from({ length: count }, () => below(1e6) / 1e6).toSorted((a, b) => a - b);
  const split = await outcomeOf(target, input, ends);
  if (!isDeepStrictEqual(whole, split))
    throw new Finding('The result depends on how reads are split.', { cause: { whole, split } });
}

async function cpuMsOf(target, input) {
  const before = process.cpuUsage();
  await outcomeOf(target, input);
  return process.cpuUsage(before).user / 1000;
}

async function checkGrowth(target, inputs) {
  let lastMs = Infinity;
  for (const input of inputs) {
    const isSlow = (tookMs) => tookMs > NOTICEABLE_MS && tookMs > MOST_GROWTH * lastMs;
    let tookMs = await cpuMsOf(target, input);
    // A collection of garbage may have fallen into the first try.
    if (isSlow(tookMs)) tookMs = await cpuMsOf(target, input);
    if (isSlow(tookMs))
      throw new Finding(`Ten times the input took ${Math.round(tookMs)} ms in place of ${Math.round(lastMs)}.`);
    lastMs = tookMs;
  }
}

/** Resolves to why the target refused this text, if it did. Rejects for a finding. */
export async function refusalOf(target, sample) {
  const { refusal, result } = await outcomeOf(target, charactersOf(sample));
  return refusal ?? result?.refusal;
}

/** Resolves to the `error` and its `input`, if there is a finding. A case checks either the `outcome` or its `growth`. */
export async function tryCase(target, seed, check = 'outcome') {
  const random = seeded(Math.imul(seed, 0x2c_1b_3c_6d));
  const below = (count) => Math.floor(random() * count);
  const samples = target.samples.map(charactersOf);
  const inputs = check === 'growth' ? grown(below, pick(below, samples)) : [mutated(below, samples)];
  try {
    return await (check === 'growth' ? checkGrowth(target, inputs) : checkOutcome(target, inputs[0], below));
  } catch (error) {
    return { error, input: bytesFrom(inputs.at(-1)) };
  }
}
