import type { ViewFrame } from '../../../core/engine/api';
import { LIVE_AXIS } from '../../../core/engine/api';
import { COLOR_NAMES } from '../../../core/project/colors';
import type { PaintedChannel, PaintRequest } from '../../../core/scripts/messages';
import { extentOf } from '../../../core/series/trace';
import type { App } from '../../app';
import type { ColorResolver } from '../../kit/colors';
import { readingFormatter } from '../../live/format';
import { rangeIn } from '../../live/liveFeed';
import { valueOf } from '../instrument/dom';
import { timeOn } from '../instrument/timeline';
import { pointsOf } from '../instrument/tracePoints';

export type PaintData = PaintRequest['data'] & { isNow: boolean };

export const TRACE_PIXELS = 256;
const THEME_COLORS = ['text', 'surface', 'line', 'grid', 'good', 'warning', 'danger', ...COLOR_NAMES];

/** Returns what makes a painter's `data` of a frame. */
export function dataMaker(app: App, ids: string[], color: ColorResolver): (frame: ViewFrame) => PaintData {
  const colors = { ...Object.fromEntries(THEME_COLORS.map((name) => [name, color(name)])), soft: color('text-soft') };
  const formats = ids.map(() => readingFormatter());
  return (frame) => {
    const { labels } = app.status.getState();
    const axis = labels[ids[0] ?? '']?.axis ?? LIVE_AXIS;
    const range = rangeIn(frame.ranges, axis);
    const channels = ids.map((id, i): PaintedChannel => {
      const [reading, trace] = [frame.readings[i], frame.traces[i]];
      const { title = id, unit = '', color: ink = 'grey' } = labels[id] ?? {};
      const { min, max } = extentOf([trace], range);
      const { times, values } = pointsOf(trace);
      const value = valueOf(reading);
      const text = reading?.text ?? formats[i]!(value);
      const extremes = min <= max ? { min, max } : { min: NaN, max: NaN };
      const isStale = reading?.isStale ?? true;
      return { id, name: title, unit, color: color(ink), value, text, isStale, ...extremes, times, values };
    });
    const atS = timeOn(axis, frame, app);
    const values = channels.map(({ value }) => value);
    return { channels, values, colors, ...range, timeS: atS ?? range.toS, isNow: atS === undefined };
  };
}

const isSameValue = (a: unknown, b: unknown): boolean =>
  a instanceof Float64Array && b instanceof Float64Array
    ? a.length === b.length && a.every((number, i) => Object.is(number, b[i]))
    : Object.is(a, b);

/** Time that merely passes is no change. */
export const isSameData = (a: PaintData, b: PaintData): boolean =>
  a.isNow === b.isNow &&
  (a.isNow || (a.timeS === b.timeS && a.fromS === b.fromS)) &&
  a.channels.every((channel, i) =>
    Object.entries(channel).every(([key, value]) => isSameValue(value, b.channels[i]![key as keyof PaintedChannel])),
  );
