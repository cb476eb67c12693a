import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFile } from '../files/testing/decodeFile';
import { writeCsv } from './csv';
import { channelOf, fileOf, tableOf } from './testing/tables';

const awkward = (...more) => fc.constantFrom(...`=+-@'",; \t(x)[1.é°`.split(''), 'NaN', 'true', 'Time', '12', ...more);
const label = (minLength) =>
  fc.string({ unit: awkward(), minLength, maxLength: 5 }).filter((text) => text === text.trim());
const text = fc.string({ unit: awkward('\n', '\r\n'), minLength: 1, maxLength: 5 });
const number = fc.oneof(
  fc.double({ noDefaultInfinity: true }),
  fc.integer({ min: -5000, max: 5000 }).map((n) => n / 100),
);

const channel = fc.record({
  name: label(1),
  unit: label(0).filter((unit) => !/[()]/.test(unit)),
  texts: fc.option(fc.uniqueArray(text, { minLength: 1, maxLength: 4 }), { nil: undefined, freq: 2 }),
  samples: fc.array(fc.tuple(fc.nat(3), number), { minLength: 1, maxLength: 12 }),
});

test('any channels come back from CSV with the same names, units, times and values', async () => {
  const table = fc.record({
    channels: fc.uniqueArray(channel, { minLength: 1, maxLength: 4, selector: ({ name }) => name }),
    startS: fc.constantFrom(0, -1e-7, 86_400.5, 12.3456789),
    withDates: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(table, async ({ channels: given, startS, withDates }) => {
      const channels = given.map(({ name, unit, texts, samples }, id) => {
        let steps = 0;
        const times = samples.map(([step]) => startS + (steps += step) / 8);
        const values = samples.map(([step, value]) => (texts ? step % texts.length : value));
        return channelOf(`a.${id}`, times, values, { name, unit, texts });
      });
      const file = await fileOf(writeCsv(tableOf(channels, { origin: { ms: 1e12, hasZone: true }, withDates })));
      const found = decodeFile('a.csv', new Uint8Array(file)).channels;
      expect(found.map(({ name, unit, times, values }) => ({ name, unit, times, values }))).toEqual(
        channels.map(({ name, unit, texts, samples: { times, values } }) => ({
          name,
          unit,
          times,
          values: values.map((value) => (texts ? texts[value] : Number.isNaN(value) ? null : value)),
        })),
      );
    }),
    { seed: 3, numRuns: 300 },
  );
});
