import { lines } from './common.mjs';

const row = (temp, pump, flow) => `temp:${temp},pump:${pump},flow:${flow}`;
const plant = ({ print }) => print(lines(20, () => row(40, 1, 30)));

/** Prints each row in turn, and says whether an alarm is then on. */
async function alarmsAfter({ print, run }, ...rows) {
  const states = [];
  for (const each of rows) {
    await print(lines(3, () => each));
    states.push((await run('alarm.list', {})).some(({ state }) => state === 'unacknowledged'));
  }
  return states.join();
}

export const ALARMS = {
  async 'limit-with-deadband'(bench) {
    await plant(bench);
    const limit = bench.random.int(60, 90);
    return {
      ask: `Alarm when the temperature goes above ${limit}. It must not clear until it is back under ${limit - 5}.`,
      check: async () =>
        (await alarmsAfter(bench, ...[-1, 1, -4, -6].map((above) => row(limit + above, 1, 30)))) ===
        'false,true,true,false',
      solve: () => bench.run('alarm.add', { kind: 'high', name: 'Hot', channel: 'dev.temp', limit, deadband: 5 }),
    };
  },
  async 'dry-running'(bench) {
    await plant(bench);
    const least = bench.random.int(5, 15);
    return {
      ask: `Warn me at once if the pump is on but the flow is under ${least}.`,
      check: async () =>
        (await alarmsAfter(bench, row(40, 1, least + 1), row(40, 0, 0), row(40, 1, least - 1))) === 'false,false,true',
      solve: () =>
        bench.run('alarm.add', { kind: 'expression', name: 'Dry', expression: `dev.pump == 1 && dev.flow < ${least}` }),
    };
  },
  async silence(bench) {
    await plant(bench);
    const minutes = bench.random.int(2, 9);
    return {
      ask: `I need a critical alarm if the board goes quiet for ${minutes} minutes.`,
      check: async () =>
        Object.values((await bench.run('project.get', {})).alarms).some(
          ({ kind, afterS, priority }) => kind === 'stale' && afterS === 60 * minutes && priority === 'critical',
        ),
      solve: () =>
        bench.run('alarm.add', {
          kind: 'stale',
          name: 'Quiet',
          channel: 'dev.temp',
          afterS: 60 * minutes,
          priority: 'critical',
        }),
    };
  },
};
