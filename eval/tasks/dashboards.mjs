import { change, channelWith, lines, widgetsOf } from './common.mjs';

async function motor({ print, random }) {
  const rows = Array.from({ length: 300 }, (_, i) => ({
    rpm: Math.round(1500 + 400 * Math.sin(i / 40) + 200 * random.next()),
    volts: Number((12 + random.next()).toFixed(2)),
    amps: Number((2 + random.next()).toFixed(2)),
  }));
  await print(lines(300, (i) => `ms:${i * 10},rpm:${rows[i].rpm},volts:${rows[i].volts},amps:${rows[i].amps}`));
  return rows;
}

const roughness = (values) => values.slice(1).reduce((sum, value, i) => sum + Math.abs(value - values[i]), 0);

export const DASHBOARDS = {
  async gauge(bench) {
    await motor(bench);
    const max = bench.random.int(5, 12) * 500;
    return {
      ask: `Add a gauge for the speed, from 0 to ${max}.`,
      check: async () =>
        (await widgetsOf(bench, 'gauge')).some(
          (each) => each.channel === 'dev.rpm' && each.min === 0 && each.max === max,
        ),
      solve: () => bench.run('widget.add', { kind: 'gauge', channel: 'dev.rpm', min: 0, max }),
    };
  },
  async 'smoothed-trace'(bench) {
    const raw = (await motor(bench)).map(({ rpm }) => rpm);
    const isSmoothed = async (id) => {
      const v = (await bench.run('channel.read', { id })).v.filter((value) => value !== null).slice(-200);
      return (
        v.length === 200 &&
        v.every((value) => value > 1000 && value < 2200) &&
        roughness(v) < roughness(raw.slice(-200)) / 2
      );
    };
    return {
      ask: 'The speed is noisy. Show a smoothed copy in the same plot as the raw one.',
      async check() {
        const plots = (await widgetsOf(bench, 'plot')).filter(({ channels }) => channels.includes('dev.rpm'));
        return (await Promise.all(plots.flatMap(({ channels }) => channels.map(isSmoothed)))).includes(true);
      },
      solve: () => bench.run('channel.smooth', { id: 'dev.rpm', samples: 10 }),
    };
  },
  async 'power-tab'(bench) {
    const watts = (await motor(bench)).map(({ volts, amps }) => volts * amps);
    return {
      ask: 'Make a new tab called Power, with the electrical power in watts as a big number and as a plot.',
      async check() {
        const power = await channelWith(bench, watts);
        const { workspaces } = await bench.run('project.get', {});
        const shown = (await widgetsOf(bench, 'value', 'plot')).filter(
          ({ workspace, channel, channels = [channel] }) =>
            workspaces[workspace].name === 'Power' && channels.includes(power?.id),
        );
        return power?.unit === 'W' && new Set(shown.map(({ kind }) => kind)).size === 2;
      },
      solve: () =>
        change(
          bench.run,
          [
            'channel.compute',
            { id: 'dev.p', unit: 'W', definition: { kind: 'expression', expression: 'dev.volts * dev.amps' } },
          ],
          ['workspace.add', { id: 'power', name: 'Power' }],
          ['widget.add', { kind: 'value', channel: 'dev.p', workspace: 'power' }],
          ['widget.add', { kind: 'plot', channels: ['dev.p'], workspace: 'power' }],
        ),
    };
  },
  async 'xy-and-spectrum'(bench) {
    await motor(bench);
    const [y, noun] = bench.random.pick([
      ['dev.amps', 'current'],
      ['dev.volts', 'voltage'],
    ]);
    return {
      ask: `I want to see the ${noun} against the speed, and which frequencies are in the ${noun}, both live.`,
      check: async () =>
        (await widgetsOf(bench, 'xy')).some(({ xChannel, yChannel }) => xChannel === 'dev.rpm' && yChannel === y) &&
        (await widgetsOf(bench, 'spectrum', 'waterfall')).some(({ channel, channels = [channel] }) =>
          channels.includes(y),
        ),
      solve: () =>
        change(
          bench.run,
          ['widget.add', { kind: 'xy', xChannel: 'dev.rpm', yChannel: y }],
          ['widget.add', { kind: 'spectrum', channels: [y] }],
        ),
    };
  },
};
