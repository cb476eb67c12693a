// Devices drawn by chance, whose true times are known. A failure names the seed.
import { expect, test } from 'vitest';
import { decodeReads, range, seeded, worst } from './testing/decodeReads';

const SEEDS = range(Number(process.env.SEEDS ?? 8), (i) => i + 1);
const START_S = 100;

/** Each is a line with a reading of the clock, how many of those make a second, and where they wrap. */
const FORMS = [
  [(ticks, v) => `ms:${ticks},v:${v}`, 1e3, 2 ** 32],
  [(ticks, v) => `millis=${ticks} v=${v}`, 1e3, 2 ** 16],
  [(ticks, v) => `{"t_us":${ticks},"v":${v}}`, 1e6, 2 ** 32],
  [(ticks, v) => `>micros:${ticks}\n>v:${v}`, 1e6, 2 ** 30],
  [(ticks, v) => `I (${ticks}) app: v=${v}${v % 7 ? '' : '\nheap:4000'}`, 1e3, 2 ** 32],
];

/** A device with a faultless clock, on a link that delivers within `delayS`. */
function draw(seed, { count = 1500, stepsS = [0.01, 0.1, 0.3, 2], forms = FORMS } = {}) {
  const random = seeded(seed);
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [form, perSecond, top] = pick(forms);
  const [stepS, burstS, unevenness] = [pick(stepsS), pick([0.001, 0.016, 0.1]), pick([0, 0, 0.95])];
  let s = 0;
  const printedS = range(count, () => (s += Math.ceil(stepS * (1 + unevenness * (2 * random() - 1)) * 1000) / 1000));
  const at = Math.floor(count * (0.4 + random() / 5));
  const life = {
    random,
    pick,
    stepS,
    printedS,
    /** The line at which something may happen. */
    at,
    delayS: burstS + 0.001,
    /** The clock wraps a quarter of the way through. */
    uptimeS: top / perSecond - ((Math.round(s * 250) / 1000) % (top / perSecond)),
    ticksAt: (ownS) => Math.round(ownS * perSecond) % top,
    ticks: (i) => life.ticksAt(life.uptimeS + printedS[i]),
    arrive: (atS) => atS,
    async play(options?) {
      const reads = [['\n', START_S]];
      for (const [i, atS] of printedS.entries()) {
        const arrivalS = START_S + Math.ceil(life.arrive(atS) / burstS) * burstS;
        if (life.reconnectsAt === i) reads.push([undefined, reads.at(-1)[1]], ['\n', arrivalS]);
        if (reads.at(-1)[1] !== arrivalS) reads.push(['', arrivalS]);
        reads.at(-1)[0] += `${form(life.ticks(i), i)}\n`;
      }
      const result = await decodeReads(reads, options);
      const { times, values } = result.channels.find(({ slug }) => slug.endsWith('v'));
      expect(values).toEqual(range(count, Number));
      return { ...result, times, errorsS: times.map((timeS, i) => timeS - START_S - printedS[i]) };
    },
  };
  return life;
}

/** The very first reading may have been doubted, and placed by arrival. */
const spread = (errorsS) => worst(errorsS.slice(1).map((errorS) => errorS - errorsS[1]));
const forSeeds = (name, check, seeds = SEEDS) => test.each(seeds)(`${name} (seed %i)`, check);
const postpone = ({ printedS, at }, byS) => printedS.forEach((s, i) => (printedS[i] = i < at ? s : s + byS));
const WIDE_FORMS = FORMS.filter(([, , top]) => top > 2 ** 16);

forSeeds('a wrap changes no interval, and is no reboot', async (seed) => {
  const life = draw(seed);
  const { errorsS, rebootsS } = await life.play();
  expect(spread(errorsS)).toBeLessThan(1e-5);
  expect(worst(errorsS)).toBeLessThan(life.delayS);
  expect(rebootsS).toEqual([]);
});

forSeeds('one damaged reading shifts nothing for good, and is no reboot', async (seed) => {
  const life = draw(seed);
  const { ticks, at, pick, printedS } = life;
  const damage = pick([
    (right) => Math.floor(right / 10),
    (right) => `${right}${right}`,
    (right) => right + life.ticksAt(1),
    (right) => Math.abs(right - life.ticksAt(1)),
  ]);
  life.ticks = (i) => (i === at ? damage(ticks(i)) : ticks(i));
  const { errorsS, rebootsS } = await life.play();
  expect(spread(errorsS.filter((_, i) => i < at || printedS[i] > printedS[at] + 1.001))).toBeLessThan(1e-5);
  expect(worst(errorsS)).toBeLessThan(1.001 + life.delayS);
  expect(rebootsS).toEqual([]);
});

forSeeds('after a reboot or a new connection, time goes on from the present', async (seed) => {
  const life = draw(seed, { forms: WIDE_FORMS });
  const { ticks, at, pick, printedS } = life;
  // The last line before it came after a long silence.
  postpone({ printedS, at: at - 1 }, pick([0, 60]));
  postpone(life, pick([0.3, 3, 600]));
  life.uptimeS = 40;
  life.reconnectsAt = pick([at, undefined]);
  life.ticks = (i) => (i < at ? ticks(i) : life.ticksAt(0.2 + printedS[i] - printedS[at]));
  const { errorsS, rebootsS, times } = await life.play();
  expect(Math.max(spread(errorsS.slice(0, at)), spread(errorsS.slice(at)))).toBeLessThan(1e-5);
  expect(worst(errorsS)).toBeLessThan(2 * life.delayS);
  expect(rebootsS).toEqual(life.reconnectsAt ? [] : [times[at]]);
});

forSeeds('a clock that stands still in sleep is back in the present at once', async (seed) => {
  const life = draw(seed);
  const { at, printedS } = life;
  const readings = printedS.map((_, i) => life.ticks(i));
  life.ticks = (i) => readings[i];
  postpone(life, life.pick([8, 60, 3600]));
  const { errorsS } = await life.play();
  const awake = errorsS.filter((_, i) => i < at || printedS[i] > printedS[at] + 1);
  expect(worst(awake)).toBeLessThan(2 * life.delayS);
});

forSeeds('lines that a link held back keep their times, however slowly it catches up', async (seed) => {
  const life = draw(seed, { stepsS: [0.05, 0.1, 0.2] });
  const [fromS, stallS, speed] = [life.printedS[life.at], life.pick([1, 8, 20]), life.pick([3, 1000])];
  life.arrive = (s) => (s < fromS ? s : Math.max(s, fromS + stallS + (s - fromS) / speed));
  expect(spread((await life.play()).errorsS)).toBeLessThan(1e-5);
});

forSeeds(
  'an oscillator that wanders for 12 hours stays with the present, also as a stopwatch',
  async (seed) => {
    const life = draw(seed, { count: 21_600, stepsS: [2] });
    const [drift, lapS] = [life.pick([5e-5, -5e-5, 5e-3, -5e-3, 0.02]), seed % 2 ? Infinity : 30];
    // It is a fifth worse in the warmth of the day.
    const ownS = (s) => s + drift * (s + 1400 * Math.sin(s / 7000));
    life.ticks = (i) => life.ticksAt(ownS(life.printedS[i]) % lapS);
    const { errorsS } = await life.play();
    expect(worst(errorsS)).toBeLessThan(2);
    expect(worst(errorsS.slice(-5000))).toBeLessThan(lapS < Infinity ? 1 : 0.6);
  },
  SEEDS.slice(0, SEEDS.length / 4),
);

forSeeds('a duration or a setting with the name of a clock leaves samples where they arrived', async (seed) => {
  const life = draw(seed, { count: 3000, stepsS: [0.02, 0.1, 1] });
  const { random, at } = life;
  let level = 1500;
  const reading = [
    () => 20 + Math.floor(random() * 30),
    () => (level += Math.round(random() * 4 - 2)),
    // A knob that is turned long after the start, and a servo's sweep.
    (i) => 1500 + Math.min(50, Math.max(0, i - at)),
    (i) => 1000 + Math.abs((i % 1000) - 500),
  ][seed % 4];
  life.ticks = reading;
  expect(worst((await life.play()).errorsS)).toBeLessThan(life.delayS);
});

forSeeds("a script's rows and marks are placed alike, whether it answers each read or many", async (seed) => {
  const life = draw(seed, { count: 300, forms: FORMS.slice(0, 1) });
  const code = `const parse = (line) => line ? { ms: +line.split(/[:,]/)[1], v: +line.split(':')[2] } : undefined`;
  const clock = seed % 2 ? { kind: 'auto' } : { kind: 'column', column: 'ms' };
  life.arrive = (s) => s / 2 + Math.max(0, s / 2 - 1);
  const options = { decoder: { kind: 'script', code }, clock };
  const [live, again] = [await life.play({ ...options, isLive: true }), await life.play(options)];
  const marksS = ({ arrivals }) => life.printedS.map((s) => arrivals.toSample(START_S + s));
  expect(worst(again.times.map((timeS, i) => timeS - live.times[i]))).toBeLessThan(1e-5);
  const liveMarksS = marksS(live);
  expect(worst(marksS(again).map((timeS, i) => timeS - liveMarksS[i]))).toBeLessThan(0.01);
});
