// What tells one copy of a device from the next: its address, its topic or its Modbus unit.
import * as z from 'zod';
import { isNetworkLink } from '../../core/network/address';
import { modbusDecoder } from '../../core/project/modbus';
import { topicFilter } from '../../core/project/networkLinks';
import type { SourceConfig } from '../../core/project/source';
import { linkConfig } from '../../core/project/source';
import type { TopicSwap } from '../../core/templates/topicSwap';
import { topicSwap } from '../../core/templates/topicSwap';
import { parseOrExplain } from '../../core/validation';
import { decoderFor, linkFor } from '../linkFit';

export const variation = z.strictObject({
  url: z.string().optional(),
  topic: topicFilter
    .optional()
    .meta({ description: "MQTT: replaces the template's first subscription. Its other topics and channels follow." }),
  unitId: modbusDecoder.shape.unitId.meta({ description: 'Modbus.' }),
  link: z
    .record(z.string(), z.unknown())
    .optional()
    .meta({ description: "Other link settings that differ from the template's, such as a baudRate." }),
});
type Variation = z.infer<typeof variation>;
export type Marks = Omit<Variation, 'link'>;

export const marksOf = ({ link, decoder }: SourceConfig): Marks => ({
  ...(isNetworkLink(link) && { url: link.url }),
  ...(link.kind === 'mqtt' && link.topics[0] && { topic: link.topics[0] }),
  ...(decoder.kind === 'modbus' && { unitId: decoder.unitId ?? 1 }),
});

/** A copy with every topic to send to or to decode swapped, at any depth. */
export function withTopics<Settings>(settings: Settings, swap: TopicSwap | undefined): Settings {
  return JSON.parse(JSON.stringify(settings), (key, value: unknown) =>
    swap && typeof value === 'string' && (key === 'topic' || key === 'publishTopic') ? swap.topic(value) : value,
  ) as Settings;
}

export function varied(
  source: SourceConfig,
  { url, topic, unitId, link: settings }: Variation,
): Pick<SourceConfig, 'link' | 'decoder'> & { swap: TopicSwap | undefined } {
  const marks = marksOf(source);
  if (unitId !== undefined && marks.unitId === undefined)
    throw new Error('unitId: this template has no Modbus register map.');
  if (topic !== undefined && marks.topic === undefined) throw new Error('topic: this template subscribes to none.');
  // "lab/pump2" is meant as "lab/pump2/#" where the template has "lab/pump1/#".
  const whole = topic && marks.topic!.endsWith('/#') && !topic.endsWith('#') ? `${topic.replace(/\/$/, '')}/#` : topic;
  const first: unknown = whole ?? (Array.isArray(settings?.topics) ? settings.topics[0] : undefined);
  const swap = marks.topic && typeof first === 'string' ? topicSwap(marks.topic, first) : undefined;
  const own = withTopics(source.link, swap);
  if (own.kind === 'mqtt' && whole)
    own.topics = [whole, ...own.topics.slice(1).map((each) => swap?.topic(each) ?? each)];
  const isSameKind = (settings?.kind ?? own.kind) === own.kind;
  const link = parseOrExplain(linkConfig, { ...(isSameKind && own), ...settings, ...(url !== undefined && { url }) });
  if (link.kind === 'capture') throw new Error('link: a template makes devices, not recordings.');
  const decoder = { ...withTopics(source.decoder, swap), ...(unitId !== undefined && { unitId }) };
  if (isSameKind && settings?.content === undefined) return { link, decoder, swap };
  const fitted = linkFor(link, decoder);
  return { link: fitted, decoder: decoderFor(fitted, decoder), swap };
}
