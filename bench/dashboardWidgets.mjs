// The stream and the widgets of the dashboard benches.
const WIDGETS = 30;
const GRID = { columns: 6, w: 2, rows: 12 };
const SPECIAL = ['flag', 'state', 'lat', 'lon'];

export const channelNames = (count) => [
  ...SPECIAL,
  ...Array.from({ length: count - SPECIAL.length }, (_, i) => `c${i}`),
];

/** Slow waves with a faster tone and some noise on each, a state, and a place that goes round a block. */
export function lineOf(names, timeS, flag) {
  const wave = (hz, phase = 0) => Math.sin(2 * Math.PI * hz * timeS + phase);
  const values = [
    flag,
    Math.floor(timeS / 0.7) % 4,
    (48 + wave(0.02) / 500).toFixed(6),
    (11 + wave(0.02, 1.5) / 300).toFixed(6),
  ];
  for (let c = 0; values.length < names.length; c++)
    values.push((30 * wave(0.2 + (c % 7) / 10, c) + 3 * wave(11 + (c % 30)) + Math.random()).toFixed(2));
  return `${values.join()}\n`;
}

/** Sends a header and so many lines of a 1 kHz stream at once, and waits until they have come. */
export async function sendLines({ device, received }, names, count) {
  const lines = Array.from({ length: count }, (_, i) => lineOf(names, i / 1000, (i >> 8) % 2));
  const text = `${names.join()}\n${lines.join('')}`;
  device.write(text);
  await received(text.length);
}

/** What each kind shows. `take` gives the next channels, so that the widgets between them use the whole stream. */
const OPTIONS = {
  plot: (take) => ({ channels: take(4) }),
  scope: (take) => ({ channels: take(2) }),
  xy: (take) => ({ xChannel: take()[0], yChannel: take()[0] }),
  spectrum: (take) => ({ channels: take() }),
  waterfall: (take) => ({ channel: take()[0] }),
  histogram: (take) => ({ channel: take()[0] }),
  heatmap: (take, all) => ({ channels: take(all) }),
  states: () => ({ channels: ['dev.state', 'dev.flag'] }),
  trace3d: (take) => ({ xChannel: take()[0], yChannel: take()[0], zChannel: take()[0] }),
  map: () => ({ latitudeChannel: 'dev.lat', longitudeChannel: 'dev.lon' }),
  value: (take) => ({ channel: take()[0], sparkline: true }),
  gauge: (take) => ({ channel: take()[0] }),
  bar: (take) => ({ channels: take(4) }),
  compass: (take) => ({ channel: take()[0] }),
  leds: () => ({ channels: ['dev.flag', 'dev.state'] }),
  table: (take, all) => ({ channels: take(all) }),
  attitude: (take) => ({ rollChannel: take()[0], pitchChannel: take()[0] }),
  accelerometer: (take) => ({ xChannel: take()[0], yChannel: take()[0] }),
  painter: (take) => ({ channels: take() }),
  process: (take) => ({ symbols: { tank: { kind: 'tank', x: 20, y: 20, channel: take()[0], min: -40, max: 40 } } }),
};

/** Gives a widget of any kind, each time on further channels. */
export function kindsOfWidget(names) {
  const waves = names.slice(SPECIAL.length).map((name) => `dev.${name}`);
  let next = 0;
  const take = (count = 1) => Array.from({ length: count }, () => waves[next++ % waves.length]);
  return (kind) => ({ kind, ...OPTIONS[kind]?.(take, waves.length) });
}

/** One of every kind that the build has, and then more plots, all in view at once. */
export async function mixedWidgets(run, names) {
  const widgetOf = kindsOfWidget(names);
  const known = Object.keys(await run('widget.kinds'));
  // Controls cost nothing until they are touched, so they come last and give way.
  const kinds = [...new Set(['plot', ...Object.keys(OPTIONS).filter((kind) => known.includes(kind)), ...known])];
  const chosen = ['plot', 'plot', 'plot', ...kinds, ...Array(WIDGETS).fill('plot')].slice(0, WIDGETS);
  const topOf = (row) => Math.floor((row * GRID.rows * GRID.columns) / WIDGETS);
  return chosen.map((kind, i) => {
    const row = Math.floor(i / GRID.columns);
    const box = { x: (i % GRID.columns) * GRID.w, y: topOf(row), w: GRID.w, h: topOf(row + 1) - topOf(row) };
    return { ...widgetOf(kind), box };
  });
}
