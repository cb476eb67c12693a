import * as z from 'zod';
import { averageOf } from '../core/computed/kinds';
import { averageSamples, channelSettings } from '../core/project/channel';
import { COLOR_NAMES } from '../core/project/colors';
import { channelId } from '../core/project/ids';
import { unusedClockNote } from './arrivalNote';
import type { Context } from './command';
import { defineCommand, defineEdit } from './command';
import { defineChannel } from './computed';
import { checkChannel, entryOf, forgetChannels, patchOf, patchSettings } from './editing';
import { nothing } from './inputs';

/** A model gets its numbers from channel.measure. A few samples are enough to see their form. */
const MOST_SAMPLES_FOR_ASSISTANT = 100;

const sampleQuery = z.strictObject({
  id: channelId,
  from: z.number().optional().meta({ description: "Seconds on the channel's axis, never relative to now." }),
  to: z.number().optional(),
  lastS: z.number().positive().optional().meta({ description: 'Only the last N seconds of data.' }),
  last: z.int().min(1).optional().meta({ description: 'Only the newest N samples.' }),
});

async function problemOf(channel: string, { engine, project }: Context): Promise<{ problem?: string }> {
  if (!project.history.project.computed[channel]) return {};
  const problem = (await engine.snapshot()).channels.find(({ id }) => id === channel)?.problem;
  return problem ? { problem } : {};
}

export const channelCommands = [
  defineCommand({
    name: 'channel.list',
    summary:
      'Every channel, in column order, with its unit and count of samples. A computed one that lacks values has a problem.',
    input: nothing,
    effects: ['read'],
    async run(_input, { engine }, sender) {
      await engine.settled();
      return (await engine.snapshot()).channels.map(({ id, source, name, unit, count, problem }) => ({
        id,
        source,
        name,
        unit,
        count,
        // After the first line come a script's own words, which may hold readings.
        ...(problem && { problem: sender.kind === 'assistant' ? problem.split('\n')[0] : problem }),
      }));
    },
  }),
  defineCommand({
    name: 'channel.read',
    summary: "A channel's exact samples: times in seconds, and values with null for a gap.",
    input: sampleQuery,
    effects: ['data'],
    async run(query, context, sender) {
      const last =
        sender.kind === 'assistant' ? Math.min(query.last ?? Infinity, MOST_SAMPLES_FOR_ASSISTANT) : query.last;
      const { times, values, texts } = await context.engine.read({ ...query, last });
      const v = texts ?? Array.from(values, (value) => (Number.isNaN(value) ? null : value));
      return { t: Array.from(times), v, ...(await problemOf(query.id, context)) };
    },
  }),
  defineCommand({
    name: 'channel.measure',
    summary:
      'Count, min, max, mean, RMS, deviation, frequency (Hz; null unless periodic) and sample rate of the calibrated values, over all samples or a range.',
    input: sampleQuery,
    effects: ['data'],
    async run(query, context) {
      const measured = await context.engine.measure(query);
      const note = await unusedClockNote(context, query.id);
      return { ...measured, ...(await problemOf(query.id, context)), ...(note && { note }) };
    },
  }),
  defineEdit({
    name: 'channel.set',
    label: 'Change channel',
    summary: `Set a channel's name, unit, color (${COLOR_NAMES.join(', ')} or #rrggbb) or calibration (shown = printed × scale + offset). Its moving average inherits the name, unit and calibration. null resets one.`,
    input: z.strictObject({ id: channelId, ...patchOf(channelSettings.shape) }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, ...patch }, facts) {
      checkChannel(draft, facts, id);
      patchSettings(draft, id, patch);
    },
  }),
  defineEdit({
    name: 'channel.smooth',
    label: 'Smooth channel',
    summary:
      'Add the moving average of a channel as the channel ID_avg, and plot it beside the original. It lags by half the samples; 10 to 20 suits most. Run it again to change them.',
    input: z.strictObject({ id: channelId, samples: averageSamples }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: input, samples }, facts) {
      if (facts.channels.some(({ id, isText }) => id === input && isText))
        throw new Error(`${input} holds text, which has no average.`);
      return {
        id: defineChannel(draft, facts, { kind: 'movingAverage', input, samples }, averageOf(draft, input)?.id),
      };
    },
  }),
  defineEdit({
    name: 'channel.remove',
    label: 'Remove computed channel',
    summary: 'Remove a computed channel, such as a moving average, and whatever is computed from it.',
    input: z.strictObject({ id: channelId }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.computed, 'computed channel', id);
      forgetChannels(draft, (channel) => channel === id);
    },
  }),
] as const;
