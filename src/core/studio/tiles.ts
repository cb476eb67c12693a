// The widgets that Serial Studio would show for a group and its datasets.
import type { WindowName } from '../analysis/windows';
import { LIMITS } from '../limits';
import type { WidgetKind } from '../project/widget';
import type { Band } from '../project/widgets/instruments';
import { callsIn } from './code';
import type { Dataset, Group, Range } from './groups';
import { painterScript } from './painter';
import type { Job } from './sources';

/** How a workspace names each kind of widget. */
export const TYPES = {
  terminal: 0,
  grid: 1,
  multiplot: 2,
  accelerometer: 3,
  gyro: 4,
  map: 5,
  space: 6,
  fft: 7,
  leds: 8,
  plot: 9,
  bar: 10,
  gauge: 11,
  compass: 12,
  meter: 13,
  clock: 14,
  stopwatch: 15,
  web: 16,
  image: 18,
  controls: 19,
  waterfall: 21,
  painter: 22,
  bars: 90,
  extension: 100,
};

export type Spec = { kind: WidgetKind; title: string } & Record<string, unknown>;

/** One widget of Serial Studio's, which may take several of Sonde's. */
export interface Tile {
  type: number;
  group: Group;
  dataset?: Dataset;
  specs: Spec[];
}

const SEVERITY_COLORS = ['sky', 'green', 'yellow', 'red'];
const MOST = { lights: 64, bands: 16 };
const WINDOWS: Record<number, WindowName> = {
  0: 'rectangular',
  2: 'hann',
  3: 'hamming',
  5: 'blackmanHarris',
  8: 'flatTop',
};
const DIALS = ['bar', 'gauge', 'compass', 'meter'] as const;
const ROLES = /^(?:x|y|z|pitch|roll|yaw|lat|lon|alt|none|)$/;

const channelsOf = (datasets: Dataset[]): string[] => [...new Set(datasets.map(({ channel }) => channel!))];
const chunks = <Item>(items: Item[], size: number): Item[][] =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
const spanning = (ranges: (Range | undefined)[]): Range | undefined =>
  ranges.includes(undefined)
    ? undefined
    : { min: Math.min(...ranges.map((each) => each!.min)), max: Math.max(...ranges.map((each) => each!.max)) };

function dialOf({ ranges, decimals, bands, fields }: Dataset, { notes }: Job): object {
  if (bands.length > MOST.bands)
    notes.add('missing', `The bands of ${fields.subject}`, `A dial shows the first ${MOST.bands}.`);
  const shown = bands
    .slice(0, MOST.bands)
    .map(({ min, max, severity, color, label }): Band => ({
      from: min,
      to: max,
      color: color ?? SEVERITY_COLORS[severity] ?? 'red',
      label,
    }));
  return { ...ranges.widget, decimals, bands: shown.length > 0 ? shown : undefined };
}

function lightOf({ bands, ledHigh, color }: Dataset): object {
  const band = bands.toSorted((a, b) => b.min - a.min)[0];
  return band
    ? { threshold: band.min, color: band.color ?? SEVERITY_COLORS[band.severity] }
    : { threshold: ledHigh, color };
}

function groupTiles(group: Group, job: Job): [type: number, ...specs: Spec[]][] {
  const { fields, title, widget } = group;
  const all = group.datasets.filter(({ channel }) => channel);
  const shown = widget === 'datagrid' || widget === 'multiplot' ? all.filter(({ isHidden }) => !isHidden) : all;
  const source = job.targets.get(group.sourceId)?.id;
  const hasRoles = all.some((dataset) => dataset.widget);
  const role = (place: number, ...names: string[]): string | undefined =>
    (hasRoles ? all.find((each) => names.includes(each.widget)) : all[place])?.channel;
  const axes = { xChannel: role(0, 'x'), yChannel: role(1, 'y'), zChannel: role(2, 'z') };
  const plots = chunks(shown, LIMITS.channelsPerPlot).map((some): Spec => ({
    kind: 'plot',
    title,
    channels: channelsOf(some),
    ...spanning(some.map(({ ranges }) => ranges.plot)),
  }));
  const table: Spec[] = shown.length > 0 ? [{ kind: 'table', title, channels: channelsOf(shown) }] : [];
  const [code, address, style] = ['painterCode', 'webViewUrl', 'barPanelStyle'].map((key) => fields.text(key));
  const say = (kind: 'missing' | 'changed', reason: string): void => job.notes.add(kind, fields.subject, reason);
  switch (widget) {
    case '':
    case 'none':
      return [];
    case 'datagrid':
      return [[TYPES.grid, ...table]];
    case 'multiplot':
      return [[TYPES.multiplot, ...plots]];
    case 'accelerometer':
      return [
        [TYPES.accelerometer, { kind: 'accelerometer', title, ...axes }],
        [TYPES.multiplot, ...plots],
        [TYPES.space, ...(axes.zChannel ? [{ kind: 'trace3d', title, ...axes } as const] : [])],
      ];
    case 'gyro':
    case 'gyroscope':
      if (all.some(({ unit }) => /\/\s*s|dps/i.test(unit)))
        say(
          'changed',
          'Its channels are rates of turn, and the horizon shows them as angles. Add an integral as a computed channel to get the angles.',
        );
      return [
        [
          TYPES.gyro,
          {
            kind: 'attitude',
            title,
            pitchChannel: role(0, 'x', 'pitch'),
            rollChannel: role(1, 'y', 'roll'),
            yawChannel: role(2, 'z', 'yaw'),
          },
        ],
        [TYPES.multiplot, ...plots],
      ];
    case 'gps':
    case 'map': {
      const channel = role(2, 'alt');
      const height: Spec[] = channel
        ? [{ kind: 'value', title: job.project.channels[channel]!.name!, channel, sparkline: true }]
        : [];
      return [
        [
          TYPES.map,
          { kind: 'map', title, latitudeChannel: role(0, 'lat'), longitudeChannel: role(1, 'lon') },
          ...height,
        ],
      ];
    }
    case 'plot3d':
      return [[TYPES.space, { kind: 'trace3d', title, ...axes }]];
    case 'barpanel':
      return [
        [
          TYPES.bars,
          ...chunks(shown, LIMITS.channelsPerPlot).map((some): Spec => ({
            kind: 'bar',
            title,
            channels: channelsOf(some),
            vertical: style === 'vertical',
            ...spanning(some.map(({ ranges }) => ranges.widget)),
          })),
        ],
      ];
    case 'image':
      return [[TYPES.image, { kind: 'image', title, source }]];
    case 'terminal':
      return [[TYPES.terminal, { kind: 'log', title, source }]];
    case 'clock':
    case 'stopwatch':
      return [[TYPES[widget], { kind: widget, title }]];
    case 'painter': {
      const lacking = callsIn(
        code ?? '',
        'onPress onDrag onRelease onMove onDoubleClick onWheel tableGet tableGetH tableSet datasetGetRaw datasetGetFinal deviceWrite actionFire apiCall'.split(
          ' ',
        ),
      );
      if (/\.(?:drawImage|drawImageScaled|createPattern)\(/.test(code ?? '')) lacking.push('picture files');
      if (lacking.length > 0)
        say('missing', `A painter gets only its channels and no clicks, so it goes without ${lacking.join(', ')}.`);
      if (all.length > LIMITS.channelsPerPlot)
        say('missing', `A painter gets the first ${LIMITS.channelsPerPlot} channels.`);
      const given = all.slice(0, LIMITS.channelsPerPlot);
      return [
        [
          TYPES.painter,
          ...(code?.trim()
            ? [
                {
                  kind: 'painter',
                  title,
                  channels: given.map(({ channel }) => channel),
                  code: painterScript(code, group, given),
                } as const,
              ]
            : table),
        ],
      ];
    }
    case 'webview':
      say(
        'missing',
        `Sonde shows no web pages. This one was at ${/^(?:\w+:\/\/)?(?:[^/]*@)?([\w.-]*)/.exec(address ?? '')![1] || 'no address'}.`,
      );
      return [[TYPES.web, ...table]];
    case 'notification-log':
      say('changed', 'The Alarms tab below the dashboard takes its place.');
      return [];
    default:
      say('changed', "Its widget is an extension of Serial Studio's. A table takes its place.");
      return [[TYPES.extension, ...table]];
  }
}

function datasetTiles(dataset: Dataset, group: Group, job: Job): [type: number, ...specs: Spec[]][] {
  const { fields, title, channel, widget, has, ranges } = dataset;
  const tiles: [number, Spec][] = [];
  const dial = DIALS.find((name) => name === widget);
  if (dial === 'compass') tiles.push([TYPES.compass, { kind: 'compass', title, channel }]);
  else if (dial === 'bar')
    tiles.push([TYPES.bar, { kind: 'bar', title, channels: [channel], ...dialOf(dataset, job) }]);
  else if (dial) tiles.push([TYPES[dial], { kind: 'gauge', title, channel, ...dialOf(dataset, job) }]);
  else if (!ROLES.test(widget)) {
    job.notes.add(
      'changed',
      fields.subject,
      "Its widget is an extension of Serial Studio's. A plain value takes its place.",
    );
    tiles.push([TYPES.extension, { kind: 'value', title, channel }]);
  }
  if (has.graph) {
    const wanted = fields.number('xAxis') ?? -1;
    const x = job.groups
      .flatMap(({ sourceId, datasets }) =>
        job.root.has('nextUniqueId')
          ? datasets.filter(({ id }) => id === wanted)
          : datasets.filter(({ index }) => index === wanted && sourceId === group.sourceId),
      )
      .find((each) => each.channel);
    const against = x && { xChannel: x.channel, yChannel: channel, xMin: x.ranges.plot?.min, xMax: x.ranges.plot?.max };
    const log = fields.flag('plotLogY') || undefined;
    const range = log && (ranges.plot?.min ?? 0) <= 0 ? undefined : ranges.plot;
    tiles.push([
      TYPES.plot,
      against
        ? { kind: 'xy', title: `${title} against ${x.title}`.slice(0, 80), ...against, ...range }
        : { kind: 'plot', title, channels: [channel], ...range, log },
    ]);
  }
  if (!has.fft && !has.waterfall) return tiles;
  const [rateHz = 100, window = 5] = [fields.number('fftSamplingRate'), fields.number('fftWindow')];
  if (!WINDOWS[window]) job.notes.add('changed', fields.subject, 'Sonde does not have its FFT window, and uses Hann.');
  const fftSize =
    2 ** Math.min(16, Math.max(4, Math.round(Math.log2(Math.max(1, fields.number('fftSamples') ?? 256)))));
  const transform = { title, fftSize, window: WINDOWS[window], rateHz: rateHz > 0 ? rateHz : undefined };
  if (has.fft)
    tiles.push([
      TYPES.fft,
      { kind: 'spectrum', channels: [channel], ...transform, logFrequency: fields.flag('fftLogX') || undefined },
    ]);
  if (has.waterfall) tiles.push([TYPES.waterfall, { kind: 'waterfall', channel, ...transform }]);
  return tiles;
}

export function tilesOf(group: Group, job: Job): Tile[] {
  const shown = group.datasets.filter(({ channel, isHidden }) => channel && !isHidden);
  const lit = [...new Map(shown.filter(({ has }) => has.led).map((each) => [each.channel, each])).values()];
  const panels = chunks(lit, MOST.lights).map((some): Spec => ({
    kind: 'leds',
    title: group.title,
    channels: channelsOf(some),
    lights: some.map(lightOf),
  }));
  return [
    ...groupTiles(group, job).map(([type, ...specs]) => ({ type, group, specs })),
    ...(panels.length > 0 ? [{ type: TYPES.leds, group, specs: panels }] : []),
    ...shown.flatMap((dataset) =>
      datasetTiles(dataset, group, job).map(([type, ...specs]) => ({ type, group, dataset, specs })),
    ),
  ];
}
