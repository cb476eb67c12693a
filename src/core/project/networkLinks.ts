// Links to an address. None holds a password: that is in the key store.
import * as z from 'zod';
import { NETWORK_LIMITS } from '../network/limits';
import { problemWithAddress, problemWithTopic } from '../network/address';
import { defineLink } from './linkKind';

const checked = (problemWith: (text: string) => string | undefined): z.ZodString =>
  z
    .string()
    .min(1, { abort: true, error: 'This is required.' })
    .max(NETWORK_LIMITS.addressLength, { abort: true })
    .superRefine((text, context) => {
      const problem = problemWith(text);
      if (problem) context.addIssue(problem);
    });

const address = (scheme: 'ws' | 'http', example: string): z.ZodString =>
  checked((url) => problemWithAddress(url, scheme)).meta({ title: 'Address', description: `Such as ${example}` });

export const topicName = checked((topic) => problemWithTopic(topic, false));
export const topicFilter = checked((topic) => problemWithTopic(topic, true)).meta({ title: 'Topic' });
const shortText = z.string().min(1).max(256).optional();
const username = shortText.meta({ title: 'User name' });
const tokenParameter = shortText.meta({
  title: 'Token parameter',
  description: 'Adds the saved token to the address as ?name=token.',
});
const silenceS = z.int().min(1).max(86_400).optional().meta({
  title: 'Reconnect after silence (s)',
  description: 'A browser cannot tell a dead device from a quiet one.',
});

export const NETWORK_LINKS = {
  websocket: defineLink({
    label: 'WebSocket',
    schema: z.strictObject({
      kind: z.literal('websocket'),
      url: address('ws', 'ws://192.168.4.1/ws'),
      mode: z.enum(['text', 'binary', 'telnet']).default('text').meta({
        title: 'Mode',
        description: 'For a TCP device behind websockify, choose binary or telnet.',
      }),
      subprotocol: z
        .string()
        .regex(/^[\w!#$%&'*+.^`|~-]{1,256}$/, 'Use one word, such as v1.telemetry.')
        .optional()
        .meta({ title: 'Subprotocol' }),
      silenceS,
      tokenParameter,
    }),
    describe: ({ url }) => url,
  }),
  mqtt: defineLink({
    label: 'MQTT',
    schema: z.strictObject({
      kind: z.literal('mqtt'),
      url: address('ws', "ws://192.168.1.20:9001, the broker's WebSocket port"),
      topics: z
        .array(topicFilter)
        .max(NETWORK_LIMITS.subscriptions)
        .default(['#'])
        .meta({ title: 'Subscribe to', description: '+ stands for one level, and # for all below.' }),
      publishTopic: topicName
        .optional()
        .meta({ title: 'Publish to', description: 'For whatever is sent without a topic.' }),
      username,
      qos: z.literal([0, 1, 2]).default(0).meta({ title: 'QoS' }),
      retain: z.boolean().default(false).meta({ title: 'Retain', description: 'The broker keeps what is published.' }),
      version: z.enum(['3.1.1', '5']).default('3.1.1').meta({ title: 'MQTT version' }),
      clientId: shortText.meta({ title: 'Client id', description: 'Random unless set.' }),
      keepAliveS: z.int().min(1).max(65_535).default(30).meta({ title: 'Keep-alive (s)' }),
      content: z.enum(['topics', 'text payloads', 'binary payloads']).default('topics').meta({
        title: 'Keep',
        description: 'Payloads alone read like a serial port, with any decoder.',
      }),
      tokenParameter,
    }),
    describe: ({ url }) => url,
  }),
  http: defineLink({
    label: 'HTTP polling',
    schema: z.strictObject({
      kind: z.literal('http'),
      url: address('http', 'http://192.168.1.50/status'),
      everyMs: z.int().min(NETWORK_LIMITS.leastPollMs).max(86_400_000).default(1000).meta({ title: 'Every (ms)' }),
      username,
      tokenParameter,
    }),
    describe: ({ url }) => url,
  }),
  sse: defineLink({
    label: 'Server-sent events',
    schema: z.strictObject({
      kind: z.literal('sse'),
      url: address('http', 'http://192.168.1.50/events'),
      event: shortText.meta({ title: 'Only events named' }),
      silenceS,
      username,
      tokenParameter,
    }),
    describe: ({ url }) => url,
  }),
};

export type NetworkLinkConfig = z.output<(typeof NETWORK_LINKS)[keyof typeof NETWORK_LINKS]['schema']>;
