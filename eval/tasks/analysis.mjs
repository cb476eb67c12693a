import { lines, question } from './common.mjs';

const { sin, exp, PI, sqrt } = Math;

/** Prints functions of time at 1 kHz, with the device's clock. */
const record = ({ print }, seconds, signals) =>
  print(
    lines(
      seconds * 1000,
      (i) =>
        `ms:${i},${Object.entries(signals)
          .map(([name, at]) => `${name}:${at(i / 1000).toFixed(4)}`)
          .join()}`,
    ),
  );

const noiseOf =
  ({ random }, size) =>
  () =>
    size * (random.next() - 0.5);

export const ANALYSIS = {
  async 'second-tone'(bench) {
    const [main, second] = [bench.random.int(20, 40), bench.random.int(130, 380)];
    const noise = noiseOf(bench, 0.1);
    await record(bench, 4, { vib: (t) => sin(2 * PI * main * t) + 0.15 * sin(2 * PI * second * t) + noise() });
    return question('Besides the shaft frequency there is a weaker tone in the vibration. At how many Hz?', second, 1);
  },
  async ripple(bench) {
    const amplitude = bench.random.int(20, 90) / 1000;
    await record(bench, 2, { supply: (t) => 12 + amplitude * sin(2 * PI * 100 * t) });
    const rmsMv = (1000 * amplitude) / Math.SQRT2;
    return question('The supply is in volts. What is the RMS of its ripple, in mV?', rmsMv, 0.02 * rmsMv);
  },
  async overshoot(bench) {
    const damping = bench.random.int(25, 60) / 100;
    const root = sqrt(1 - damping ** 2);
    const response = (t) => (t < 0 ? 0 : 1 - (exp(-10 * damping * t) / root) * sin(10 * root * t + Math.acos(damping)));
    await record(bench, 4, { setpoint: (t) => (t < 0.5 ? 20 : 60), speed: (t) => 20 + 40 * response(t - 0.5) });
    return question('By what percentage does the speed overshoot?', 100 * exp((-PI * damping) / root), 0.7);
  },
  async 'time-constant'(bench) {
    const tauS = bench.random.int(30, 90) / 100;
    const noise = noiseOf(bench, 0.02);
    await record(bench, 3, { cap: (t) => 0.4 + 4 * exp(-t / tauS) + noise() });
    return question("What is the capacitor's time constant, in ms?", 1000 * tauS, 20 * tauS);
  },
  async delay(bench) {
    const delayMs = bench.random.int(12, 80);
    const source = Array.from({ length: 3100 }, noiseOf(bench, 2));
    const at = (t, lateMs) => source[Math.round(t * 1000) + 100 - lateMs];
    await record(bench, 3, { near: (t) => at(t, 0), far: (t) => 0.4 * at(t, delayMs) });
    return question('How many ms later does far hear the noise than near?', delayMs, 1);
  },
};
