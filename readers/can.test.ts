import { expect, test } from 'vitest';
import '../src/core/can/testing/base64';
import { encodeFrame } from '../src/core/can/encodeFrame';
import { messagePayload } from '../src/core/can/messagePayload';
import { packDbc } from '../src/core/can/packedDbc';
import { parseDbc } from '../src/core/can/parseDbc';
import { MessageIndex } from '../src/core/can/pgn';
import { logLine, randomBus, randomSource } from '../src/core/can/testing/randomBus.mjs';
import { bytesOfHex } from '../src/core/decode/binary/bytes';
import { decodeAll } from '../src/core/decode/testing/decodeAll';
import { bytesOf, textOf } from '../src/core/text';
import { readWith } from './python.mjs';

const withCantools = (jobs) =>
  readWith(
    'read_can.py',
    jobs.map((job) => JSON.stringify(job)),
  );
const isNear = (a, b) => a === b || (a !== null && b !== null && Math.abs(a - b) <= 1e-14 * (Math.abs(b) + 40));

test('random frames of random DBCs decode as cantools decodes them', () => {
  const jobs = Array.from({ length: 12 }, (_, seed) => {
    const { dbc, frame } = randomBus(seed + 1, 25, seed < 9 ? undefined : [8, 12, 24, 64]);
    return { dbc, frames: Array.from({ length: 400 }, () => frame()) };
  });
  let compared = 0;
  for (const [i, { numbers, labels }] of withCantools(jobs).entries()) {
    const { dbc, frames } = jobs[i];
    const log = frames.map((frame, n) => logLine(frame, 1.7e9 + n / 1000)).join('');
    const { channels } = decodeAll(log, [], { decoder: { kind: 'can', dbc: packDbc('a.dbc', dbc) }, origin: 'file' });
    const ours = Object.fromEntries(channels.map(({ slug, values }) => [slug, values]));
    // A channel begins with its signal's first value.
    const expected = Object.entries(numbers)
      .filter(([, values]) => values.some((value) => value !== null))
      .map(([slug, values]) => [slug, values.slice(values.findIndex((value) => value !== null))]);
    expect(new Set(Object.keys(ours))).toEqual(new Set([...expected.map(([slug]) => slug), ...Object.keys(labels)]));
    for (const [slug, values] of expected) {
      expect(
        ours[slug].map((value, n) => (isNear(value, values[n]) ? values[n] : value)),
        slug,
      ).toEqual(values);
      compared += values.length;
    }
    for (const [slug, texts] of Object.entries(labels)) expect(ours[slug].filter(Boolean), slug).toEqual(texts);
  }
  expect(compared).toBeGreaterThan(15_000);
});

test('cantools reads back the signals that are sent', () => {
  const { dbc } = randomBus(99, 200);
  const below = randomSource(5);
  const index = new MessageIndex(parseDbc(dbc));
  const sent = {};
  const frames = index.dbc.messages.map((message) => {
    const signals = message.signals.filter(({ selectedBy }) => selectedBy?.ranges[0][0] === 1);
    const values = (signals.length > 0 ? signals : message.signals).map(({ name, bits, type, scale, add }) => {
      const count = 2 ** Math.min(bits, 22);
      const stored = below(count) - (type === 'unsigned' ? 0 : count / 2);
      return [name, (sent[`${message.name}_${name}`] = stored * scale + add)];
    });
    const payload = messagePayload(index, message, Object.fromEntries(values));
    const line = textOf(encodeFrame(payload, bytesOfHex(payload.template), bytesOf));
    const [, id, data] = /^t(\w{3})\d(\w*)\r$/.exec(line) ?? /^T(\w{8})\d(\w*)\r$/.exec(line);
    return { id, data };
  });
  const [{ numbers }] = withCantools([{ dbc, frames }]);
  expect(Object.keys(sent).length).toBeGreaterThan(400);
  for (const [slug, value] of Object.entries(sent)) expect(numbers[slug][0], slug).toBeCloseTo(value, 7);
});
