import type { CanPayload } from '../project/can';
import { unknownName } from '../text';
import type { Message, Signal } from './dbc';
import type { MessageIndex } from './pgn';
import { CLASSIC_LENGTH, FD_LENGTHS } from './slcanCommands';

/** A number, a label of the signal's value table, or a template such as {value}. */
export type SignalValues = Record<string, number | string>;

const scaled = ({ scale, add }: Signal, stored: number): number => Number((stored * scale + add).toPrecision(15));

function valueFor(signal: Signal, given: number | string): number | string {
  const { name, labels = new Map<number, string>(), min, max } = signal;
  const labelled = [...labels].find(([, label]) => label === given);
  if (labelled) return scaled(signal, labelled[0]);
  if (typeof given === 'string' && given.includes('{')) return given;
  const value = given === '' ? NaN : Number(given);
  if (Number.isNaN(value))
    throw labels.size > 0
      ? unknownName(`${name} label`, String(given), [...labels.values()])
      : new Error(`${name} takes a number, or a template such as {value}.`);
  if (min < max && (value < min || value > max))
    throw new Error(`${name} is ${min} to ${max} in the DBC, so ${value} is refused.`);
  return Number.isSafeInteger(Math.trunc(value)) ? value : given;
}

/** Gives each multiplexer the value that selects the signals that are sent. */
function select(values: Map<Signal, number | string>): void {
  for (const [{ name, selectedBy }] of values) {
    if (!selectedBy) continue;
    const { signal: multiplexer, ranges } = selectedBy;
    const value = values.get(multiplexer) ?? scaled(multiplexer, ranges[0]?.[0] ?? NaN);
    const stored = Math.round((Number(value) - multiplexer.add) / multiplexer.scale);
    if (!ranges.some(([from, to]) => stored >= from && stored <= to))
      throw new Error(`${name} is not in the frame while ${multiplexer.name} is ${value}.`);
    values.set(multiplexer, value);
  }
}

export function messageNamed({ dbc: { messages } }: MessageIndex, name: string): Message {
  const message = messages.find((each) => each.name === name);
  if (message) return message;
  throw unknownName(
    'message',
    name,
    messages.map((each) => each.name),
  );
}

/** Bits that no given signal covers are 0, or under J1939 and NMEA 2000 are 1, which says "not available". */
export function messagePayload(index: MessageIndex, message: Message, given: SignalValues): CanPayload {
  const { id, isExtended, length, format, signals } = message;
  const isFd = format.endsWith('_FD') || (length > CLASSIC_LENGTH && !index.isByPgn(message));
  const frameLength = FD_LENGTHS.find((each) => each >= length);
  if (frameLength === undefined || (length > CLASSIC_LENGTH && !isFd))
    throw new Error(`${message.name} has ${length} bytes, which take several frames. Sonde sends single frames only.`);
  const values = new Map<Signal, number | string>();
  for (const [name, value] of Object.entries(given)) {
    const signal = signals.find((each) => each.name === name);
    if (!signal)
      throw unknownName(
        'signal',
        name,
        signals.map((each) => each.name),
      );
    values.set(signal, valueFor(signal, value));
  }
  select(values);
  return {
    kind: 'can',
    id,
    ...(isExtended && { extended: true }),
    ...(isFd && { form: 'fd' }),
    template: (index.isByPgn(message) ? 'ff ' : '00 ').repeat(frameLength).trim(),
    signals: Array.from(values, ([{ name, start, bits, isBigEndian, type, scale, add }, value]) => ({
      name,
      start,
      bits,
      isBigEndian,
      type,
      scale,
      add,
      value,
    })),
  };
}
