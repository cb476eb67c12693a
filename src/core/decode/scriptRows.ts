import { LIMITS } from '../limits';
import type { DecodeReply } from '../scripts/messages';
import { ROW_CODES } from '../scripts/messages';
import type { Clock } from '../series/clock';
import { ClockFinder } from '../series/clockFinder';
import { countOf } from '../text';
import type { Arrival, DecoderOutput, Finding, ScriptReport } from './decoder';
import type { Fate } from './frameLog';
import { MessageWriter, Shape } from './messageWriter';
import { splitUnit } from './text/syntax/units';

const LONGEST_BATCH_S = 10;

const VERDICTS: Record<number, { fate: Fate; reason: string }> = {
  [ROW_CODES.nothing]: { fate: 'text', reason: 'The script returned no numbers for it.' },
  [ROW_CODES.tooLong]: { fate: 'rejected', reason: `Longer than ${LIMITS.lineBytes / 1024} KiB.` },
  [ROW_CODES.cutOff]: { fate: 'rejected', reason: 'Cut off by a line error or the end of a connection.' },
  [ROW_CODES.badChecksum]: { fate: 'rejected', reason: 'Its checksum is wrong.' },
  [ROW_CODES.refused]: {
    fate: 'rejected',
    reason: 'A Modbus exception. Check the unit and the registers that are asked for.',
  },
  [ROW_CODES.outOfTurn]: {
    fate: 'rejected',
    reason: 'The parser counts replies, and waits for that to an earlier read.',
  },
};

/** Writes a script's replies to channels. A reply is not trusted: a malformed one makes this throw, and does no more. */
export class ScriptRows {
  thrown = 0;
  /** Whether several rows of a frame were sampled since the frame before it. */
  areBatches = false;
  /** Its clock follows the source's in step with the replies, which lag. */
  private readonly output: DecoderOutput;
  private readonly writer: MessageWriter;
  private shapes: { shape: Shape; reason: string; hasTexts: boolean }[] = [];
  private latestS = 0;

  constructor({ channels, frames, clock }: DecoderOutput) {
    this.writer = new MessageWriter((this.output = { channels, frames, clock }));
    this.follow(clock, true);
  }

  get understood(): Finding[] {
    return this.writer.finder?.understood ?? [];
  }

  get notices(): string[] {
    return this.writer.notices;
  }

  follow(clock: Clock, isNewScript: boolean): void {
    this.output.clock = clock;
    this.writer.finder = ClockFinder.for(this.output, this.writer.finder);
    if (isNewScript) this.shapes = [];
  }

  /** Returns the last error that the script threw, if it did. */
  write(
    { frames: numbers, shapes, texts }: DecodeReply,
    arrivals: Arrival[],
    endsConnection: boolean,
  ): ScriptReport['problem'] {
    const { frames, channels, clock } = this.output;
    const { finder } = this.writer;
    for (const fields of shapes) this.addShape(fields);
    let problem: ScriptReport['problem'];
    let arrival = 0;
    for (let at = 0; at < numbers.length;) {
      const start = numbers[at++]!;
      const end = numbers[at++]!;
      const count = numbers[at++]!;
      while (arrival + 1 < arrivals.length && arrivals[arrival + 1]!.offset < end) arrival++;
      if (finder) finder.readS = arrivals[arrival]?.toS ?? this.latestS;
      const startS = timeAt(arrivals[arrival], start, this.latestS);
      const isNext = this.areBatches && this.latestS > 0 && startS - this.latestS < LONGEST_BATCH_S;
      const earlierS = isNext ? this.latestS : Math.max(this.latestS, startS);
      const timeS = (this.latestS = timeAt(arrivals[arrival], end, this.latestS));
      if (count === ROW_CODES.threw) {
        problem = { message: `${texts[numbers[at++]!]}`, line: numbers[at++] || undefined };
        const reason = `${problem.line ? `Script line ${problem.line}: ` : ''}${problem.message}`;
        frames.note({ start, end, timeS, fate: 'rejected', reason });
        this.thrown++;
      } else if (count > 0) {
        const { reason } = this.shapes[numbers[at]!]!;
        // Several rows of one frame are spread over its time on the wire.
        for (let row = count - 1; row >= 0; row--)
          at = this.writeRow(numbers, at, texts, timeS - ((timeS - earlierS) * row) / count, start);
        frames.plotted(start, end, timeS, count === 1 ? reason : 'Several rows');
      } else frames.note({ start, end, timeS, ...VERDICTS[count]! });
    }
    this.writer.flush();
    this.writer.settleTimes(this.shapes);
    if (endsConnection) {
      clock.restart();
      finder?.reconnect();
      channels.markRestart();
    }
    return problem;
  }

  private writeRow(numbers: Float64Array, first: number, texts: string[], arrivalS: number, position: number): number {
    const { writer } = this;
    const { shape, hasTexts } = this.shapes[numbers[first]!]!;
    const { fields } = shape;
    const { values } = writer;
    const row = writer.begin(shape);
    for (let i = 0; i < fields.length; i++) {
      const value = numbers[first + 1 + i]!;
      values[row + i] =
        value - value !== 0 ? NaN : hasTexts && fields[i]!.isText ? writer.textValue(i, `${texts[value]}`) : value;
    }
    writer.end(arrivalS, position);
    return first + 1 + fields.length;
  }

  private addShape(fields: DecodeReply['shapes'][number]): void {
    const cut = (text: unknown): string => String(text).slice(0, 4 * LIMITS.labelLength);
    if (fields.length > LIMITS.channelsPerSource || this.shapes.length > LIMITS.scriptShapes)
      throw new RangeError('Too many fields.');
    const named = fields.map(({ name, isText, key, unit }, i) => ({
      ...(key === undefined
        ? splitUnit(cut(name) || `Column ${i + 1}`)
        : { key: cut(key), name: cut(name), unit: cut(unit ?? '') }),
      isText,
    }));
    this.shapes.push({
      shape: new Shape(named, true),
      reason: countOf(fields.length, 'value'),
      hasTexts: fields.some(({ isText }) => isText),
    });
  }
}

function timeAt(arrival: Arrival | undefined, position: number, fallbackS: number): number {
  if (!arrival) return fallbackS;
  const { bytes, offset, fromS, toS } = arrival;
  return fromS + (toS - fromS) * Math.min(1, Math.max(0, (position - offset) / bytes.length));
}
