// Browsers refuse a very large record, so arrays are stored in pieces after a record of everything else.
import type { Outputs } from '../core/results/contents';

const PIECE_NUMBERS = 2 ** 21;

type Numbers = Float32Array | Float64Array;

export function* recordsOf(outputs: Outputs): Generator<string | Numbers> {
  const arrays: Numbers[] = [];
  yield JSON.stringify(outputs, (_, value: unknown) => {
    if (!ArrayBuffer.isView(value)) return value;
    arrays.push(value as Numbers);
    return { $length: arrays.at(-1)!.length, isSingle: value instanceof Float32Array };
  });
  for (const array of arrays)
    for (let at = 0; at < array.length; at += PIECE_NUMBERS) yield array.slice(at, at + PIECE_NUMBERS);
}

export function outputsIn([head, ...pieces]: unknown[]): Outputs {
  return JSON.parse(head as string, (_, value: { $length?: number; isSingle?: boolean } | null) => {
    if (value?.$length === undefined) return value;
    const array = new (value.isSingle ? Float32Array : Float64Array)(value.$length);
    for (let at = 0; at < array.length; at += PIECE_NUMBERS) array.set(pieces.shift() as Numbers, at);
    return array;
  }) as Outputs;
}
