// The arrays of a project's kept results, as a bundle's head carries them.
import * as z from 'zod';
import type { Data } from '../analysis/data';
import { COLOR_MAPS } from '../analysis/data';
import type { Project } from '../project/project';
import type { Outputs } from '../results/contents';
import { arraysOf } from '../results/contents';
import { idOf, lineageOf } from '../results/lineage';

/** By digest. Each array is `{ numbers }`: little-endian doubles as base64. */
export type CarriedResults = Record<string, unknown>;

export interface Packed {
  results: CarriedResults;
  /** The names of those that there was no room for, or whose data is missing here too. */
  leftOut: string[];
}

const CHARACTERS_PER_NUMBER = (8 * 4) / 3;

/** What is pinned comes first, and then what that was made from, for as long as there is room. */
export async function packResults(
  { results, widgets }: Pick<Project, 'results' | 'widgets'>,
  outputsOf: (id: string) => Promise<Outputs>,
  mostCharacters: number,
): Promise<Packed> {
  const pinned = Object.values(widgets).flatMap((each) =>
    each.kind === 'result' && each.result ? idOf(each.result) : [],
  );
  const packed: Packed = { results: {}, leftOut: [] };
  let room = mostCharacters;
  for (const id of new Set([...lineageOf(results, pinned).toReversed(), ...Object.keys(results)])) {
    const { name, content } = results[id]!;
    if (Object.hasOwn(packed.results, content)) continue;
    const outputs = await outputsOf(id).catch(() => undefined);
    const count = outputs ? arraysOf(outputs).reduce((sum, { length }) => sum + length, 0) : Infinity;
    const json = count * CHARACTERS_PER_NUMBER < room ? JSON.stringify(outputs, withTextForArrays) : undefined;
    if (json === undefined || json.length > room) {
      packed.leftOut.push(name);
      continue;
    }
    packed.results[content] = JSON.parse(json);
    room -= json.length;
  }
  return packed;
}

const withTextForArrays = (_key: string, value: unknown): unknown =>
  ArrayBuffer.isView(value)
    ? { numbers: new Uint8Array(new Float64Array(value as Float64Array).buffer).toBase64() }
    : value;

const numbers = z
  .object({ numbers: z.base64() })
  .transform((array) => Uint8Array.fromBase64(array.numbers))
  .refine(({ length }) => length % 8 === 0, 'It is not a whole count of numbers.')
  .transform(({ buffer }) => new Float64Array(buffer));

const axis = z.object({ name: z.string(), unit: z.string() });
const imageAxis = axis.extend({ from: z.number(), to: z.number() });

const data = z
  .discriminatedUnion('kind', [
    z.object({
      kind: z.literal('signal'),
      x: numbers,
      y: numbers,
      xAxis: axis,
      yAxis: axis,
      basis: z.enum(['seconds', 'arrival', 'samples', 'frequency', 'other']),
      look: z.enum(['bars', 'points', 'logY', 'logXY']).exactOptional(),
    }),
    z.object({
      kind: z.literal('image'),
      width: z.int().min(1),
      height: z.int().min(1),
      values: numbers,
      xAxis: imageAxis,
      yAxis: imageAxis,
      valueAxis: axis,
      colorMap: z.enum(COLOR_MAPS),
      colorRange: z.object({ min: z.number(), max: z.number() }).exactOptional(),
    }),
    z.object({
      kind: z.literal('table'),
      columns: z.array(axis.extend({ values: z.union([numbers, z.array(z.string())]) })),
    }),
  ])
  .refine(isWhole, 'Its arrays do not fit together.');

function isWhole(given: Data): boolean {
  if (given.kind === 'image') return given.values.length === given.width * given.height;
  if (given.kind === 'table') return new Set(given.columns.map(({ values }) => values.length)).size <= 1;
  const { x, y } = given;
  return x.length === y.length && x.every((value, i) => Number.isFinite(value) && !(value < x[i - 1]!));
}

export const carriedResults = z.record(z.string(), z.record(z.string(), data));
