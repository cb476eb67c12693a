import type { EngineApi, Snapshot } from '../../core/engine/api';
import { channelsOf } from '../../core/project/references';
import type { Widget } from '../../core/project/widget';
import { definitionOf, optionsOf } from '../../core/project/widget';
import type { Trace } from '../../core/series/trace';
import type { Problem } from './layoutProblem';
import { listed, updating } from './layoutProblem';

/** How many moments of the live window, or of a whole recording, are looked at. */
const MOMENTS = 64;
/** A range may cut off spikes on purpose. It misses the data when it cuts off more than this. */
const TOLERATED_SHARE = 0.25;

interface Bound {
  widget: string;
  key: string;
  side: 'above' | 'below';
  limit: number;
  channels: string[];
  isOptional: boolean;
}

/** `min` and `max` bound `channel`, `channels` or `yChannel`. `xMin` and `xMax` bound `xChannel`, and so on. */
function boundsOf(id: string, widget: Widget): Bound[] {
  const options = optionsOf(widget);
  const { shape } = definitionOf(widget.kind).options;
  // The limits of a widget that transforms its samples are levels of the result.
  if ('fftSize' in shape) return [];
  const under = (prefix: string): string[] =>
    (prefix ? [`${prefix}Channel`, `${prefix}Channels`] : ['channel', 'channels', 'yChannel']).flatMap((key) =>
      channelsOf({ [key]: options[key] }),
    );
  const keys = Object.keys(shape).flatMap((key) => {
    const [, prefix = '', end] = /^(?:(.+)M|m)(in|ax)$/.exec(key) ?? [];
    return end ? { key, prefix, side: end === 'ax' ? ('above' as const) : ('below' as const) } : [];
  });
  const onOtherAxes = keys.flatMap(({ prefix }) => (prefix ? under(prefix) : []));
  return keys.flatMap(({ key, prefix, side }) => {
    const limit = options[key];
    if (typeof limit !== 'number') return [];
    const channels = under(prefix).filter((channel) => prefix || !onOtherAxes.includes(channel));
    const { success, data } = shape[key].safeParse(undefined);
    return { widget: id, key, side, limit, channels, isOptional: success && data === undefined };
  });
}

function shareOutside(trace: Trace | undefined, { side, limit }: Bound): number {
  const values = (
    trace?.kind === 'points' ? trace.values : trace?.last.filter((_, i) => trace.min[i]! <= trace.max[i]!)
  )?.filter(Number.isFinite);
  if (!values?.length) return 0;
  return values.filter((value) => (side === 'above' ? value > limit : value < limit)).length / values.length;
}

export async function rangeProblems(
  widgets: [string, Widget][],
  snapshot: Snapshot,
  engine: EngineApi,
): Promise<Problem[]> {
  const bounds = widgets.flatMap(([id, widget]) => boundsOf(id, widget));
  const bounded = new Set(bounds.flatMap(({ channels }) => channels));
  const channels = snapshot.channels.filter(({ id, isText }) => bounded.has(id) && !isText).map(({ id }) => id);
  if (channels.length === 0) return [];
  const traces = channels.map((channel) => ({ channel, pixels: MOMENTS }));
  const frame = await engine.view({ windowS: 'auto', ranges: {}, traces, readings: [] });
  return bounds.flatMap((bound): Problem[] => {
    const shareOf = (channel: string): number => shareOutside(frame!.traces[channels.indexOf(channel)], bound);
    const outside = bound.channels.filter((channel) => shareOf(channel) > TOLERATED_SHARE);
    if (outside.length === 0) return [];
    const extent = outside.every((channel) => shareOf(channel) === 1) ? 'The' : 'Much of the';
    const { widget, key, side, isOptional } = bound;
    const message = `${extent} data of ${listed(outside)} lies ${side} its range. Change its ${key}.`;
    return [
      {
        widget,
        code: 'range',
        message,
        fix: isOptional ? updating('Follow the data', widget, { [key]: null }) : undefined,
      },
    ];
  });
}
