import { joinBytes, LF } from '../../bytes';
import { LIMITS } from '../../limits';
import { NETWORK_LIMITS } from '../../network/limits';
import type { TopicRecord } from '../../network/topicRecord';
import { matchesFilter, payloadOf, readRecord } from '../../network/topicRecord';
import type { DecoderConfig } from '../../project/decoding';
import type { MqttConfig, PayloadDecoder } from '../../project/mqttDecoding';
import { countOf, textOf } from '../../text';
import type { Arrival, Decoder, DecoderOutput, Interruption } from '../decoder';
import type { Fate } from '../frameLog';
import { FrameLog } from '../frameLog';
import type { MessageField } from '../messageWriter';
import { MessageWriter } from '../messageWriter';
import { LooseRow } from '../protocols/looseRow';
import { quoteOf } from '../text/linePlotter';
import { UnfinishedLine } from '../text/unfinishedLine';
import { readPayload } from './payloadValues';
import { channelName, TopicChannels } from './topicChannels';

const TOO_MANY = `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so further topics are not plotted. Subscribe to fewer in its settings.`;
const TOO_MANY_BINARY = `A source can decode the binary payloads of ${NETWORK_LIMITS.binaryTopics} topics, so further ones are not plotted.`;
const BINARY = 'Some payloads are binary. Choose a decoder for their topics in the Decoder dialog.';
const TOO_LONG = `Its line is longer than ${LIMITS.lineBytes / 1024} KiB.`;

type Verdict = [Fate, reason: string];
type CreateDecoder = (config: PayloadDecoder, output: DecoderOutput) => Decoder;

/** Protobuf does not show where it ends, so in a stream its length goes first, as a varint. */
function withLength(payload: Uint8Array): Uint8Array {
  const prefix = [];
  for (let rest = payload.length; rest > 0; rest >>= 7) prefix.push(rest > 0x7f ? (rest & 0x7f) | 0x80 : rest);
  return joinBytes([Uint8Array.from(prefix), payload]);
}

/** Makes channels of MQTT messages, named by their topics. */
export class MqttDecoder implements Decoder {
  readonly isGuessing = false;
  readonly learned = undefined;
  readonly understood = [];
  format = 'unknown';
  private readonly writer: MessageWriter;
  private readonly row = new LooseRow();
  private readonly unfinished = new UnfinishedLine();
  private readonly limitsReached = new Set<string>();
  /** By name: one for its texts, and one for each unit. */
  private readonly fields = new Map<string, MessageField[]>();
  private fieldCount = 0;
  private readonly binary = new Map<string, { decoder: Decoder; frames: FrameLog; config: PayloadDecoder }>();
  private isDamaged = false;

  constructor(
    private readonly output: DecoderOutput,
    private config: MqttConfig,
    private readonly createDecoder: CreateDecoder,
  ) {
    this.writer = new MessageWriter(output);
    // A layout that cannot work is refused now, and not at its first message.
    for (const { decoder } of config.payloads ?? []) createDecoder(decoder, { ...output, frames: new FrameLog() });
  }

  get notices(): ReadonlySet<string> {
    const inner = [...this.binary.values()].flatMap(({ decoder }) => [...decoder.notices]);
    return new Set([...this.limitsReached, ...this.writer.notices, ...inner]);
  }

  push({ bytes, offset, toS }: Arrival): void {
    const { unfinished } = this;
    let start = 0;
    for (let end; (end = bytes.indexOf(LF, start)) >= 0; start = end + 1) {
      unfinished.add(bytes.subarray(start, end), offset + start);
      const { isTooLong } = unfinished;
      this.readLine(textOf(unfinished.take()).replace(/\r?\n$/, ''), isTooLong, offset + end, toS);
    }
    unfinished.add(bytes.subarray(start), offset + start);
    this.writer.flush();
  }

  /** Every record ends in a line feed, so what is left was cut off. */
  finish(): void {
    this.unfinished.take();
  }

  interrupt(interruption: Interruption): void {
    this.isDamaged = interruption === 'damaged';
    this.finish();
    if (this.isDamaged) return;
    this.output.clock.restart();
    this.output.channels.markRestart();
  }

  retune(config: DecoderConfig): void {
    this.config = config as MqttConfig;
  }

  private readLine(line: string, isTooLong: boolean, end: number, timeS: number): void {
    const start = this.unfinished.offset;
    const record = this.isDamaged || isTooLong ? undefined : readRecord(line);
    const [fate, reason]: Verdict = record
      ? this.read(record, timeS, start)
      : ['rejected', isTooLong ? TOO_LONG : 'Not a whole MQTT message, which is a topic, a tab and a payload.'];
    this.isDamaged = false;
    if (fate === 'plotted') this.output.frames.plotted(start, end, timeS, reason);
    else this.output.frames.note({ start, end, timeS, fate, reason, quote: quoteOf(line) });
  }

  private read(record: TopicRecord, timeS: number, position: number): Verdict {
    const { topic, text, isHex, isRetained, isDropped } = record;
    this.format = 'MQTT';
    if (isDropped) return ['rejected', 'The payload was too long to keep.'];
    if (text === '') return ['text', 'An empty payload.'];
    const rule = this.config.payloads?.find(({ topic: filter }) => matchesFilter(filter, topic));
    if (rule) return this.readBinary(record, rule.decoder, timeS, position);
    if (isHex) {
      this.limitsReached.add(BINARY);
      return ['rejected', 'A binary payload, and no decoder is chosen for its topic.'];
    }
    let found = 0;
    readPayload(text, (label, value, unit) => {
      found++;
      this.add(topic, label, value, unit);
    });
    const { length } = this.row;
    this.row.write(this.writer, timeS, position);
    if (length > 0) return ['plotted', countOf(length, 'value') + (isRetained ? ', retained by the broker' : '')];
    if (found > 0 && this.limitsReached.has(TOO_MANY))
      return ['rejected', 'The source has as many channels as it may.'];
    return ['text', 'No reading in it.'];
  }

  private add(topic: string, label: string, value: number | string, unit: string): void {
    const key = label ? `${topic}/${label}` : topic;
    const known = this.fields.get(key) ?? [];
    const isText = typeof value === 'string';
    // A sensor that says "offline" in place of its number has a gap, as has one that says nothing.
    const hasNoNumber = isText || Number.isNaN(value);
    let field = hasNoNumber ? known[0] : known.find((each) => !each.isText && each.unit === unit);
    if (!field && Number.isNaN(value)) return;
    if (!field) {
      const name = channelName(topic, label);
      if (this.fieldCount++ >= LIMITS.channelsPerSource) return void this.limitsReached.add(TOO_MANY);
      this.fields.set(key, [...known, (field = { name, key, unit, isText, column: label })]);
    }
    if (isText && field.isText) this.row.addText(field, value);
    else if (field.isText) this.row.addText(field, '');
    else this.row.add(field, isText ? NaN : value);
  }

  private readBinary(record: TopicRecord, config: PayloadDecoder, timeS: number, offset: number): Verdict {
    const { output } = this;
    let own = this.binary.get(record.topic);
    if (!own && this.binary.size >= NETWORK_LIMITS.binaryTopics) {
      this.limitsReached.add(TOO_MANY_BINARY);
      return ['rejected', 'Too many topics have binary payloads.'];
    }
    if (own?.config.kind === config.kind && own.config !== config) own.decoder.retune((own.config = config));
    if (own?.config !== config) {
      const frames = new FrameLog();
      const inner = {
        channels: new TopicChannels(output.channels, record.topic),
        frames,
        get clock() {
          return output.clock;
        },
      };
      this.binary.set(record.topic, (own = { decoder: this.createDecoder(config, inner), frames, config }));
    }
    const { decoder, frames } = own;
    const before = frames.counts.plotted;
    const payload = payloadOf(record);
    const bytes = config.kind === 'protobuf' && !config.framing ? withLength(payload) : payload;
    decoder.push({ bytes, offset, fromS: timeS, toS: timeS });
    // A frame never goes on in the next message.
    decoder.finish();
    const count = frames.counts.plotted - before;
    if (count > 0) return ['plotted', countOf(count, 'frame')];
    return ['rejected', frames.recent(1, 'unplotted')[0]?.reason ?? 'Its decoder finds no frame in the payload.'];
  }
}
