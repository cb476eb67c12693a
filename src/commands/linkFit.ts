// A link and a decoder must agree on what passes between them.
import { hasTopics } from '../core/network/address';
import type { DecoderConfig } from '../core/project/decoding';
import type { LinkConfig } from '../core/project/source';

/** Left to itself, the decoder follows the link into the records of MQTT, HID or a microphone, and out again. */
export function decoderFor(link: LinkConfig, decoder: DecoderConfig): DecoderConfig {
  const hasRecords = link.kind === 'mqtt' ? link.content === 'topics' : hasTopics(link);
  const kind = hasRecords ? 'mqtt' : link.kind === 'hid' ? 'hid' : link.kind === 'microphone' ? 'audio' : 'auto';
  return decoder.kind !== kind && ['auto', 'mqtt', 'hid', 'audio'].includes(decoder.kind) ? { kind } : decoder;
}

/** A new link's defaults are for text and topics, which would spoil the frames that some decoders need. */
export function linkFor(link: LinkConfig, decoder: DecoderConfig): LinkConfig {
  const studio = decoder.kind === 'script' ? decoder.studio : undefined;
  const isExact = decoder.kind === 'modbus' || decoder.kind === 'binary' || studio?.carrier !== undefined;
  if (link.kind === 'websocket' && link.mode === 'text' && isExact) return { ...link, mode: 'binary' };
  if (link.kind === 'mqtt' && link.content === 'topics' && (isExact || studio))
    return { ...link, content: 'binary payloads' };
  return link;
}
