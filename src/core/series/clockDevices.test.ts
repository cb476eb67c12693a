// What firmware prints and how it arrives, in every pairing, through the path that live and stored records share.
import { describe, expect, test } from 'vitest';
import { decodeReads, range, seeded, worst } from './testing/decodeReads';

const two = (number) => String(Math.floor(number)).padStart(2, '0');
const START_S = 100;
const BANNER = 'ets Jul 29 2019 12:21:46\nrst:0x1 (POWERON_RESET),boot:0x13\nPump v1.2 ready\n';

/** Each prints its `i`th reading, `s` seconds after the connection. `isExact`: its clock is faultless. */
const DEVICES = {
  'millis()': { isExact: true, line: (s, i) => `${i ? '' : BANNER}ms:${Math.round(s * 1000) + 900},v:${i}` },
  'a header': { isExact: true, line: (s, i) => `${i ? '' : 'Time (s),v\n'}${s.toFixed(3)},${i}` },
  Teleplot: { isExact: true, line: (s, i) => `>millis:${Math.round(s * 1000)}\n>v:${i}` },
  'ESP-IDF': {
    isExact: true,
    line: (s, i) => `I (${Math.round(s * 1000) + 310}) wifi: beacon\nI (${Math.round(s * 1000) + 312}) app: v=${i}`,
  },
  'unlabelled columns': { line: (s, i) => `${Math.round(s * 1000)},${i}` },
  'early reboots': { line: (s, i) => `ms:${Math.round((s < 6 ? s % 2 : s - 6) * 1000)},v:${i}` },
  'an RTC that is set': { line: (s, i) => `timestamp:${(s + (i < 25 ? 946_684_800 : 1.8e9)).toFixed(2)},v:${i}` },
  'an RTC that is put on a minute': {
    line: (s, i) => `timestamp:${(s + 1.8e9 + (i < 25 ? 0 : 60)).toFixed(2)},v:${i}`,
  },
  hhmmss: { mostS: 45, line: (s, i) => `time:12${two(s / 60)}${two(s % 60)},v:${i}` },
  'a countdown': { line: (s, i) => `time:${(9000 - s).toFixed(2)},v:${i}` },
  'a clock a tenth fast': { mostS: 9, line: (s, i) => `ms:${Math.round(s * 1100)},v:${i}` },
  'a clock a fifth slow': { mostS: 7, line: (s, i) => `ms:${Math.round(s * 800)},v:${i}` },
};

/** When what was printed at `s` arrives. */
const ARRIVALS = {
  'at once': (s) => s,
  'in bursts': (s) => Math.ceil(s),
  'with jitter': (s, random) => s + random() / 20,
  'with one delay': (s) => (s >= 100 && s < 101.8 ? 101.8 : s),
  'with a stall': (s) => (s >= 100 && s < 130 ? 130 : s),
  'after a backlog': (s) => Math.max(s, 25),
};

async function decode(reads, options?) {
  const { channels, arrivals } = await decodeReads(reads, options);
  const values = channels.map((channel) => `${channel.slug} ${channel.values.join()}`);
  return { arrivals, times: channels.at(-1).times, values };
}

function readsOf(line, printedS, arrivalsS) {
  const reads = [['\n', arrivalsS[0]]];
  for (const [i, s] of printedS.entries())
    if (reads.at(-1)[1] === arrivalsS[i]) reads.at(-1)[0] += `${line(s, i)}\n`;
    else reads.push([`${line(s, i)}\n`, arrivalsS[i]]);
  return reads;
}

describe.each(Object.entries(DEVICES))('%s', (_, { line, isExact, mostS = 2.5 }) => {
  test.each(Object.entries(ARRIVALS))('%s', async (pattern, arrive) => {
    for (const stepS of [0.4, 1, 5]) {
      const random = seeded(stepS * 1000 + pattern.length);
      const printedS = range(300 / stepS, (i) => i * stepS);
      const arrivalsS = printedS.map((s) => START_S + arrive(s, random));
      const reads = readsOf(line, printedS, arrivalsS);
      const { times, values, arrivals } = await decode(reads);
      const about = `every ${stepS} s`;
      expect(values, about).toEqual((await decode(reads, { clock: { kind: 'arrival' } })).values);
      expect(times, about).toHaveLength(printedS.length);
      // Where a clock jumps or strays, nothing shows how old the lines of a backlog are.
      const doubtS = !isExact && /stall|backlog/.test(pattern) ? 30 : 0;
      const late = [...printedS.keys()].filter((i) => printedS[i] > 140);
      expect.soft(worst(late.map((i) => times[i] - arrivalsS[i])), about).toBeLessThan(mostS + doubtS);
      // What is sent just after a read is drawn just after that read's last sample.
      const lasts = [...printedS.keys()].filter((i) => !(arrivalsS[i + 1] < arrivalsS[i] + 0.01));
      const marksS = lasts.map((i) => arrivals.toSample(arrivalsS[i] + 1e-6) - times[i]);
      expect.soft(worst(marksS), about).toBeLessThan(0.01);
      if (isExact && (stepS < 0.5 || pattern !== 'with a stall'))
        expect.soft(worst(times.map((timeS, i) => timeS - times[0] - printedS[i])), about).toBeLessThan(1e-6);
    }
  });
});

test('ten flash cycles stay with the present, also when the unit of a count changes', async () => {
  const reads = range(10, (cycle) => [
    [undefined, cycle * 20],
    ['\n', cycle * 20],
    ...range(150, (i) => [`t:${(i + 1) * (cycle % 2 ? 100_000 : 100)},v:${i}\n`, cycle * 20 + i / 10]),
  ]).flat();
  const { times } = await decode(reads);
  expect(worst(times.map((timeS, i) => timeS - Math.floor(i / 150) * 20 - (i % 150) / 10))).toBeLessThan(1e-5);
});

test('old lines left in a buffer do not put the rest ahead', async () => {
  const old = range(20, (i) => `ms:${1000 + i * 1000},v:0\n`).join('');
  const { times } = await decode([
    [`\n${old}`, 100],
    ...range(30, (i) => [`ms:${60_000 + i * 1000},v:1\n`, 100.5 + i]),
  ]);
  expect(worst(times.slice(20).map((timeS, i) => timeS - 100.5 - i))).toBeLessThan(1e-5);
  expect(times[19] - times[0]).toBeCloseTo(19);
});

test('marks stay with the samples when a clock is dropped late', async () => {
  const reads = range(600, (i) => [`\nms:${i < 300 ? i * 100 : 30_000 + (i - 300) * 1000},v:${i}\n`, i / 10]);
  const { times, arrivals } = await decode(reads);
  expect(worst(times.map((timeS, i) => arrivals.toSample(i / 10) - timeS))).toBeLessThan(1e-5);
});

test.each([{ kind: 'auto' }, { kind: 'column', column: 'ms' }])(
  "marks follow a script's $kind clock",
  async (clock) => {
    const decoder = { kind: 'script', code: `const parse = (line) => line ? { ms: +line, v: 1 } : undefined` };
    const reads = range(50, (i) => [`\n${i * 1000}\n`, 10 + i / 100 + Math.floor(i / 25) / 10]);
    const { times, arrivals } = await decode(reads, { decoder, clock });
    expect(times[49] - times[0]).toBeCloseTo(49);
    expect(worst(reads.map(([, atS], i) => arrivals.toSample(atS) - times[i]))).toBeLessThan(1e-5);
  },
);

test('channels with the longest names are placed again too', async () => {
  const [scope, name] = ['s'.repeat(47), 'n'.repeat(47)];
  const line = (i) => `{"ms":${i * 10},"${scope}":{"${name}":{"a":1,"b":${i}}}}\n`;
  const reads = [[`\n${range(50, line).join('')}`, 1]];
  const { times, values } = await decode(reads);
  expect(values).toEqual((await decode(reads, { clock: { kind: 'arrival' } })).values);
  expect(times[49] - times[0]).toBeCloseTo(0.49);
});

test('earlier marks stay where they are when a clock is found late, and runs ahead', async () => {
  const before = range(30, (i) => [`\nms:0,v:${i}\n`, i]);
  const dump = range(100, (i) => `ms:${100_000 + i * 1000},v:${i}\n`).join('');
  const { times, arrivals } = await decode([...before, [dump, 30]]);
  expect(times.at(-1)).toBeGreaterThan(100);
  expect(worst(before.map(([, atS], i) => arrivals.toSample(atS) - times[i]))).toBeLessThan(1e-5);
});

test('two devices show one event at one time after hours, though one is fast and one slow', async () => {
  const timeOfLast = async (rate) =>
    (await decode(range(3600, (i) => [`\nms:${Math.round(i * 3000 * rate)},v:${i}\n`, i * 3]))).times.at(-1);
  expect(Math.abs((await timeOfLast(1.004)) - (await timeOfLast(0.9998)))).toBeLessThan(0.05);
});

test('naps of a second are not taken for a slow oscillator', async () => {
  const { times } = await decode(range(3000, (i) => [`\nms:${i * 100},v:${i}\n`, i / 10 + Math.floor(i / 100)]));
  const stepsMs = times.slice(1).map((timeS, i) => Math.round((timeS - times[i]) * 1000));
  expect(new Set(stepsMs.filter((stepMs) => stepMs < 1000))).toEqual(new Set([100]));
});
