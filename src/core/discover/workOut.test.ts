import jsCrc from 'js-crc';
import crcs from 'js-crc/models';
import { describe, expect, it } from 'vitest';
import { NON_FRAMES, plottedBy, tryLayout, tryNonFrames } from '../../../bench/discoverTrial.mjs';
import { randomOf } from '../../../tools/random.mjs';
import { binaryLayout } from '../project/binaryLayout';
import { workOut } from './workOut';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const streamOf = (count, frameAt) => Uint8Array.from(times(count, frameAt).flat());
const best = (bytes) => workOut(bytes).candidates[0];
const shown = (fields) => fields.filter(({ type }) => type !== 'pad').map(({ name }) => name);
const withModbus = (bytes) => [...bytes, ...crcs.crc_16_modbus.array(bytes).toReversed()];
const sum8 = (bytes) => bytes.reduce((total, byte) => total + byte, 0) & 0xff;

/** A counter, a time, two integers and a float. */
function reading(i, isLittle = true) {
  const view = new DataView(new ArrayBuffer(13));
  view.setUint8(0, i);
  view.setUint32(1, 70_000 + 20 * i, isLittle);
  view.setInt16(5, 3000 * Math.sin(i / 9), isLittle);
  view.setUint16(7, 33_000 + 2000 * Math.cos(i / 14), isLittle);
  view.setFloat32(9, 21.5 + Math.sin(i / 30), isLittle);
  return [...new Uint8Array(view.buffer)];
}

describe('workOut', () => {
  it.each(['little', 'big'])(
    'names the framing, the CRC and the %s-endian fields of a stream joined mid-frame',
    (order) => {
      const bytes = streamOf(300, (i) => withModbus([0xa5, 0x5a, ...reading(i, order === 'little')])).subarray(5);
      const { layout, frames, evidence, coverage } = best(bytes);
      expect(layout).toMatchObject({
        framing: { kind: 'fixed', sync: 'a5 5a', length: 17 },
        checksum: { kind: 'crc', crc: 'CRC-16/MODBUS', from: 0, byteOrder: 'little' },
        byteOrder: order,
      });
      expect(shown(layout.messages[0].fields)).toEqual([
        'counter',
        'timestamp',
        'int16_at_7',
        'uint16_at_9',
        'float32_at_11',
      ]);
      expect(frames).toBe(299);
      expect(coverage).toBeGreaterThan(0.99);
      expect(evidence).toContain('299 of 299 frames pass CRC-16/MODBUS, little-endian, taken from offset 0.');
    },
  );

  it('recovers a CRC that is in no catalogue', () => {
    const crc = { width: 16, poly: 0x2f15, init: 0x1234, refin: true, refout: true, xorout: 0 };
    const model = jsCrc.createModel(crc);
    const bytes = streamOf(60, (i) => [0xa5, 0x5a, ...reading(i)].concat(model.array([0xa5, 0x5a, ...reading(i)])));
    expect(best(bytes).layout.checksum).toEqual({ kind: 'crc', crc, from: 0, byteOrder: 'big' });
  });

  it('claims no checksum where the last byte is random, or where every frame is the same', () => {
    const { int } = randomOf(1);
    expect(best(streamOf(20, (i) => [0xaa, 0x55, ...reading(i), int(0, 255)])).layout.checksum).toBeUndefined();
    expect(best(streamOf(500, () => [0xaa, 0x55, 1, 2, 3, 6])).layout.checksum).toBeUndefined();
  });

  it('tells apart types of one length that take turns', () => {
    const bytes = streamOf(300, (i) => {
      const frame = [0x55, 0x51 + (i % 3), ...reading(Math.floor(i / 3) + 1000 * (i % 3)).slice(5)];
      return [...frame, sum8(frame)];
    });
    const { layout } = best(bytes);
    expect(layout).toMatchObject({
      framing: { sync: '55', length: 11 },
      typeField: { offset: 1 },
      checksum: { kind: 'sum8' },
    });
    expect(layout.messages.map(({ id }) => id)).toEqual([0x51, 0x52, 0x53]);
  });

  it('reads a varying number of samples as a batch', () => {
    const { int } = randomOf(2);
    let tick = 0;
    const bytes = streamOf(200, (i) => {
      const samples = times(int(2, 9), () => reading(tick++).slice(5, 9)).flat();
      return withModbus([0xaa, 0x55, samples.length, i, ...samples]);
    });
    const { layout } = best(bytes);
    expect(layout.framing).toEqual({ kind: 'lengthField', sync: 'aa 55', field: { offset: 2, size: 1 }, adjust: 6 });
    expect(layout.messages[0].batch).toMatchObject({ offset: 4, fields: [{ type: 'i16' }, { type: 'u16' }] });
    expect(plottedBy(layout, bytes).size).toBe(200);
  });

  it.each([
    ['nothing', [], { kind: 'fixed', length: 15 }],
    ['a line ending', [13, 10], { kind: 'fixed', length: 17, end: '0d 0a' }],
  ])('finds frames that have a checksum and %s to mark them', (_, end, framing) => {
    const bytes = streamOf(200, (i) => [...withModbus(reading(i)), ...end]).subarray(4);
    expect(best(bytes).layout.framing).toEqual(framing);
  });

  it('finds frames that have only a line ending', () => {
    const bytes = streamOf(200, (i) => [...reading(i), 13, 10]);
    expect(best(bytes).layout.framing).toEqual({ kind: 'fixed', length: 15, end: '0d 0a' });
  });

  it('is not misled by a copy of the sync word in every payload', () => {
    const bytes = streamOf(100, (i) => [0xaa, 0x55, ...withModbus([i, 0xaa, 0x55, ...reading(i)])]).subarray(1);
    expect(best(bytes).layout).toMatchObject({ framing: { sync: 'aa 55', length: 20 }, checksum: { from: 2 } });
  });

  it('does not take a c0 in the header for SLIP', () => {
    const bytes = streamOf(20, (i) => [0xaa, 0xc0, ...reading(i), sum8(reading(i)), 0xab]);
    expect(best(bytes).layout.framing).toMatchObject({ kind: 'fixed', length: 17, end: 'ab' });
  });

  it('finds STX and ETX with escapes', () => {
    const escaped = (frame) => frame.flatMap((byte) => ([2, 3, 0x10].includes(byte) ? [0x10, byte ^ 0x20] : byte));
    const bytes = streamOf(200, (i) => [2, ...escaped(withModbus(reading(i))), 3]);
    const { layout } = best(bytes);
    expect(layout.framing).toEqual({ kind: 'delimiter', start: '02', end: '03', escape: { byte: 0x10, xor: 0x20 } });
    expect(plottedBy(layout, bytes).size).toBe(200);
  });

  it('keeps a status byte out of the sync word, although it changes only late', () => {
    const bytes = streamOf(10_000, (i) => withModbus([0x9c, i < 8000 ? 0x41 : 0x42, ...reading(i)]));
    expect(best(bytes)).toMatchObject({ frames: 10_000, layout: { framing: { sync: '9c' } } });
  });

  it('looks past a long log', () => {
    const log = Buffer.from('I (312) boot: loading a segment\r\n'.repeat(3000));
    const bytes = Uint8Array.from([...log, ...streamOf(100, (i) => withModbus([0xa5, 0x5a, ...reading(i)]))]);
    expect(best(bytes).frames).toBe(100);
  });

  it('gets framing and checksum right in 90% of seeded layouts, and offers only valid layouts', () => {
    const trials = times(40, (i) => tryLayout(300 + i));
    expect(trials.filter(({ isFramed, isChecked }) => isFramed && isChecked).length).toBeGreaterThanOrEqual(36);
    const fields = trials.flatMap((trial) => trial.fields);
    expect(fields.filter(Boolean).length / fields.length).toBeGreaterThan(0.75);
    for (const { candidates, stream } of trials)
      for (const { layout } of candidates)
        expect(plottedBy(binaryLayout.parse(layout), stream.bytes).size).toBeGreaterThan(0);
  });

  it.each(Object.keys(NON_FRAMES))('offers nothing for: %s', (kind) => {
    expect(times(8, (seed) => tryNonFrames(kind, seed).candidates).flat()).toEqual([]);
  });

  it.each([
    [/too little/, new Uint8Array(5)],
    [/are text/, Buffer.from('12.5,13.1\n'.repeat(50))],
    [/like noise/, Uint8Array.from(randomOf(3).bytes(5000))],
    [/never change/, new Uint8Array(5000)],
  ])('says why it found nothing: %s', (remark, bytes) => {
    expect(workOut(bytes)).toEqual({ candidates: [], remark: expect.stringMatching(remark) });
  });
});
