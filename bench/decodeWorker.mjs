// Runs in a Chromium worker, as the engine does.
import { SampleStore } from '../src/core/engine/sampleStore';
import { BLOCK_LINES, blockOf } from './streams.mjs';

const SOURCE = { name: 'a', instance: 'a', link: { kind: 'demo' }, decoder: { kind: 'auto' }, clock: { kind: 'auto' } };
const POWERS = [1, 10, 100, 1000, 10_000, 100_000];

/** Each contender returns a function to feed, and one that gives its count of lines. */
const CONTENDERS = {
  /** The engine's whole path: raw log, decoder, frame log, columns and pyramids. */
  sonde() {
    const store = new SampleStore();
    store.configure({ sources: { a: SOURCE }, channels: {}, computed: {} });
    const source = store.source('a');
    let timeS = 0;
    return [(bytes) => source.receive(bytes, (timeS += 0.01)), () => store.channels() && source.decoding.frames.total];
  },
  /** Digits to doubles and nothing else: it checks nothing, and keeps only the last few values. */
  bare() {
    const values = new Float64Array(8192);
    const state = { count: 0, lines: 0, mantissa: 0, decimals: -1, sign: 1 };
    const feed = (bytes) => {
      let { count, lines, mantissa, decimals, sign } = state;
      for (let i = 0; i < bytes.length; i++) {
        const byte = bytes[i];
        if (byte >= 48) {
          mantissa = mantissa * 10 + (byte - 48);
          if (decimals >= 0) decimals++;
        } else if (byte === 46) decimals = 0;
        else if (byte === 45) sign = -1;
        else {
          values[count++ & 8191] = (sign * mantissa) / POWERS[decimals < 0 ? 0 : decimals];
          if (byte === 10) lines++;
          mantissa = 0;
          decimals = -1;
          sign = 1;
        }
      }
      Object.assign(state, { count, lines, mantissa, decimals, sign });
    };
    return [feed, () => state.lines];
  },
  split() {
    const decoder = new TextDecoder();
    let rest = '';
    let lines = 0;
    const feed = (bytes) => {
      const parts = (rest + decoder.decode(bytes)).split('\n');
      rest = parts.pop();
      for (const line of parts) lines += line.split(',').map(Number).length / 8;
    };
    return [feed, () => lines];
  },
};

addEventListener('message', ({ data: { contender, format, lines, readBytes } }) => {
  const block = blockOf(format);
  const runs = Array.from({ length: 5 }, () => {
    const [feed, count] = CONTENDERS[contender]();
    const startMs = performance.now();
    for (let done = 0; done < lines; done += BLOCK_LINES) {
      for (let at = 0; at < block.length; at += readBytes) feed(block.subarray(at, at + readBytes));
    }
    const counted = count();
    const seconds = (performance.now() - startMs) / 1000;
    return { counted, linesPerS: counted / seconds, bytesPerS: (block.length * lines) / BLOCK_LINES / seconds };
  });
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a worker's takes none
  postMessage(runs.toSorted((a, b) => a.bytesPerS - b.bytesPerS)[2]);
});
