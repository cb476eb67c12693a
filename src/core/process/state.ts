import type { Reading } from '../engine/api';
import type { Pipe, ProcessSymbol, Screen } from './screen';

/** `unbound` has no channel. `missing` has one, but no value: none was received, or it is a gap. */
export type Condition = 'unbound' | 'missing' | 'stale' | 'on' | 'off';

type ReadingOf = (channel: string) => Reading | undefined;

/** Whether a channel's text lights a lamp, or runs a machine. */
export const saysOn = (text: string): boolean =>
  /^(?:on|open|opened|run|running|true|yes|high|active|enabled|ok|1)$/i.test(text.trim());

export function conditionOf(
  { channel, above = 0 }: Pick<ProcessSymbol, 'channel' | 'above'>,
  read: ReadingOf,
): Condition {
  if (!channel) return 'unbound';
  const reading = read(channel);
  if (!reading || Number.isNaN(reading.value)) return 'missing';
  if (reading.isStale) return 'stale';
  return (reading.text === undefined ? reading.value > above : saysOn(reading.text)) ? 'on' : 'off';
}

/** From 0 to 1. */
export const levelOf = ({ min = 0, max = 100 }: ProcessSymbol, value: number): number =>
  Math.min(1, Math.max(0, (value - min) / (max - min))) || 0;

const GATES = new Set(['pump', 'fan', 'valve']);

/**
 * The bound pumps, fans and valves that decide whether a pipe flows: those up and down its line, as far as a tank or a
 * fork. `carrying` are the screen's pipes without its signal lines.
 */
export function gatesOf(pipe: Pipe, symbols: Screen['symbols'], carrying: Pipe[]): ProcessSymbol[] {
  const line = new Set<string>();
  const follow = (id: string, near: 'from' | 'to', far: 'from' | 'to'): void => {
    if (line.has(id) || !Object.hasOwn(symbols, id) || symbols[id]!.kind === 'tank') return;
    line.add(id);
    const onward = carrying.filter((other) => other[near] === id);
    if (onward.length === 1) follow(onward[0]![far], near, far);
  };
  follow(pipe.to, 'from', 'to');
  follow(pipe.from, 'to', 'from');
  return [...line].map((id) => symbols[id]!).filter(({ kind, channel }) => channel && GATES.has(kind));
}

/** 1 from its start to its end, -1 the other way, and 0 if it stands or nobody knows. */
export function flowOf({ channel, above = 0 }: Pipe, gates: ProcessSymbol[], read: ReadingOf): number {
  if (!channel) return Number(gates.length > 0 && gates.every((gate) => conditionOf(gate, read) === 'on'));
  const reading = read(channel);
  if (reading && reading.text === undefined && !reading.isStale && reading.value < -above) return -1;
  return Number(conditionOf({ channel, above }, read) === 'on');
}
