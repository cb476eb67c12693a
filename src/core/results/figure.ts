import type { Data, Image, Quantity, Signal, Table } from '../analysis/data';
import type { Results } from '../project/analysis';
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
  /** The part of its input that an operation used. */
  used: Span;
  /** The names of what was chosen too, but has another kind of x. */
  leftOut: string[];
}

/** What is drawn for some objects, on the page, in a tile, for a model and in a report. */
export type Figure = SignalFigure | Image | Table;

const isSameAxis = (a: Signal, b: Signal): boolean => a.xAxis.unit === b.xAxis.unit && a.xAxis.name === b.xAxis.name;

/** Several signals are laid over each other. One result is shown with its input, where they share both axes. */
export async function figureOf(
  results: Results,
  references: string[],
  dataOf: (reference: string) => Promise<Data>,
): Promise<Figure> {
  const subjects = [...new Set(references.map((reference) => subjectOf(results, reference)))];
  const first = await dataOf(subjects[0]!);
  if (first.kind !== 'signal') return first;
  const nameOf = (reference: string): string => results[idOf(reference)]?.name ?? reference;
  const tracesOf = async (some: string[]): Promise<Trace[]> => {
    const signals = some.filter((reference) => kindOf(results, reference) === 'signal');
    return Promise.all(signals.map(async (each) => ({ name: nameOf(each), signal: (await dataOf(each)) as Signal })));
  };
  if (references.length > 1) {
    const traces = (await tracesOf(subjects)).filter(({ signal }) => isSameAxis(signal, first));
    const leftOut = subjects.map(nameOf).filter((name) => !traces.some((trace) => trace.name === name));
    return { kind: 'signals', traces, marks: [], used: {}, leftOut };
  }
  const [reference] = references as [string];
  const result = results[idOf(reference)]!;
  const isMain = !reference.includes(':');
  // A result that is in storage is still shown when its input is missing.
  const inputs = isMain ? await tracesOf(inputsOf(result)).catch(() => []) : [];
  const isMeasurement = subjects[0] !== reference;
  const beside = inputs.filter(({ signal }) => isSameAxis(signal, first) && signal.yAxis.unit === first.yAxis.unit);
  const hasResiduals = isMain && result.outputs.residuals?.kind === 'signal';
  return {
    kind: 'signals',
    traces: isMeasurement && beside.length > 0 ? beside : [...beside, { name: result.name, signal: first }],
    residuals: hasResiduals ? ((await dataOf(`${reference}:residuals`)) as Signal) : undefined,
    marks: isMain ? result.quantities.filter(({ at }) => at !== undefined) : [],
    used: result.recipe.kind === 'operation' && beside.length > 0 ? result.recipe : {},
    leftOut: [],
  };
}
