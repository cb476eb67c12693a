// What channels from the sidebar can become: new widgets, or a part of one that is there.
import { optionListOf } from '../../commands/dashboard/widgetOptions';
import type { ChannelInfo } from '../../core/engine/api';
import { suggestWidgets } from '../../core/project/autoDashboard';
import { channelsOf, namesChannels } from '../../core/project/references';
import type { Widget, WidgetKind, WidgetSpec } from '../../core/project/widget';
import { optionsOf, specFor } from '../../core/project/widget';
import type { Selection } from './editorState';

/** A group makes a tile for each channel only if that gives no more than this many. */
const MOST_TILES = 24;

export const infosOf = ({ channels }: Selection, live: ChannelInfo[]): ChannelInfo[] =>
  channels.flatMap((id) => live.find((info) => info.id === id) ?? []);

const titled = (specs: WidgetSpec[], { name, isGroup }: Selection): WidgetSpec[] =>
  isGroup && specs.length === 1 ? [{ ...specs[0]!, title: name }] : specs;

/** What the automatic dashboard would make of these channels, if all of them mattered. */
export function usualSpecs(selection: Selection, live: ChannelInfo[]): WidgetSpec[] {
  const infos = infosOf(selection, live).map((info) => ({ ...info, featured: undefined }));
  return titled(suggestWidgets(infos), selection);
}

/** Widgets of one kind that show the selection: in as few lists as hold it, or one for each channel. */
export function specsOfKind(kind: WidgetKind, selection: Selection, live: ChannelInfo[]): WidgetSpec[] {
  const infos = infosOf(selection, live);
  const whole = specFor(kind, infos);
  if (!whole) {
    // It may need more channels than were chosen, as an XY plot does. The others are then its second choice.
    const spec = specFor(kind, [...infos, ...live.filter((info) => !infos.includes(info))]);
    return spec && channelsOf(spec).some((id) => selection.channels.includes(id)) ? [spec] : [];
  }
  const suited = infos.filter((info) => specFor(kind, [info]));
  const list = optionListOf(kind).find(({ key }) => key === 'channels');
  if (list && suited.length > 0) {
    const most = list.field.maxItems ?? suited.length;
    const parts = Array.from({ length: Math.ceil(suited.length / most) }, (_, i) =>
      suited.slice(i * most, (i + 1) * most),
    );
    const specs = parts.map((part) => ({ ...specFor(kind, part), channels: part.map(({ id }) => id) }) as WidgetSpec);
    return specs.length > MOST_TILES ? [] : titled(specs, selection);
  }
  const used = channelsOf(whole).length;
  if (used !== 1 || suited.length <= 1) return used === 0 && selection.isGroup ? [] : titled([whole], selection);
  return suited.length > MOST_TILES ? [] : suited.map((info) => specFor(kind, [info])!);
}

/** An option of a widget that could take the selection. */
export interface Slot {
  label: string;
  patch: Record<string, unknown>;
}

export function slotsOf(widget: Widget, { channels }: Selection): Slot[] {
  const options = optionsOf(widget);
  return optionListOf(widget.kind).flatMap(({ key, field }): Slot[] => {
    if (!namesChannels(key)) return [];
    const name = field.title ?? key;
    if (field.type !== 'array')
      return channels.length === 1 && options[key] !== channels[0]
        ? [{ label: name === 'Channel' ? 'Show it here' : name, patch: { [key]: channels[0] } }]
        : [];
    const present = (options[key] ?? []) as string[];
    const all = [...new Set([...present, ...channels])];
    return all.length > present.length && all.length <= (field.maxItems ?? Infinity)
      ? [{ label: name === 'Channels' ? 'Add here' : name, patch: { [key]: all } }]
      : [];
  });
}
