import type { Axis, Data, Image, Quantity, Signal, Table } from '../analysis/data';
import { indexesIn, shifted } from '../analysis/numerics/arrays';
import type { Result, Results } from '../project/analysis';
import type { Span } from './contents';
import { idOf, inputsOf, kindOf, subjectOf } from './lineage';

export interface Trace {
  name: string;
  signal: Signal;
}

export interface SignalFigure {
  kind: 'signals';
  traces: Trace[];
  residuals?: Signal | undefined;
  /** The quantities that were found at a place. */
  marks: Quantity[];
  /** Where on x each row of a measurement's table lies, such as its peaks. */
  rows?: Float64Array | undefined;
  /** The part of its input that an operation used. */
  used: Span;
  /** The names of what was chosen too, but has another kind of x. */
  leftOut: string[];
}

/** What is drawn for some objects, on the page, in a tile, for a model and in a report. */
export type Figure = SignalFigure | Image | Table;

type DataOf = (reference: string) => Promise<Data>;

/** In settling times: how much of each step response is compared. */
const AROUND_STEP = { before: 0.15, after: 1.5 };

const isSameAxis = (a: Axis, b: Axis): boolean => a.unit === b.unit && a.name === b.name;
const valueIn = ({ quantities }: Result, wanted: string): number | undefined =>
  quantities.find(({ name }) => name === wanted)?.value ?? undefined;
const spanOf = ({ recipe }: Result): Span => (recipe.kind === 'operation' ? recipe : {});

/** A row is pointed out by this name, as a quantity is by its own. */
export const rowName = (index: number): string => `row${index + 1}`;

/** Where a quantity or a row was found. */
export function placeNamed({ marks, rows }: SignalFigure, name = ''): Pick<Quantity, 'at' | 'until'> {
  const row = /^row(\d+)$/.exec(name)?.[1];
  return (row ? { at: rows?.[Number(row) - 1] } : marks.find((mark) => mark.name === name)) ?? {};
}

/** The first column of a measurement's table, if that is the x of the signal that was measured. */
export async function rowPlaces(
  results: Results,
  reference: string,
  dataOf: DataOf,
): Promise<Float64Array | undefined> {
  const subject = subjectOf(results, idOf(reference));
  if (subject === idOf(reference) || kindOf(results, reference) !== 'table') return undefined;
  const [table, signal] = await Promise.all([reference, subject].map((each) => dataOf(each).catch(() => undefined)));
  const first = table?.kind === 'table' && table.columns[0];
  const isPlace = first && signal?.kind === 'signal' && isSameAxis(first, signal.xAxis);
  return isPlace && !Array.isArray(first.values) ? first.values : undefined;
}

/** Those are drawn from their steps, so a range in the plot is not one of their signals. */
export const areStepResponses = (results: Results, references: string[]): boolean =>
  references.length > 1 && references.every((each) => results[each] && valueIn(results[each], 'stepAt') !== undefined);

/** Each response around its own step, which is put at 0. */
async function stepTraces(results: Results, ids: string[], dataOf: DataOf): Promise<Trace[]> {
  const settling = Math.max(...ids.map((id) => valueIn(results[id]!, 'settlingTime') ?? Infinity)) || Infinity;
  return Promise.all(
    ids.map(async (id) => {
      const result = results[id]!;
      const signal = (await dataOf(subjectOf(results, id))) as Signal;
      const at = valueIn(result, 'stepAt')!;
      const { from = -Infinity, to = Infinity } = spanOf(result);
      const [start, end] = indexesIn(
        signal.x,
        Math.max(from, at - AROUND_STEP.before * settling),
        Math.min(to, at + AROUND_STEP.after * settling),
      );
      // One more sample at each side, so that even a step between two samples has some.
      const around = (values: Float64Array): Float64Array => values.subarray(Math.max(0, start - 1), end + 1);
      const xAxis = { ...signal.xAxis, name: `${signal.xAxis.name} from the step` };
      return {
        name: result.name,
        signal: { ...signal, xAxis, x: shifted(around(signal.x), -at), y: around(signal.y) },
      };
    }),
  );
}

function overlay(all: Trace[]): SignalFigure {
  const traces = all.filter(({ signal }) => isSameAxis(signal.xAxis, all[0]!.signal.xAxis));
  const leftOut = all.filter((trace) => !traces.includes(trace)).map(({ name }) => name);
  return { kind: 'signals', traces, marks: [], used: {}, leftOut };
}

/** Several signals are laid over each other. One result is shown with its input, where they share both axes. */
export async function figureOf(results: Results, references: string[], dataOf: DataOf): Promise<Figure> {
  if (areStepResponses(results, references)) return overlay(await stepTraces(results, references, dataOf));
  const subjects = [...new Set(references.map((reference) => subjectOf(results, reference)))];
  const first = await dataOf(subjects[0]!);
  if (first.kind !== 'signal') return first;
  const nameOf = (reference: string): string => results[idOf(reference)]?.name ?? reference;
  const isSignal = (reference: string): boolean => kindOf(results, reference) === 'signal';
  const tracesOf = (some: string[]): Promise<Trace[]> =>
    Promise.all(
      some.filter(isSignal).map(async (each) => ({ name: nameOf(each), signal: (await dataOf(each)) as Signal })),
    );
  if (references.length > 1) {
    const figure = overlay(await tracesOf(subjects));
    return { ...figure, leftOut: [...figure.leftOut, ...subjects.filter((each) => !isSignal(each)).map(nameOf)] };
  }
  const [reference] = references as [string];
  const result = results[idOf(reference)]!;
  const isMain = !reference.includes(':');
  const hasOwnZero = result.recipe.kind === 'operation' && result.recipe.params.startAtZero === true;
  // A result that is in storage is still shown when its input is missing.
  const inputs = isMain && !hasOwnZero ? await tracesOf(inputsOf(result)).catch(() => []) : [];
  const isMeasurement = subjects[0] !== reference;
  const beside = inputs.filter(
    ({ signal }) => isSameAxis(signal.xAxis, first.xAxis) && signal.yAxis.unit === first.yAxis.unit,
  );
  const hasResiduals = isMain && result.outputs.residuals?.kind === 'signal';
  return {
    kind: 'signals',
    traces: isMeasurement && beside.length > 0 ? beside : [...beside, { name: result.name, signal: first }],
    residuals: hasResiduals ? ((await dataOf(`${reference}:residuals`)) as Signal) : undefined,
    marks: isMain ? result.quantities.filter(({ at }) => at !== undefined) : [],
    rows: await rowPlaces(results, reference, dataOf),
    used: beside.length > 0 ? spanOf(result) : {},
    leftOut: [],
  };
}
