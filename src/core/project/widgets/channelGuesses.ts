// Picks the channels that suit a new widget, by their names and units. The order of preference is kept.
import type { ChannelInfo } from '../../engine/api';

export const numeric = (channels: ChannelInfo[]): ChannelInfo[] => channels.filter(({ isText }) => !isText);

/** The channels whose names differ only where the pattern matches, as families in order of preference. */
function families(channels: ChannelInfo[], pattern: RegExp): ChannelInfo[][] {
  const found = new Map<string, ChannelInfo[]>();
  for (const channel of numeric(channels).filter(({ name }) => pattern.test(name))) {
    const stem = `${channel.source} ${channel.name.replace(pattern, '')}`;
    found.set(stem, [...(found.get(stem) ?? []), channel]);
  }
  return [...found.values()];
}

const LEAST_GRID = 4;
const USUAL_GRID = 64;
const AXIS_LETTER = /[xyz]$|^[xyz](?=[\W_])/i;

/** The ids of a sensor's x, y and perhaps z, or else of the first channels that share a time axis. */
export function axesAmong(channels: ChannelInfo[], count: 2 | 3): string[] | undefined {
  const sensor = families(channels, AXIS_LETTER)
    .map((family) =>
      ['x', 'y', 'z']
        .slice(0, count)
        .flatMap((letter) => family.find(({ name }) => AXIS_LETTER.exec(name)![0].toLowerCase() === letter) ?? []),
    )
    .find(({ length }) => length === count);
  const chosen = sensor ?? numeric(channels).filter(({ axis }, _, [first]) => axis === first!.axis);
  return chosen.length >= count ? chosen.slice(0, count).map(({ id }) => id) : undefined;
}

/** The ids of the largest numbered family, such as t0 to t63, in the order of their numbers; or else of the first channels. */
export function gridAmong(channels: ChannelInfo[]): string[] | undefined {
  const [largest = []] = families(channels, /\d+(\D+\d+)?/).toSorted((a, b) => b.length - a.length);
  const inOrder = largest.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const grid = largest.length >= LEAST_GRID ? inOrder : numeric(channels).slice(0, USUAL_GRID);
  return grid.length >= LEAST_GRID ? grid.map(({ id }) => id) : undefined;
}

/** By name, or else the first two channels whose sizes could be degrees. */
export function positionAmong(channels: ChannelInfo[]): [latitude: string, longitude: string] | undefined {
  const firstNamed = (pattern: RegExp, among: ChannelInfo[]): ChannelInfo | undefined =>
    among.find(({ name }) => pattern.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')));
  const latitude = firstNamed(/(?<![a-z])lat(itude)?(?![a-z])/i, numeric(channels));
  const neighbours = numeric(channels).filter(({ source }) => source === latitude?.source);
  const longitude = firstNamed(/(?<![a-z])(lon|lng|long|longitude)(?![a-z])/i, neighbours);
  if (latitude && longitude) return [latitude.id, longitude.id];
  const [first, second] = numeric(channels).filter(({ magnitude, rises }) => magnitude <= 180 && !rises);
  return first && second && first.magnitude <= 90 ? [first.id, second.id] : undefined;
}

const RATE = /rate|speed|gyr|vel|acc|target|setpoint|desired/;

/** Not the rate of the thing, nor its target. */
export const named = (channels: ChannelInfo[], pattern: RegExp): ChannelInfo[] =>
  numeric(channels).filter(({ name, unit }) => {
    const lowered = name.toLowerCase();
    return pattern.test(lowered) && !RATE.test(lowered) && !unit.includes('/');
  });

export const headingsAmong = (channels: ChannelInfo[]): ChannelInfo[] =>
  named(channels, /heading|hdg|yaw|course|bearing|azimuth|\bcog\b|wind.?dir/);

export const sameUnitAsFirst = (channels: ChannelInfo[]): ChannelInfo[] =>
  channels.filter(({ unit }) => unit === channels[0]!.unit);

/** The x, y and z of an accelerometer, or else of any sensor, or else the first two channels. */
export function accelerometerAmong(all: ChannelInfo[]): ChannelInfo[] {
  const channels = numeric(all);
  const sensors = channels.flatMap(({ name, source }) =>
    Array.from(name.matchAll(/x/gi), ({ index }) =>
      ['x', 'y', 'z'].flatMap((axis) => {
        const wanted = `${name.slice(0, index)}${axis}${name.slice(index + 1)}`.toLowerCase();
        return channels.find((each) => each.source === source && each.name.toLowerCase() === wanted) ?? [];
      }),
    ).filter(({ length }) => length > 1),
  );
  const feelsGravity = ([x]: ChannelInfo[]): boolean =>
    /acc|^a_?x$/i.test(x!.name) || /^m?g$|^m\/s.?[2²]/.test(x!.unit);
  return sensors.find(feelsGravity) ?? sensors[0] ?? channels.slice(0, 2);
}
