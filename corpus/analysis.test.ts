import { expect, test } from 'vitest';
import { signalOf } from '../src/core/analysis/data';
import { run } from '../src/core/analysis/testing/operations';
import { decodeFile } from '../src/core/files/testing/decodeFile';
import { readCorpus } from './files';

function signalIn(file, name) {
  const { times, values } = decodeFile(file, readCorpus('devices', file)).channels.find(
    (channel) => channel.name === name,
  );
  return signalOf(Float64Array.from(times), Float64Array.from(values));
}

test("the scope's first channel is 1,000 Hz on a step of 5 µs, by every way of asking", () => {
  const signal = signalIn('scope-csv/DS2072A-1.csv', 'CH1');
  const found = [
    run('frequency', signal).frequency,
    run('pulses', signal).frequency,
    run('fitSine', signal).frequency,
    run('spectrum', signal).peakFrequency,
  ];
  for (const hz of found) expect(Math.abs(hz - 1000)).toBeLessThan(10);
  expect(run('samplingQuality', signal)).toMatchObject({ medianStep: expect.closeTo(5e-6, 12), repeats: 0, gaps: 0 });
});

test('a wild first sample does not hide the pulses of a 2 MHz clock', () => {
  const signal = signalIn('scope-csv/DS1052E.csv', 'Voltage 2');
  expect(run('pulses', signal).high).toBeLessThan(6);
  for (const name of ['pulses', 'fitSine']) expect(run(name, signal).frequency / 2e6, name).toBeCloseTo(1, 1);
});

test('the IMU runs at 398 Hz, with 113 repeated times and 89 steps over 4 ms', () => {
  const signal = signalIn('imu-csv/short_walk.first9000.csv', 'Gyroscope X');
  for (const params of [{}, { gap: 0.004 }])
    expect(run('samplingQuality', signal, params)).toMatchObject({
      medianRate: expect.closeTo(398, 0),
      repeats: 113,
      gaps: 89,
    });
  expect(run('welch', signal).notes).toMatch(/Resampled to 398\S* Hz along straight lines, with 89 gaps bridged/);
});
