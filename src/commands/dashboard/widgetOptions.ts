// Between what a caller says about a widget and the options that its kind needs.
import type { ChannelInfo } from '../../core/engine/api';
import { LIVE_AXIS } from '../../core/engine/api';
import { channelSettings } from '../../core/project/channel';
import { sourceOf } from '../../core/project/keys';
import type { Project } from '../../core/project/project';
import { channelsOf, namesChannels } from '../../core/project/references';
import type { WidgetKind, WidgetSpec } from '../../core/project/widget';
import { definitionOf } from '../../core/project/widget';
import { parseOrExplain } from '../../core/validation';
import type { Facts } from '../command';
import { channelsIn, checkChannel, entryOf } from '../editing';
import type { JsonSchema } from '../signature';
import { jsonSchemaOf } from '../signature';

type Options = Record<string, unknown>;

export interface Option {
  key: string;
  field: JsonSchema;
  isRequired: boolean;
}

/** Working one out takes longer than the edit that needs it. */
const optionLists: Partial<Record<WidgetKind, Option[]>> = {};

export const optionListOf = (kind: WidgetKind): Option[] => (optionLists[kind] ??= listOptions(kind));

function listOptions(kind: WidgetKind): Option[] {
  const { properties = {}, required = [] } = jsonSchemaOf(definitionOf(kind).options);
  return Object.entries(properties).map(([key, field]) => ({
    key,
    field: field as JsonSchema,
    isRequired: required.includes(key),
  }));
}

const aOrAn = (kind: string): string => `${/^[aeiou]/.test(kind) ? 'an' : 'a'} ${kind}`;

export function refuseUnknownOptions(kind: WidgetKind, given: Options): void {
  const keys = Object.keys(definitionOf(kind).options.shape);
  const unknown = Object.keys(given).find((key) => !keys.includes(key));
  if (unknown === undefined) return;
  const hint = Object.hasOwn(channelSettings.shape, unknown) ? ` A channel's ${unknown} is set with channel.set.` : '';
  throw new Error(`${unknown.slice(0, 80)}: ${aOrAn(kind)} has only ${keys.join(', ')}.${hint}`);
}

/** Checks options against their kind and the project, and fills in defaults. What `kept` names need not be live now. */
export function checkedSpec(
  draft: Project,
  facts: Facts,
  kind: WidgetKind,
  given: Options,
  kept: Options = {},
): WidgetSpec {
  refuseUnknownOptions(kind, given);
  const options: Options = parseOrExplain(definitionOf(kind).options, given);
  const known = new Set(channelsOf(kept));
  for (const channel of channelsOf(options)) if (!known.has(channel)) checkChannel(draft, facts, channel);
  for (const { key, field } of optionListOf(kind)) {
    const value = options[key];
    if (namesChannels(key) && Array.isArray(value)) options[key] = [...new Set(value)];
    if (field.input === 'source' && typeof value === 'string' && value !== kept[key])
      entryOf(draft.sources, 'source', value);
  }
  return { kind, ...options } as WidgetSpec;
}

/** All that is known of a channel that has not arrived yet. */
const awaited = (id: string): ChannelInfo => ({
  id,
  source: sourceOf(id),
  name: id.slice(id.indexOf('.') + 1),
  unit: '',
  color: 'grey',
  count: 0,
  magnitude: 0,
  rises: false,
  isText: false,
  axis: LIVE_AXIS,
});

/** Gives `channel` or `channels` to whichever options the kind has for them, and suggests what else it requires. */
export function completed(draft: Project, facts: Facts, kind: WidgetKind, given: Options): Options {
  const definition = definitionOf(kind);
  const { shape } = definition.options;
  const options = { ...given };
  const loose: string[] = [];
  for (const key of ['channel', 'channels'].filter((each) => !(each in shape))) {
    loose.push(...([options[key] ?? []].flat() as string[]));
    delete options[key];
  }
  for (const id of loose) checkChannel(draft, facts, id);
  if (loose.length > 0 && 'channels' in shape) options.channels ??= loose;
  if (loose.length === 1 && 'channel' in shape) options.channel ??= loose[0];

  const infos = channelsIn(draft, facts);
  const named = [...new Set([...loose, ...channelsOf(options)])];
  // A map or a horizon knows its channels by their names. Which one a gauge should show is anyone's guess.
  const mayChoose =
    named.length === 0 && !('source' in shape) && (infos.length === 1 || !('channel' in shape || 'channels' in shape));
  const offered = mayChoose ? infos : named.map((id) => infos.find((info) => info.id === id) ?? awaited(id));
  const suggested = definition.suggest(offered) ?? {};
  const unplaced = (): string[] => loose.filter((id) => !channelsOf(options).includes(id));
  const sources = Object.keys(draft.sources);
  const list = optionListOf(kind);
  for (const { key, field, isRequired } of list) {
    const isNeeded = isRequired || channelsOf({ [key]: suggested[key] }).some((id) => unplaced().includes(id));
    const onlySource = field.input === 'source' && sources.length === 1 ? sources[0] : undefined;
    if (isNeeded) options[key] ??= suggested[key] ?? onlySource;
  }
  for (const { key, field } of list) if (field.input === 'channel' && unplaced()[0]) options[key] ??= unplaced()[0];
  // To a widget that has no use for a channel, one channel stands for its source.
  if (loose.length === 1 && 'source' in shape && (options.source ??= sourceOf(loose[0]!)) === sourceOf(loose[0]!))
    return options;
  if (unplaced().length > 0)
    throw new Error(
      `${aOrAn(kind)} has no place for ${unplaced().slice(0, 4).join(', ')}. Its options are ${Object.keys(shape).join(', ')}; widget.kinds explains them.`,
    );
  return options;
}
