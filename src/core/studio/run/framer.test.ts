import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { hex } from '../../decode/binary/testing/frames';
import { Framer } from './framer';

function framesOf(settings, reads) {
  const frames = [];
  const framer = new Framer(settings, (payload) =>
    frames.push(typeof payload === 'number' ? 'bad' : Buffer.from(payload).toString('latin1')),
  );
  for (const read of reads) framer.push(read, 0);
  return frames;
}

test.each([
  ['XOR-8', '31'],
  ['MOD-256', 'dd'],
  ['CRC-8', 'f7'],
  ['CRC-16', '29b1'],
  ['CRC-16-CCITT', '31c3'],
  ['CRC-16-MODBUS', '374b'],
  ['Fletcher-16', '1ede'],
  ['CRC-32', 'cbf43926'],
  ['Adler-32', '091e01de'],
])('%s holds for its check value, in each mode and however the reads are cut', (checksum, sum) => {
  const [good, bad] = ['313233343536373839', '323233343536373839'];
  const modes = [
    [{ end: '0d 0a' }, (payload) => `${payload}0d0a${sum}`],
    [{ start: 'c0 de', end: '3b' }, (payload) => `c0c0de${payload}3b${sum}`],
    [{ start: 'c0 de' }, (payload) => `c0de${payload}${sum}`],
  ];
  for (const [delimiters, frame] of modes) {
    const stream = hex(`${[good, bad, good].map(frame).join('')}c0de`);
    const cuts = fc.uniqueArray(fc.nat(stream.length)).map((at) => [0, ...at.toSorted((a, b) => a - b)]);
    fc.assert(
      fc.property(cuts, (at) => {
        const reads = at.map((from, i) => stream.subarray(from, at[i + 1]));
        expect(framesOf(Object.assign({ checksum }, delimiters), reads)).toEqual(['123456789', 'bad', '123456789']);
      }),
      { seed: 1, numRuns: 10 },
    );
  }
});
