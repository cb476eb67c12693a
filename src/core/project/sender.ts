// Whatever sends without a click.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { NETWORK_LIMITS } from '../network/limits';
import { query, replySettings } from './decoding';
import { channelId, displayName } from './ids';
import { modbusPoll } from './modbus';
import { payload, scriptChannels, scriptCode, targetSource, topic } from './payload';
import { everyMs, lineEnding } from './settings';

const common = { name: displayName.meta({ title: 'Name' }), source: targetSource };

export const SENDER_KINDS = {
  poll: {
    label: 'Poll',
    summary: 'Ask an instrument for readings, and plot each reply',
    schema: z.strictObject({
      kind: z.literal('poll'),
      ...common,
      everyMs,
      ...replySettings,
      queries: z.array(query).min(1).max(LIMITS.queries),
      timeoutMs: z.int().min(10).max(600_000).optional().meta({ title: 'Timeout (ms)' }),
      ending: lineEnding.exclude(['none']).optional().meta({ title: 'Line ending' }),
    }),
  },
  modbus: { label: 'Modbus poll', summary: 'Read the registers of a meter, a drive or a PLC', schema: modbusPoll },
  timer: {
    label: 'Timed send',
    summary: 'Send the same thing at a steady rate',
    schema: z.strictObject({ kind: z.literal('timer'), ...common, everyMs, payload }),
  },
  onConnect: {
    label: 'Send on connect',
    summary: 'Set a device up each time that it connects',
    schema: z.strictObject({
      kind: z.literal('onConnect'),
      ...common,
      delayMs: z.int().min(0).max(60_000).optional().meta({
        title: 'Wait first (ms)',
        description: 'Many boards restart when their port opens, and need about 2000.',
      }),
      payload,
    }),
  },
  script: {
    label: 'Control script',
    summary: 'A sequence that sends, waits and decides',
    schema: z.strictObject({
      kind: z.literal('script'),
      ...common,
      code: scriptCode.meta({
        description:
          'JavaScript with await send(text or bytes), await expect(text or RegExp, timeoutMs), await sleep(ms), await read(one of channels) and variables.',
      }),
      channels: scriptChannels,
      ending: lineEnding.optional().meta({
        title: 'Line ending',
        description: 'Follows each text that it sends. By default it is lf.',
      }),
    }),
  },
  forward: {
    label: 'Forward',
    summary: "Pass channels' live values on to a broker or a WebSocket",
    schema: z.strictObject({
      kind: z.literal('forward'),
      ...common,
      channels: z
        .array(channelId)
        .min(1)
        .max(NETWORK_LIMITS.forwardedChannels)
        .meta({ title: 'Channels', input: 'channels' }),
      everyMs,
      format: z.enum(['json', 'topics']).default('json').meta({
        title: 'Format',
        description: 'One JSON object, or on MQTT a message for each channel under the topic.',
      }),
      topic: topic.meta({ title: 'Topic', description: 'Only for MQTT.' }),
    }),
  },
} as const;

export const sender = z.discriminatedUnion('kind', [
  SENDER_KINDS.poll.schema,
  modbusPoll,
  SENDER_KINDS.timer.schema,
  SENDER_KINDS.onConnect.schema,
  SENDER_KINDS.script.schema,
  SENDER_KINDS.forward.schema,
]);
export type SenderConfig = z.infer<typeof sender>;
export type SenderOf<Kind extends SenderConfig['kind']> = Extract<SenderConfig, { kind: Kind }>;
