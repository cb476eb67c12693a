import { ownChannelsOf } from '../../core/project/references';
import type { Widget } from '../../core/project/widget';
import { WIDGET_KINDS } from '../../core/project/widget';
import type { Status } from '../live/statusMonitor';

/** A widget's title, or else its channels' names. Empty, if it has neither. */
export const captionOf = (widget: Widget, labels: Status['labels']): string =>
  widget.title ??
  ownChannelsOf(widget)
    .map((channel) => labels[channel]?.title ?? channel)
    .join(', ');

export function tileName(widget: Widget, labels: Status['labels']): string {
  const [{ label }, caption] = [WIDGET_KINDS[widget.kind], captionOf(widget, labels)];
  return caption ? `${label}: ${caption}` : label;
}
