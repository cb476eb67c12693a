// What the page and the engine both know about computed channels. Apart from the schemas, so that the engine loads no zod.
import type { ComputedChannel, ComputedKind } from '../project/channel';
import type { Project } from '../project/project';
import { namesIn, parseExpression } from './expression';

/** `suffix` ends a default id. A kind that `isApart` leaves its input's scale, so it gets a plot of its own. */
export const COMPUTED_KINDS: Record<ComputedKind, { label: string; suffix: string; isApart: boolean }> = {
  expression: { label: 'Expression', suffix: 'calc', isApart: true },
  table: { label: 'Calibration table', suffix: 'cal', isApart: true },
  movingAverage: { label: 'Moving average', suffix: 'avg', isApart: false },
  median: { label: 'Moving median', suffix: 'median', isApart: false },
  ema: { label: 'Exponential average', suffix: 'ema', isApart: false },
  lowPass: { label: 'Low-pass filter', suffix: 'lowpass', isApart: false },
  highPass: { label: 'High-pass filter', suffix: 'highpass', isApart: true },
  bandPass: { label: 'Band-pass filter', suffix: 'bandpass', isApart: true },
  notch: { label: 'Notch filter', suffix: 'notch', isApart: false },
  derivative: { label: 'Derivative', suffix: 'derivative', isApart: true },
  integral: { label: 'Integral', suffix: 'integral', isApart: true },
  unwrap: { label: 'Unwrapped angle', suffix: 'unwrapped', isApart: true },
  script: { label: 'JavaScript or Lua transform', suffix: 'script', isApart: true },
};

/** There is always at least one. */
export const inputsOf = (definition: ComputedChannel): string[] =>
  definition.kind === 'expression' ? namesIn(parseExpression(definition.expression), 'channel') : [definition.input];

export const variablesOf = (definition: ComputedChannel): string[] =>
  definition.kind === 'expression' ? namesIn(parseExpression(definition.expression), 'variable') : [];

/** A computed channel, after its input if they share a scale. */
export const plottedWith = (id: string, definition: ComputedChannel): string[] =>
  COMPUTED_KINDS[definition.kind].isApart ? [id] : [...inputsOf(definition), id];

/** The moving average that `channel.smooth` and the channel's settings look after. */
export function averageOf({ computed }: Project, input: string): { id: string; samples: number } | undefined {
  for (const [id, definition] of Object.entries(computed))
    if (definition.kind === 'movingAverage' && definition.input === input) return { id, samples: definition.samples };
  return undefined;
}

export function refuseCycles(computed: Record<string, ComputedChannel>): void {
  const cleared = new Set<string>();
  const visit = (id: string, path: string[]): void => {
    const definition = computed[id];
    if (!definition || cleared.has(id)) return;
    if (path.includes(id))
      throw new Error(
        `computed: ${[...path.slice(path.indexOf(id)), id].join(' → ')} is a cycle. A channel cannot be computed from itself.`,
      );
    for (const input of inputsOf(definition)) visit(input, [...path, id]);
    cleared.add(id);
  };
  for (const id of Object.keys(computed)) visit(id, []);
}

/** Why these channels cannot be the inputs of a channel on `axis`, if they cannot. */
export function inputProblem(
  inputs: { id: string; isText: boolean; axis: string }[],
  axis: string,
): string | undefined {
  const text = inputs.find(({ isText }) => isText);
  if (text) return `${text.id} holds text, which cannot be computed with.`;
  const stranger = inputs.find((input) => input.axis !== axis);
  return (
    stranger &&
    `${stranger.id} is on another time axis. Combine sources that are live together, or lay one recording over the other.`
  );
}
