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
  const named = families(channels, AXIS_LETTER)
    .map((family) =>
      ['x', 'y', 'z']
        .slice(0, count)
        .flatMap((letter) => family.find(({ name }) => AXIS_LETTER.exec(name)![0].toLowerCase() === letter) ?? []),
    )
    .find(({ length }) => length === count);
  const chosen = named ?? numeric(channels).filter(({ axis }, _, [first]) => axis === first!.axis);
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
  const named = (pattern: RegExp, among: ChannelInfo[]): ChannelInfo | undefined =>
    among.find(({ name }) => pattern.test(name.replace(/(?<=[a-z])(?=[A-Z])/g, ' ')));
  const latitude = named(/(?<![a-z])lat(itude)?(?![a-z])/i, numeric(channels));
  const neighbours = numeric(channels).filter(({ source }) => source === latitude?.source);
  const longitude = named(/(?<![a-z])(lon|lng|long|longitude)(?![a-z])/i, neighbours);
  if (latitude && longitude) return [latitude.id, longitude.id];
  const [first, second] = numeric(channels).filter(({ magnitude, rises }) => magnitude <= 180 && !rises);
  return first && second && first.magnitude <= 90 ? [first.id, second.id] : undefined;
}
