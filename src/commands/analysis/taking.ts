// Originals: copies of what a source has, which stay as they are whatever happens to it.
import type { Basis, Data } from '../../core/analysis/data';
import { imageOf, signalOf } from '../../core/analysis/data';
import { countGaps } from '../../core/analysis/numerics/arrays';
import type { ChannelInfo } from '../../core/engine/api';
import type { Recipe } from '../../core/project/analysis';
import { isSecretValue } from '../../core/secrets/masking';
import { countOf, unknownName } from '../../core/text';
import { unusedClockNote } from '../arrivalNote';
import type { Context } from '../command';
import { entryOf } from '../editing';

export type Original = Exclude<Recipe, { kind: 'operation' | 'given' }>;

export interface Taken {
  name: string;
  /** With its range or time filled in, so that it gives the same again. */
  recipe: Original;
  data: Data;
  notes: string[];
}

const BASES = { none: 'samples', arrival: 'arrival', stamps: 'seconds' } as const;
const BASIS_NOTES: Partial<Record<Basis, string>> = {
  seconds: "Times are from the device's clock, a declared rate or the file.",
  arrival: 'Times are when the samples arrived, not when they were taken.',
  samples: 'There are no times, so x counts samples. Give the source a clock or a sample rate to get seconds.',
};

async function numericChannels({ engine, caller }: Context, ids: string[]): Promise<ChannelInfo[]> {
  await engine.settled();
  const { channels } = await engine.snapshot();
  return ids.map((id) => {
    const info = channels.find((channel) => channel.id === id);
    if (!info)
      throw unknownName(
        'channel',
        id,
        channels.map((channel) => channel.id),
      );
    if (info.isText) throw new Error(`${id} holds text, which cannot be analysed.`);
    if (caller && isSecretValue(id.slice(id.indexOf('.') + 1), Math.round(info.magnitude)))
      throw new Error(`${id} looks like a secret, so only the user can analyse it.`);
    return info;
  });
}

async function takeChannel(context: Context, wanted: Original & { kind: 'channel' }, lastS?: number): Promise<Taken> {
  const { channel: id, from, to } = wanted;
  const [{ name, unit }] = (await numericChannels(context, [id])) as [ChannelInfo];
  const { times, values, timing } = await context.engine.read({ id, from, to, lastS });
  if (times.length === 0) {
    const whole = await context.engine.measure({ id });
    const span = whole.from === null ? 'none yet' : `none in that range. It runs from ${whole.from} to ${whole.to}`;
    throw new Error(`There are no samples to analyse: ${id} has ${span}.`);
  }
  const gaps = countGaps(values);
  const { scale, offset } = context.project.history.project.channels[id] ?? {};
  return {
    name,
    recipe: { kind: 'channel', channel: id, from: times[0], to: times.at(-1), scale, offset },
    data: signalOf(times, values, { name, unit }, BASES[timing]),
    notes: [
      BASIS_NOTES[BASES[timing]],
      await unusedClockNote(context, id),
      gaps > 0 ? `It has ${countOf(gaps, 'missing value')}.` : undefined,
    ].filter((note) => note !== undefined),
  };
}

async function takeGrid(context: Context, wanted: Original & { kind: 'grid' }): Promise<Taken> {
  const { channels, columns } = wanted;
  const [{ unit, source }] = (await numericChannels(context, channels)) as [ChannelInfo];
  // A live source moves on between reads, so all are read at one time.
  const at = wanted.at ?? (await context.engine.read({ id: channels[0]!, last: 1 })).times[0];
  const samples = await Promise.all(channels.map((id) => context.engine.read({ id, to: at, last: 1 })));
  if (samples.every(({ values }) => values.length === 0)) throw new Error('The channels have no samples by that time.');
  const rows = Math.ceil(channels.length / columns);
  const values = Float64Array.from({ length: rows * columns }, (_, i) => samples[i]?.values[0] ?? NaN);
  return {
    name: `Grid of ${source}`,
    recipe: { ...wanted, at },
    data: imageOf(columns, rows, values, { name: 'Value', unit }),
    notes: ["Each pixel is its channel's last sample by that time."],
  };
}

async function takeFrame({ analysis, project }: Context, { source, at }: Original & { kind: 'frame' }): Promise<Taken> {
  const { name } = entryOf(project.history.project.sources, 'source', source);
  const { picture } = await analysis.frame({ source, atS: at });
  if (!picture?.bytes) throw new Error(`${name} has sent no JPEG or PNG frame${at === undefined ? '' : ' by then'}.`);
  return {
    name: `Frame ${picture.number} of ${name}`,
    recipe: { kind: 'frame', source, at: at ?? picture.timeS },
    data: await analysis.decode(new Blob([picture.bytes])),
    notes: [],
  };
}

export function take(context: Context, wanted: Original, lastS?: number): Promise<Taken> {
  if (wanted.kind === 'channel') return takeChannel(context, wanted, lastS);
  return wanted.kind === 'grid' ? takeGrid(context, wanted) : takeFrame(context, wanted);
}
