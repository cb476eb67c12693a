// The arrays of an object: their size, their digest, and what to say of them.
import type { Axis, Data, Signal } from '../analysis/data';
import { indexesIn } from '../analysis/numerics/arrays';
import { bytesOf, countOf } from '../text';

export type Outputs = Record<string, Data>;

export interface Span {
  from?: number | undefined;
  to?: number | undefined;
}

export function arraysOf(outputs: Outputs): (Float32Array | Float64Array)[] {
  return Object.values(outputs).flatMap((data) => {
    if (data.kind === 'table') return data.columns.flatMap(({ values }) => (Array.isArray(values) ? [] : [values]));
    return data.kind === 'signal' ? [data.x, data.y] : [data.values];
  });
}

/** 64 bits that tell one content from another. It guards against accidents, not against forgery. */
export function digestOf(description: unknown, outputs: Outputs = {}): string {
  const text = JSON.stringify([description, outputs], (_, value: unknown) =>
    ArrayBuffer.isView(value) ? value.byteLength : value,
  );
  const parts = arraysOf(outputs).map((array) => new Int32Array(array.buffer, array.byteOffset, array.byteLength / 4));
  let low = 1;
  let high = 2;
  for (const words of [Int32Array.from(bytesOf(text)), ...parts, new Int32Array(4)]) {
    for (let i = 0; i < words.length; i++) {
      low = Math.imul(low ^ words[i]!, 0x9e3779b1);
      low ^= low >>> 15;
      high = Math.imul(high + low, 0x85ebca6b);
      high ^= high >>> 13;
    }
  }
  return [high, low].map((half) => (half >>> 0).toString(16).padStart(8, '0')).join('');
}

/** A copy, because a view would take its whole buffer along to a worker. */
export function within(signal: Signal, span: Span): Signal {
  const [start, end] = indexesIn(signal.x, span.from, span.to);
  if (end - start === signal.x.length) return signal;
  if (end <= start)
    throw new Error(`That range has no samples. ${signal.yAxis.name} runs from ${signal.x[0]} to ${signal.x.at(-1)}.`);
  return { ...signal, x: signal.x.slice(start, end), y: signal.y.slice(start, end) };
}

export const headingOf = ({ name, unit }: Axis): string => (unit && unit !== 'samples' ? `${name} (${unit})` : name);

const short = (value = 0): number => Number(value.toPrecision(7));

export function aboutOf(data: Data): string {
  if (data.kind === 'image') return `${data.width} × ${data.height} pixels of ${headingOf(data.valueAxis)}`;
  if (data.kind === 'table') return countOf(data.columns[0]?.values.length ?? 0, 'row');
  const { x, xAxis, yAxis } = data;
  return `${countOf(x.length, 'sample')} of ${headingOf(yAxis)}, from ${short(x[0])} to ${short(x.at(-1))} ${xAxis.unit}`.trim();
}
