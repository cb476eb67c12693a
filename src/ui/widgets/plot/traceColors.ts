import { COLOR_NAMES } from '../../../core/project/colors';
import type { ChannelLabel } from '../../live/statusMonitor';

/** Each channel's own colour, unless an earlier trace of the same plot has it and the palette has one to spare. */
export function traceColors(channels: string[], labels: Record<string, ChannelLabel>): string[] {
  const own = channels.map((channel) => labels[channel]?.color ?? 'grey');
  const spare = COLOR_NAMES.filter((color) => !own.includes(color));
  return own.map((color, i) => (own.indexOf(color) < i ? (spare.shift() ?? color) : color));
}
