import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseNamed } from '../../../../tools/cases.mjs';
import { randomSource } from '../../can/testing/randomBus.mjs';
import { NEEDS_MORE } from '../frames/frameFormat';
import { byName, startDecoder } from '../testing/decodeAll';
import { binaryFormat } from './binaryFormat';
import { CRC, decode, FRAMINGS, hex, layoutOf, withCrc } from './testing/frames';

const FIELDS = [
  { name: 'n', type: 'u16' },
  { name: '', type: 'pad', count: 24 },
];
const AWKWARD = [
  [0xa5, 0x5a],
  [13, 10],
  [0, 0],
  [0xc0, 0xdb],
  [0x7e, 0x7d],
  [2, 3],
];
const upTo = (count) => Array.from({ length: count }, (_, i) => i);
const text = (line) => [...Buffer.from(line)];

/** A number, then random bytes with sync words and delimiters among them. */
function payloadOf(n, random) {
  const pairs = upTo(12).flatMap(() => (random(6) === 0 ? AWKWARD[random(6)] : [random(256), random(256)]));
  return [n & 255, n >> 8, ...pairs];
}

const DAMAGE = {
  changed: (frame, at, random) => frame.with(at, frame[at] ^ (1 + random(255))),
  lost: (frame, at) => frame.toSpliced(at, 1),
  // A byte added at either edge, or beside its like, would leave the frame whole.
  added: (frame, at) =>
    frame.toSpliced(
      Math.max(1, at),
      0,
      [0x11, 0x12, 0x13].find((byte) => byte !== frame[0] && byte !== frame.at(-1)),
    ),
};

describe.each(Object.entries(FRAMINGS))('%s', (_name, { framing, wrap }) => {
  const layout = layoutOf(framing, FIELDS, { checksum: CRC });
  const framesOf = (count, random) => upTo(count).map((n) => wrap(payloadOf(n, random)));

  test.each(Object.keys(DAMAGE))('of 1,000 frames, 10 with a byte %s are reported and 990 decode', (kind) => {
    for (let seed = 0; seed < 4; seed++) {
      const random = randomSource(seed);
      const frames = framesOf(1000, random);
      // Two pairs are neighbours, and over the seeds every place in a frame is hit.
      const hit = [7, 8, 100, 230, 231, 400, 555, 700, 850, 999];
      for (const [i, n] of hit.entries())
        frames[n] = DAMAGE[kind](frames[n], (10 * seed + i) % frames[n].length, random);
      const splits = upTo(50).map(() => random(40_000));
      const result = decode(layout, frames.flat(), splits);
      expect(byName(result).n).toEqual(upTo(1000).filter((n) => !hit.includes(n)));
      expect(result.counts.rejected).toBe(10);
    }
  });

  test('text between frames is kept, and is no damage', () => {
    const [a, b, c] = framesOf(3, randomSource(1));
    const result = decode(layout, [
      ...text('Booting…\r\n'),
      ...a,
      ...text('motor stalled\r\nat 20 °C\r\n'),
      ...b,
      ...c,
    ]);
    expect(byName(result).n).toEqual([0, 1, 2]);
    expect(result.texts).toEqual(['Booting…', 'motor stalled', 'at 20 °C']);
    expect(result.counts.rejected).toBe(0);
  });

  test('opening the port in the middle of a frame is no damage', () => {
    const [a, b, c] = upTo(3).map((n) => wrap([n, 0, ...Array(24).fill(0x91)]));
    const result = decode(layout, [...a.slice(9), ...b, ...c]);
    expect(byName(result).n).toEqual([1, 2]);
    expect(result.counts).toMatchObject({ rejected: 0, header: 1 });
  });

  test('any bytes give the same result however they are split, with any checksum or none', () => {
    const frames = framesOf(8, randomSource(2));
    const piece = fc.oneof(
      fc.constantFrom(...frames, text('hello there\n'), ...AWKWARD),
      fc
        .tuple(fc.constantFrom(...frames), fc.nat(33), fc.nat(3))
        .map(([frame, at, count]) => frame.toSpliced(at, count)),
      fc.array(fc.nat(255), { maxLength: 12 }),
    );
    const checksums = fc.constantFrom(CRC, { kind: 'xor8' }, undefined);
    fc.assert(
      fc.property(fc.array(piece, { maxLength: 14 }), fc.array(fc.nat(500)), checksums, (pieces, splits, checksum) => {
        const padding = { name: '', type: 'pad', count: checksum ? 1 : 2 };
        const tried = checksum === CRC ? layout : layoutOf(framing, [...FIELDS, padding], { checksum });
        const bytes = pieces.flat();
        const whole = decode(tried, bytes);
        expect(decode(tried, bytes, splits)).toEqual(whole);
        expect(decode(tried, bytes, upTo(bytes.length))).toEqual(whole);
      }),
      { seed: 1, numRuns: 60 },
    );
  });

  test('long noise is passed over, and frames are found after it', () => {
    const random = randomSource(3);
    const noise = [...upTo(20_000).map(() => random(256)), ...Array(20_000).fill(0x55), ...Array(9000).fill(0)];
    const bytes = [...noise, ...framesOf(400, random).flat()];
    const result = decode(layout, bytes);
    expect(byName(result).n.slice(-399)).toEqual(upTo(400).slice(1));
    const splits = upTo(300).map(() => random(70_000));
    expect(decode(layout, bytes, splits)).toEqual(result);
  });
});

test.each(['payload-contains-sync-and-newline', 'text-between-binary-frames'])('the case %s', (id) => {
  const { bytes, expect: expected } = caseNamed(id);
  const fields = ['a', 'b'].map((name) => ({ name, type: 'i16' }));
  const result = decode(
    layoutOf({ kind: 'fixed', sync: 'a5' }, fields, { checksum: { kind: 'xor8', from: 1 } }),
    bytes,
  );
  expect(byName(result)).toEqual(expected.channels);
  expect(result.counts.rejected).toBe(expected.bad_frames ?? 0);
  expect(result.texts).toEqual(expected.text_lines ?? []);
});

test('a false length holds the stream for no more than two frames, and hides no text', () => {
  const { framing, wrap } = FRAMINGS.length;
  const run = startDecoder({ decoder: layoutOf(framing, [FIELDS[0]], { checksum: CRC }) });
  run.push(Uint8Array.from([...wrap([0, 0]), ...wrap([1, 0]).with(3, 0x0f), ...text('still here\n')]));
  run.push(Uint8Array.from([...wrap([2, 0]), ...wrap([3, 0])]));
  expect(byName(run.result()).n).toEqual([0, 2, 3]);
  expect(run.result().counts).toMatchObject({ rejected: 1, text: 1 });
});

test('a frame that the port says has lost bytes is reported once', () => {
  const { framing, wrap } = FRAMINGS.sync;
  const run = startDecoder({ decoder: layoutOf(framing, FIELDS, { checksum: CRC }) });
  const [a, b, c] = upTo(3).map((n) => wrap(payloadOf(n, randomSource(n))));
  run.push(Uint8Array.from([...a, ...b.slice(0, 9)]));
  run.decoder.interrupt('damaged');
  run.push(Uint8Array.from([...b.slice(12), ...c]));
  expect(run.result().counts).toMatchObject({ plotted: 2, rejected: 1 });
});

describe('with no checksum', () => {
  const layout = layoutOf({ kind: 'fixed', sync: 'a5 5a' }, FIELDS);
  const frames = upTo(6).map((n) => [0xa5, 0x5a, n, 0, 0xa5, 0x5a, ...Array(22).fill(0x80 + n)]);

  test.each([
    ['a lost byte', (frame) => frame.toSpliced(9, 1)],
    ['an added byte', (frame) => frame.toSpliced(9, 0, 1)],
  ])('%s costs one frame, and the last of the file is kept', (_, damage) => {
    const plain = frames.map((frame) => frame.with(4, 1));
    const result = decode(layout, plain.with(2, damage(plain[2])).flat());
    expect(byName(result).n).toEqual([0, 1, 3, 4, 5]);
    expect(result.counts.rejected).toBe(1);
  });

  test('a damaged sync word does not cost the frame before it', () => {
    const plain = frames.map((frame) => frame.with(4, 1));
    expect(byName(decode(layout, plain.with(2, plain[2].with(0, 7)).flat())).n).toEqual([0, 1, 3, 4, 5]);
  });

  test('the payload may hold the sync word, and text may follow a frame', () => {
    const result = decode(layout, frames.toSpliced(3, 0, text('ok\r\n')).flat());
    expect(byName(result).n).toEqual(upTo(6));
    expect(result.texts).toEqual(['ok']);
  });

  test('a frame that waits for the next keeps its own time', () => {
    const run = startDecoder({ decoder: layout });
    for (const [i, frame] of frames.slice(0, 3).entries()) run.push(Uint8Array.from(frame), 10 + i);
    expect(run.result().channels[0].times).toEqual([10, 11]);
  });

  test('a false length that lands on a later sync word does not swallow frames', () => {
    const framing = { kind: 'lengthField', sync: 'a5', field: { offset: 1, size: 1 }, adjust: 2 };
    const bytes = upTo(6).flatMap((n) => [0xa5, n === 1 ? 10 : 2, n, 0]);
    expect(byName(decode(layoutOf(framing, [FIELDS[0]]), bytes)).n).toEqual([0, 2, 3, 4, 5]);
  });

  test('a silence ends a frame, and a short one is rejected', () => {
    const run = startDecoder({ decoder: layoutOf({ kind: 'idle', gapMs: 5 }, [FIELDS[0]]) });
    const reads = [
      ['01', 1],
      ['00', 1.001],
      ['09', 2],
      ['0200 0300', 3],
    ];
    for (const [bytes, atS] of reads) run.push(hex(bytes), atS);
    run.decoder.finish();
    expect(run.result().channels[0]).toMatchObject({ values: [1, 2, 3], times: [1.001, 3, 3] });
    expect(run.result().counts.rejected).toBe(1);
  });
});

test('SLIP frames may begin with a delimiter too, and a COBS frame may be longer than a block', () => {
  const slipped = upTo(3).flatMap((n) => [0xc0, ...FRAMINGS.slip.wrap([n, 0])]);
  const slipResult = decode(layoutOf({ kind: 'slip' }, [FIELDS[0]], { checksum: CRC }), [...slipped, 0xc0]);
  expect(slipResult.counts).toMatchObject({ plotted: 3, rejected: 0 });
  const layout = layoutOf({ kind: 'cobs' }, [{ name: 'last', type: 'u8', offset: 600 }], { checksum: CRC });
  expect(byName(decode(layout, FRAMINGS.cobs.wrap([...Array(600).fill(7), 42])))).toEqual({ last: [42] });
});

test('with a wrong checksum setting, every frame is reported as it comes', () => {
  const run = startDecoder({ decoder: layoutOf(FRAMINGS.sync.framing, [FIELDS[0]], { checksum: { kind: 'sum16' } }) });
  run.push(Uint8Array.from(upTo(5).flatMap((n) => withCrc([0xa5, 0x5a, n, 0]))));
  expect(run.result().counts).toMatchObject({ plotted: 0, rejected: 5 });
});

test('an unescaped delimiter may be in the data, even next to damage', () => {
  const { framing, wrap } = FRAMINGS['CR LF'];
  const frames = upTo(5).map((n) => wrap([n, 0, 0x91, 13, 10, ...Array(21).fill(0x92)]));
  const result = decode(layoutOf(framing, FIELDS, { checksum: CRC }), frames.with(1, frames[1].slice(0, -1)).flat());
  expect(byName(result).n).toEqual([0, 2, 3, 4]);
  expect(result.counts.rejected).toBe(1);
});

test.each(['cobs', 'STX and ETX'])(
  '%s does not search the same bytes again for a delimiter that is missing',
  (name) => {
    const format = binaryFormat(layoutOf(FRAMINGS[name].framing, FIELDS));
    const bytes = Array(20_000).fill(2);
    let looks = 0;
    const watched = new Proxy(bytes, { get: (_bytes, at) => (looks++, bytes[at]) });
    for (let at = 0; at < 200; at++) format.lengthAt(watched, at, bytes.length);
    expect(looks).toBeLessThan(bytes.length);
  },
);

test('a delimiter of two bytes is found where the search for the frame before gave up between them', () => {
  const format = binaryFormat(layoutOf({ ...FRAMINGS['STX and ETX'].framing, end: '0d 0a' }, FIELDS));
  const bytes = hex('02 02 41 0d 0a');
  expect([format.lengthAt(bytes, 0, 4), format.lengthAt(bytes, 1, 5)]).toEqual([NEEDS_MORE, 4]);
});
