import type { Decoder, DecoderOutput, FieldSpan } from '../decode/decoder';
import { ExchangeDecoder } from '../decode/exchangeDecoder';
import { Shape } from '../decode/messageWriter';
import { LIMITS } from '../limits';
import type { DecoderConfig } from '../project/decoding';
import type { ModbusConfig } from '../project/modbus';
import type { RegisterReading } from './api';
import type { Heard } from './exchange';
import { Exchange } from './exchange';
import { explainReply } from './explain';
import type { Fault } from './faults';
import { FAULTS } from './faults';
import type { Request } from './frames';
import { isRead, parseRequest, spellRequest, spellSpan } from './frames';
import type { Point } from './registers';
import { busOf, checkMap, isWithin, pointsOf, valueOf } from './registers';
import type { Outcome } from './replies';

/** The values that one read covers. */
interface Row {
  points: Point[];
  shape: Shape;
  address: number;
}

const MOST_ROWS = 4096;
const REASONS = {
  unasked: 'A whole frame that fits no request. Another master may be on the bus, or it came very late.',
  noise: 'No part of a reply. Check the framing, baud rate and parity, and the termination.',
  echo: "The adapter's echo of",
  copy: "The reply to, or the adapter's echo of,",
  late: 'Too late to be used: the reply to',
};

const ODD_DECADES = 18;

const isOdd = ({ type }: Point, value: number): boolean =>
  type.startsWith('f') && value !== 0 && Math.abs(Math.log10(Math.abs(value))) > ODD_DECADES;

const shapeOf = (points: Point[]): Shape => new Shape(points.map(({ name, unit }) => ({ name, unit })));

/** Puts the registers of each reply in their channels. A read that fails leaves a gap in each, and its reason. */
export class ModbusDecoder extends ExchangeDecoder implements Decoder {
  protected readonly exchange: Exchange;
  private points: Point[] = [];
  private readonly rows = new Map<string, Row>();
  private readonly latest = new Map<string, number | Fault>();
  /** By where the reply begins, because a reply does not say what it answers. */
  private readonly answered = new Map<number, Request>();
  /** Units that did not answer the last request. */
  private readonly silent = new Set<number>();

  constructor(output: DecoderOutput, config: ModbusConfig) {
    super(output);
    this.exchange = new Exchange(busOf(config), {
      heard: (heard) => this.note(heard),
      unanswered: (request, fault, timeS) => this.giveUp(request, fault, timeS),
    });
    this.retune(config);
  }

  get format(): string {
    return `Modbus ${this.exchange.bus.framing.toUpperCase()} replies`;
  }

  /** `nowS` is given while the device is connected. The capture shows a timeout only with the next request. */
  readings(nowS: number | undefined): RegisterReading[] {
    const { exchange } = this;
    const { pending, bus } = exchange;
    const isOverdue = pending && isRead(pending) && nowS! > pending.sentS + bus.timeoutMs / 1000;
    return this.points.map((point): RegisterReading => {
      const { name, access } = point;
      const last = isOverdue && isWithin(point, pending) ? exchange.fault : this.latest.get(name);
      if (access === 'w') return { name, value: undefined, quality: 'Write only' };
      if (typeof last === 'number' && isOdd(point, last))
        return { name, value: last, quality: FAULTS.oddSize.label, reason: FAULTS.oddSize.reason };
      if (typeof last === 'number') return { name, value: last, quality: 'Good' };
      return { name, value: undefined, quality: last?.label ?? 'Not read', ...(last && { reason: last.reason }) };
    });
  }

  isPolled(sent: Uint8Array): boolean {
    const request = parseRequest(this.exchange.bus.framing, sent);
    return request !== undefined && isRead(request);
  }

  retune(given: DecoderConfig): void {
    const config = given as ModbusConfig;
    checkMap(config);
    this.exchange.bus = busOf(config);
    this.points = pointsOf(config);
    this.rows.clear();
    this.latest.clear();
    // The channels are made at once, so that they are in the map's order and not in that of the reads.
    this.writer.begin(shapeOf(this.points.filter(({ access }) => access !== 'w')));
  }

  explain(frame: Uint8Array, start: number): FieldSpan[] {
    const request = this.answered.get(start);
    return request ? explainReply(this.exchange.bus.framing, frame, request, this.rowOf(request).points) : [];
  }

  private rowOf(request: Request): Row {
    const key = `${request.unitId} ${request.code} ${request.address} ${request.count}`;
    if (!this.rows.has(key)) {
      if (this.rows.size >= MOST_ROWS) this.rows.clear();
      const points = this.points.filter((point) => isRead(request) && point.access !== 'w' && isWithin(point, request));
      this.rows.set(key, { points, shape: shapeOf(points), address: request.address });
    }
    return this.rows.get(key)!;
  }

  private note(heard: Heard): void {
    const { frames } = this.output;
    const { kind, start, end, timeS } = heard;
    const setAside = (fate: 'text' | 'rejected', reason: string): void =>
      frames.note({ start, end, timeS, fate, reason });
    if (!('request' in heard)) return setAside('rejected', REASONS[heard.kind]);
    const { request } = heard;
    if (kind !== 'answer')
      return setAside(kind === 'late' ? 'rejected' : 'text', `${REASONS[heard.kind]} ${spellRequest(request)}.`);
    const { outcome } = heard;
    this.silent.delete(request.unitId);
    const placedS = this.write(this.rowOf(request), outcome, timeS);
    if (outcome.fault) return setAside('rejected', `${outcome.fault.reason} It answers ${spellRequest(request)}.`);
    if (!isRead(request)) return setAside('text', `It confirms ${spellRequest(request)}.`);
    const reason = `Read ${spellSpan(request)}`;
    if (this.rowOf(request).points.length === 0) return setAside('text', `${reason}, where the map has nothing.`);
    frames.plotted(start, end, placedS, reason);
    this.answered.set(start, request);
    if (this.answered.size > LIMITS.framesLogged) this.answered.delete(this.answered.keys().next().value!);
  }

  /** After two in a row the unit is gone, and so are its values that a slowed poll has not come to yet. */
  private giveUp(request: Request, fault: Fault, timeS: number): void {
    const { unitId } = request;
    this.write(this.rowOf(request), { fault }, timeS);
    const points = this.points.filter(
      (point) => point.unitId === unitId && typeof this.latest.get(point.name) === 'number',
    );
    if (this.silent.has(unitId)) this.write({ points, shape: shapeOf(points), address: 0 }, { fault }, timeS);
    this.silent.add(unitId);
  }

  /** Returns the time that it was given. */
  private write({ points, shape, address }: Row, { data, fault }: Outcome, timeS: number): number {
    const { writer } = this;
    if (points.length === 0) return timeS;
    const first = writer.begin(shape);
    for (const [column, point] of points.entries()) {
      const value = data ? valueOf(point, data, address) : NaN;
      writer.values[first + column] = value;
      this.latest.set(point.name, Number.isNaN(value) ? (fault ?? FAULTS.notANumber) : value);
    }
    return writer.end(timeS, this.position);
  }
}
