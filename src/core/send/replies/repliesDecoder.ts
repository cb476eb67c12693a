import { numberAfter } from '../../console/replies';
import type { Decoder, DecoderOutput } from '../../decode/decoder';
import { ExchangeDecoder } from '../../decode/exchangeDecoder';
import { Shape } from '../../decode/messageWriter';
import type { DecoderConfig, Query, RepliesConfig } from '../../project/decoding';
import { textOf } from '../../text';
import { DIALECTS } from './dialects';
import type { Heard } from './exchange';
import { Exchange } from './exchange';
import { labelOf } from './obdPids';

const SCPI_OVERLOAD = 9.9e37;
const REASONS = {
  echo: 'An echo of what was sent.',
  probe: 'It shows that no earlier reply is still to come.',
  late: 'It came late or unasked, so it is not certain which query it answers.',
  other: 'It is not a reading.',
  answer: 'It answers a query that no poll has.',
};

/** Puts each reply in the channel of the query that it answers. A query that gets no reading leaves a gap. */
export class RepliesDecoder extends ExchangeDecoder implements Decoder {
  exchange!: Exchange;
  /** By the query's text. `items` say where the shape's values are in a reply. */
  private rows = new Map<string, { shape: Shape; items: Query[] }>();
  private overload = SCPI_OVERLOAD;

  constructor(output: DecoderOutput, config: RepliesConfig) {
    super(output);
    this.retune(config);
  }

  get format(): string {
    return `${this.exchange.dialect.name} replies`;
  }

  isPolled(sent: Uint8Array): boolean {
    const line = textOf(sent).trim();
    return this.rows.has(line) || line === this.exchange.dialect.probe;
  }

  retune(config: DecoderConfig): void {
    const { protocol, overload = SCPI_OVERLOAD, queries = [] } = config as RepliesConfig;
    this.overload = overload;
    this.rows = new Map(
      queries.map(({ send }) => {
        const alike = queries.filter((query) => query.send === send);
        return [send, { shape: new Shape(alike.map(labelOf)), items: alike }];
      }),
    );
    if ((this.exchange as Exchange | undefined)?.dialect === DIALECTS[protocol]) return;
    this.exchange = new Exchange(DIALECTS[protocol], true, {
      heard: (heard) => this.note(heard),
      unanswered: (query, timeS) => this.write(query, [], timeS),
    });
  }

  private note(heard: Heard): void {
    const { frames } = this.output;
    const { kind, start, end, timeS } = heard;
    if (kind !== 'answer' || !this.rows.has(heard.query))
      return frames.note({ start, end, timeS, fate: kind === 'late' ? 'rejected' : 'text', reason: REASONS[kind] });
    const { query, numbers } = heard;
    const placedS = this.write(query, numbers, timeS, heard.reply);
    const isOverload = numbers.some((number) => Math.abs(number) >= this.overload);
    const isRead = ({ after, item = 1 }: Query): boolean => !after || !isNaN(numberAfter(heard.reply, after, item));
    if (numbers.length > 0 && this.rows.get(query)!.items.some(isRead))
      frames.plotted(start, end, placedS, `${isOverload ? 'Overload in the reply' : 'Reply'} to ${query}`);
    else frames.note({ start, end, timeS, fate: 'rejected', reason: `The device has no reading for ${query}` });
  }

  /** Returns the time that it was given. */
  private write(query: string, numbers: number[], timeS: number, reply: string[] = []): number {
    const { writer, overload } = this;
    const row = this.rows.get(query);
    if (!row) return timeS;
    const first = writer.begin(row.shape);
    for (const [column, { item = 1, after }] of row.items.entries()) {
      const number = after === undefined ? numbers[item - 1]! : numberAfter(reply, after, item);
      writer.values[first + column] = Math.abs(number) < overload ? number : NaN;
    }
    return writer.end(timeS, this.position);
  }
}
