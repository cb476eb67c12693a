// A live source that prints its own time. Each line of a sample begins with the milliseconds since the line before it.
import { isDeepStrictEqual } from 'node:util';
import { startDecoder } from '../../src/core/decode/testing/decodeAll';
import { textOf } from '../../src/core/text';
import { checkTimes, Finding } from '../fuzzer';
import { repeated } from './samples';

/** In place of a delay, it stands for a new connection. */
const REOPENED = 'R';
const LONGEST_DELAY_MS = 1e8;

const inBursts = (line, head = '') => `0 ${head}\n${repeated((i) => `${i % 5 ? 0 : 50} ${line(i)}\n`, 60)}`;
const TEXTS = [
  inBursts((i) => `ms:${1200 + i * 10},v:${i}`),
  inBursts((i) => `{"t_us":${(2 ** 32 - 255_000 + i * 10_000) % 2 ** 32},"v":${i}}`),
  inBursts((i) => `Time: ${(i / 100).toFixed(2)} s\n0 v: ${i}`),
  inBursts((i) => `I (${300 + (i % 40) * 10}) app: v=${i}`),
  inBursts((i) => `t:${5000 + i * 10},v:${i}${i === 30 ? `\n${REOPENED} ` : ''}`),
  inBursts((i) => `{"ts":${1_800_000_000_000 + i * 10},"v":${i}}\n0 {"millis":${i * 10},"w":${i}}`),
  inBursts((i) => `>millis:${i * 10}\n0 >v:${i}\n0 >w:${i * 10}:${i}`),
];
const TABLE = inBursts((i) => `${(65_200 + i * 10) % 2 ** 16},${i}`, '\n0 millis,v');

function played(text, options) {
  const run = startDecoder(options);
  let atMs = 0;
  for (const [, delay, line] of text.matchAll(/(R|\d*) ?([^\n]*\n?)/g)) {
    if (delay === REOPENED) run.decoder.interrupt('reopened');
    else atMs += Math.min(LONGEST_DELAY_MS, Number(delay));
    run.push(line, atMs / 1000);
  }
  run.decoder.finish();
  const { channels } = run.result();
  for (const { times } of channels) checkTimes(times);
  return channels.map(({ slug, values }) => [slug, values]);
}

const live = (samples, decoder?) => ({
  samples,
  read(bytes) {
    const [found, byArrival] = ['auto', 'arrival'].map((kind) => played(textOf(bytes), { decoder, clock: { kind } }));
    if (!isDeepStrictEqual(found, byArrival))
      throw new Finding('The clock changed the values.', { cause: { found, byArrival } });
  },
});

export const CLOCKS = { 'live-clock': live([...TEXTS, TABLE]), 'live-clock-table': live([TABLE], { kind: 'table' }) };
