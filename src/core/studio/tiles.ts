// The widgets that Serial Studio would show for a group and its datasets.
import type { WindowName } from '../analysis/windows';
import type { Band } from '../project/widgets/instruments';
import type { Dataset, Group } from './groups';
import { groupTiles } from './groupTiles';
import type { Job } from './sources';
import type { Spec, Tile } from './tile';
import { channelsOf, chunks, TYPES } from './tile';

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

function dialOf({ ranges, decimals, bands, fields }: Dataset, { notes }: Job): object {
  if (bands.length > MOST.bands)
    notes.add('missing', `The bands of ${fields.subject}`, `A dial shows the first ${MOST.bands}.`);
  const shown = bands.slice(0, MOST.bands).map(({ min, max, severity, color, label }): Band => ({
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
    const x = (wanted < 0 ? [] : job.groups)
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
