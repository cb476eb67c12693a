// Runs in a Chromium worker, as the engine does.
import { packDbc } from '../src/core/can/packedDbc';
import { parseDbc } from '../src/core/can/parseDbc';
import { logLine, randomBus, slcanLine } from '../src/core/can/testing/randomBus.mjs';
import { Decoding } from '../src/core/engine/decoding';
import { PageStore } from '../src/core/series/pages';

const FRAMES = 100_000;
const BIT_RATE = 1e6;

/** With no stuff bits, which is the most frames that a bus can carry. */
const bitsOf = ({ id, data }) => (id.length > 3 ? 67 : 47) + 4 * data.length;

function sonde(decoder) {
  const pages = new PageStore();
  pages.spill.file = { write: (numbers) => numbers.byteLength };
  const decoding = new Decoding({ kind: 'stream' }, [{ offset: 0, decoder, clock: { kind: 'auto' } }], { pages });
  let timeS = 0;
  return {
    feed: (bytes) => decoding.apply({ kind: 'received', bytes, fromS: timeS, toS: (timeS += 0.01) }),
    count: () => decoding.frames.counts.plotted,
  };
}

/** It takes every signal as little-endian and unsigned, so it does less. */
function usual(dbc) {
  const byId = new Map(
    parseDbc(dbc).messages.map(({ id, signals }) => [id, signals.filter((each) => !each.selectedBy)]),
  );
  const decoder = new TextDecoder();
  const state = { rest: '', count: 0, sum: 0 };
  const feed = (bytes) => {
    const lines = (state.rest + decoder.decode(bytes)).split('\r');
    state.rest = lines.pop();
    for (const line of lines) {
      const [, short, long, data] = /^(?:t(\w{3})|T(\w{8}))\d(\w*)$/.exec(line);
      const bits = BigInt(`0x${data.match(/../g).toReversed().join('')}`);
      for (const signal of byId.get(parseInt(short ?? long, 16)))
        state.sum += Number(BigInt.asUintN(signal.bits, bits >> BigInt(signal.start))) * signal.scale + signal.add;
      state.count++;
    }
  };
  return { feed, count: () => state.count };
}

addEventListener('message', ({ data: { isBaseline, isLog, hasDbc = true, length = 8, readBytes = 4096 } }) => {
  const { dbc, frame } = randomBus(1, 60, [length]);
  const frames = Array.from({ length: FRAMES }, () => frame());
  const busS = frames.reduce((sum, each) => sum + bitsOf(each), 0) / BIT_RATE;
  const bytes = new TextEncoder().encode(
    frames.map((each, i) => (isLog ? logLine(each, 1.7e9 + (i * busS) / FRAMES) : slcanLine(each))).join(''),
  );
  const decoder = hasDbc ? { kind: 'can', dbc: packDbc('bus.dbc', dbc) } : { kind: 'auto' };
  // The best round, because a shared machine's noise only ever slows one down.
  let [bestS, decoded] = [Infinity, 0];
  for (let round = 0; round < 5; round++) {
    const subject = isBaseline ? usual(dbc) : sonde(decoder);
    const startMs = performance.now();
    for (let at = 0; at < bytes.length; at += readBytes) subject.feed(bytes.subarray(at, at + readBytes));
    bestS = Math.min(bestS, (performance.now() - startMs) / 1000);
    decoded = subject.count();
  }
  postMessage({ frames: FRAMES, decoded, framesPerS: FRAMES / bestS, shareOfCore: bestS / busS });
});
