import { expect, test } from 'vitest';
import * as z from 'zod';
import { channelsOf, withoutReferences } from './references';

const screen = z.strictObject({
  channels: z.array(z.string()).min(1),
  rightChannels: z.array(z.string()).min(1).optional(),
  feedbackChannel: z.string().optional(),
  source: z.string().optional(),
  symbols: z.array(
    z.strictObject({ channel: z.string(), alarmChannel: z.string().optional(), source: z.string().optional() }),
  ),
});
const SCREEN = {
  channels: ['a.1', 'b.1', 'a.2'],
  rightChannels: ['a.3'],
  feedbackChannel: 'a.1',
  symbols: [
    { channel: 'a.1' },
    { channel: 'a.2' },
    { channel: 'b.2', alarmChannel: 'a.1' },
    { channel: 'b.3', source: 'a' },
  ],
};
const less = (settings, source) =>
  withoutReferences(
    settings,
    screen,
    (id) => id[0] === source,
    (id) => id === source,
  );

test('channels are found at any depth, once each', () => {
  expect(channelsOf(SCREEN)).toEqual(['a.1', 'b.1', 'a.2', 'a.3', 'b.2', 'b.3']);
});

test('only the parts that need a source or its channels go with it', () => {
  expect(less(SCREEN, 'a')).toEqual({ channels: ['b.1'], symbols: [{ channel: 'b.2' }] });
  expect(less(SCREEN, 'c')).toBe(SCREEN);
});

test('the whole goes if it needs them, or if it sent to that source', () => {
  expect(less({ ...SCREEN, channels: ['a.1'] }, 'a')).toBeUndefined();
  expect(less({ ...SCREEN, source: 'c' }, 'c')).toBeUndefined();
});
