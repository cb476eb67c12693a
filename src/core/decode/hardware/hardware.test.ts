import { describe, expect, it } from 'vitest';
import { joinBytes } from '../../bytes';
import { bytesOf } from '../../text';
import { byName, decodeAll, startDecoder } from '../testing/decodeAll';
import { audioRecord } from './audioBlocks';
import { descriptorRecord, reportRecord } from './hidReports';
import { recordOf } from './records';

const HID = { decoder: { kind: 'hid' } };
const stream = (items, ...reports) =>
  joinBytes([
    descriptorRecord([{ reportId: 0, items }]),
    ...reports.map((data) => reportRecord(0, Uint8Array.from(data))),
  ]);
const read = (items, ...reports) => byName(decodeAll(stream(items, ...reports), [], HID));
const X = { usages: [0x1_0030], reportSize: 8, reportCount: 1, logicalMaximum: 255 };

describe('HID reports', () => {
  it('are read from the lowest bit on, across bytes and past padding', () => {
    const items = [
      { isRange: true, usageMinimum: 0x9_0001, usageMaximum: 0x9_0002, reportSize: 1, reportCount: 2 },
      { isConstant: true, reportSize: 2, reportCount: 1 },
      { usages: [0x1_0030, 0x1_0031], reportSize: 12, reportCount: 2, logicalMinimum: -2048, logicalMaximum: 2047 },
      { usages: [0xff00_0001], reportSize: 32, reportCount: 1, logicalMaximum: -1 },
    ];
    expect(read(items, [0xe2, 0xff, 0x23, 0xf1, 0xff, 0xff, 0xff, 0x0f])).toEqual({
      'Button 1': [0],
      'Button 2': [1],
      X: [-2],
      Y: [0x123],
      'Value 1': [2 ** 32 - 1],
    });
  });

  it('give a hat switch in degrees, and a gap while it is let go', () => {
    const hat = { ...X, usages: [0x1_0039], logicalMaximum: 7, physicalMaximum: 315, hasNull: true };
    const degrees = { unitSystem: 'english-rotation', unitFactorLengthExponent: 1 };
    expect(read([{ ...hat, ...degrees }], [2], [8], [7])).toEqual({ 'Hat switch [°]': [90, null, 315] });
  });

  it("give a UPS's voltage in volts, which HID writes as 0xF0D121 with exponent 7", () => {
    const volts = {
      unitSystem: 'si-linear',
      unitFactorLengthExponent: 2,
      unitFactorMassExponent: 1,
      unitFactorTimeExponent: -3,
      unitFactorCurrentExponent: -1,
    };
    const item = { usages: [0x84_0030], isConstant: true, reportSize: 16, reportCount: 1, unitExponent: 5, ...volts };
    expect(read([item], [0x50, 0x05])).toEqual({ 'Voltage [V]': [13.6] });
  });

  it('take a maximum of -1 for the 255 that was meant', () => {
    expect(read([{ ...X, logicalMaximum: -1, hasNull: true }], [200])).toEqual({ X: [200] });
  });

  it('leave a gap where a report is short, and keep repeated usages apart', () => {
    expect(read([{ ...X, reportCount: 2 }], [1, 2], [3])).toEqual({ X: [1, 3], 'X #2': [2, null] });
  });

  it('decode the same wherever the reads end', () => {
    const bytes = stream([X], [0xf5], [0x52], [10]);
    for (let split = 1; split < bytes.length; split++)
      expect(byName(decodeAll(bytes, [split], HID))).toEqual({ X: [0xf5, 0x52, 10] });
  });

  it("follow a new firmware's descriptor, and are not read by an old one once a descriptor is damaged", () => {
    const damaged = recordOf('descriptor', bytesOf('[null]'));
    const parts = [stream([X], [255]), stream([{ ...X, logicalMinimum: -128 }], [255]), damaged, reportRecord(0, [1])];
    const result = decodeAll(joinBytes(parts), [], HID);
    expect(byName(result)).toEqual({ X: [255, -1] });
    expect(result.counts.rejected).toBe(2);
  });

  it('have no parts where only a scrap of one came', () => {
    expect(startDecoder(HID).decoder.explain(reportRecord(0, [1]).subarray(0, 3), 0)).toEqual([]);
  });

  it('are not read from before their start, where a descriptor has a negative count', () => {
    expect(read([{ ...X, reportCount: -1 }, X], [1])).not.toHaveProperty('X');
  });

  it('stop at the limit of channels, however many a descriptor claims', () => {
    const { notices, channels } = decodeAll(stream([{ reportSize: 1, reportCount: 2 ** 40 }], [0]), [], HID);
    expect(channels).toHaveLength(1024);
    expect(notices).toEqual([expect.stringContaining('further fields are not plotted')]);
  });
});

describe('microphone blocks', () => {
  const block = (first, ...samples) =>
    audioRecord({ rateHz: 8000, channelCount: 2, first, samples: Float32Array.from(samples) });

  it('are timed by their count, however late they arrive and when it passes 32 bits', () => {
    const run = startDecoder({ decoder: { kind: 'audio' } });
    run.push(block(2 ** 32 - 2, 0.5, -0.5, 0.25, -0.25), 10);
    run.push(block(2 ** 32, 1, Infinity), 13);
    const result = run.result();
    expect(byName(result)).toEqual({ Left: [0.5, 0.25, 1], Right: [-0.5, -0.25, null] });
    expect(result.channels[0].times.map((timeS) => Math.round((timeS - 10) * 8000e3))).toEqual([-2000, -1000, 0]);
  });

  it('are rejected with half a stereo sample', () => {
    expect(decodeAll(block(0, 1, 2, 3), [], { decoder: { kind: 'audio' } }).counts).toMatchObject({
      plotted: 0,
      rejected: 1,
    });
  });
});
