import { useMemo } from 'react';
import { traceKey } from '../../../commands/viewState';
import type { Axis } from '../../../core/engine/api';
import { LIVE_AXIS } from '../../../core/engine/api';
import { channelsOf } from '../../../core/project/references';
import { useAxis, useView } from '../../app';
import type { ColorResolver } from '../../kit/colors';
import { useLabels } from '../../live/useLabels';
import type { Caption } from '../plot/picture';
import { traceColors } from '../plot/traceColors';

export interface Line {
  channel: string;
  title: string;
  unit: string;
  /** A name from the palette, or a hex colour. */
  color: string;
  /** Nothing, while there is no such channel. */
  source: string | undefined;
  isHidden: boolean;
}

export interface Lines {
  /** The widget's channels, in the order that it names them. */
  lines: Line[];
  lineOf: (channel: string) => Line;
  /** The time axis of the first that exists. */
  axisId: string;
  axis: Axis;
}

/** How a widget's channels are named and coloured. The result keeps its identity until that changes. */
export function useLines(id: string, widget: object): Lines {
  const hidden = useView((view) => view.hidden);
  const channels = useMemo(() => channelsOf(widget), [widget]);
  const labels = useLabels(channels);
  const axisId = channels.map((channel) => labels[channel]?.axis).find((each) => each !== undefined) ?? LIVE_AXIS;
  const axis = useAxis(axisId);
  return useMemo(() => {
    const colors = traceColors(channels, labels);
    const lines = channels.map((channel, i) => {
      const { title = channel, unit = '', source } = labels[channel] ?? {};
      return { channel, title, unit, source, color: colors[i]!, isHidden: hidden.includes(traceKey(id, channel)) };
    });
    return { lines, lineOf: (channel) => lines[channels.indexOf(channel)]!, axisId, axis };
  }, [id, channels, labels, hidden, axisId, axis]);
}

export const nameOf = ({ title, unit }: Line): string => (unit ? `${title} (${unit})` : title);

export const captionsOf = (title: string | undefined, lines: Line[], resolveColor: ColorResolver): Caption[] => [
  ...(title ? [{ text: title }] : []),
  ...lines.map((line) => ({ text: nameOf(line), color: resolveColor(line.color) })),
];
