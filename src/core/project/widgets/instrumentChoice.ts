// Picks the channels that suit an instrument, by their names and units. The order of preference is kept.
import type { ChannelInfo } from '../../engine/api';
import { numeric } from './channelGuesses';

const RATE = /rate|speed|gyr|vel|acc|target|setpoint|desired/;

/** Not the rate of the thing, nor its target. */
export const named = (channels: ChannelInfo[], pattern: RegExp): ChannelInfo[] =>
  numeric(channels).filter(({ name, unit }) => {
    const lowered = name.toLowerCase();
    return pattern.test(lowered) && !RATE.test(lowered) && !unit.includes('/');
  });

export const headingIn = (channels: ChannelInfo[]): ChannelInfo[] =>
  named(channels, /heading|hdg|yaw|course|bearing|azimuth|\bcog\b|wind.?dir/);

export const sameUnitAsFirst = (channels: ChannelInfo[]): ChannelInfo[] =>
  channels.filter(({ unit }) => unit === channels[0]!.unit);

/** The x, y and z of an accelerometer, or else of any sensor, or else the first two channels. */
export function axesIn(all: ChannelInfo[]): ChannelInfo[] {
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
