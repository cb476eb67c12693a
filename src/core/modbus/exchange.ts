import { hasAt, joinBytes } from '../bytes';
import type { Arrival, Interruption } from '../decode/decoder';
import type { Fault } from './faults';
import { FAULTS, silence } from './faults';
import type { Request } from './frames';
import { dataBytes, hasGoodCrc, isRead, LONGEST_FRAME, parseRequest } from './frames';
import type { Bus } from './registers';
import type { Outcome } from './replies';
import { mayAnswer, outcomeOf, rtuLength, tcpLength } from './replies';

/** The frame is [start, end) of the stream. A `copy` is a write's reply or its echo, which are the same bytes. */
export type Heard = { start: number; end: number; timeS: number } & (
  | { kind: 'answer'; request: Request; outcome: Outcome }
  | { kind: 'echo' | 'copy' | 'late'; request: Request }
  | { kind: 'unasked' | 'noise' }
);

interface Asked extends Request {
  sentS: number;
  hasCopy: boolean;
}

interface Listener {
  heard(heard: Heard): void;
  unanswered(request: Request, fault: Fault, timeS: number): void;
}

const MOST_OWED = 256;
const LEAST_PATIENCE_S = 3;
const PATIENCE_TIMEOUTS = 3;

const isSame = (a: Request, b: Request): boolean => a.unitId === b.unitId && hasAt(a.pdu, 0, b.pdu);

/**
 * Pairs replies with requests from the bytes and the times of sending alone, so that a capture pairs as it did live. An RTU
 * reply does not say which address it is from. So a request that was given up stays owed for a while, and a reply that
 * could be its is never taken for another's.
 */
export class Exchange {
  pending: Asked | undefined;
  private owed: Asked[] = [];
  /** Whether the adapter hands back what is sent. Any request but a single write shows it. */
  private echoes: boolean | undefined;
  private awaitedEcho: Asked | undefined;
  /** The first `skipped` bytes begin no frame. */
  private held: Uint8Array = new Uint8Array();
  private skipped = 0;
  private heldStart = 0;
  private heardS = 0;

  constructor(
    public bus: Bus,
    private readonly listener: Listener,
  ) {}

  /** What is wrong with the pending request, if nothing more comes. */
  get fault(): Fault {
    const { held, skipped, pending } = this;
    if (held.length === 0) return silence(pending!.unitId);
    return hasGoodCrc(held) ? FAULTS.misfit : skipped === 0 ? FAULTS.short : FAULTS.garbled;
  }

  /** Until when the reply to this request could be mistaken for that to an earlier one. */
  doubtfulUntilS(request: Request): number {
    if (this.bus.framing === 'tcp') return -Infinity;
    const isAlike = (old: Asked): boolean =>
      old.unitId === request.unitId &&
      old.code === request.code &&
      !old.hasCopy &&
      !isSame(old, request) &&
      (!isRead(old) || dataBytes(old) === dataBytes(request));
    return Math.max(...this.open.filter(isAlike).map((old) => this.expiryOf(old)));
  }

  sent(bytes: Uint8Array, timeS: number): void {
    const { pending, bus } = this;
    if (pending && !pending.hasCopy) {
      this.listener.unanswered(pending, this.fault, timeS);
      this.owed.push(pending);
    }
    // A TCP stream has no silences, so a frame may go on after this.
    this.dropNoise(bus.framing === 'rtu' ? this.held.length : this.skipped);
    this.owed = this.owed.filter((old) => timeS < this.expiryOf(old)).slice(-MOST_OWED);
    const request = parseRequest(bus.framing, bytes.slice());
    this.pending = request && { ...request, sentS: timeS, hasCopy: false };
    this.awaitedEcho = bus.framing === 'rtu' ? this.pending : undefined;
  }

  received({ bytes, offset, toS }: Arrival): void {
    this.heldStart = offset - this.held.length;
    this.held = joinBytes([this.held, bytes]);
    this.heardS = toS;
    while (this.skipped < this.held.length && this.step());
  }

  /** A reply that is owed may still come after the link reopens. Damage needs no handling, since the CRC shows it. */
  interrupt(interruption: Interruption): void {
    if (interruption === 'damaged') return;
    this.dropNoise(this.held.length);
    this.owed = this.open;
    this.pending = this.awaitedEcho = this.echoes = undefined;
  }

  /** The requests whose reply may yet come, oldest first. */
  get open(): Asked[] {
    return this.pending ? [...this.owed, this.pending] : this.owed;
  }

  private expiryOf({ sentS }: Asked): number {
    return sentS + Math.max(LEAST_PATIENCE_S, (PATIENCE_TIMEOUTS * this.bus.timeoutMs) / 1000);
  }

  /** Takes a frame or skips a byte. False, if it needs more bytes to tell. */
  private step(): boolean {
    const bytes = this.held.subarray(this.skipped);
    const { awaitedEcho: sent } = this;
    const isCopy = sent && hasAt(bytes, 0, sent.frame.subarray(0, bytes.length));
    const isOwnReply = sent?.code === 5 || sent?.code === 6;
    if (isCopy && !(isOwnReply && this.echoes === false)) {
      if (bytes.length >= sent.frame.length) return this.takeEcho(sent, isOwnReply);
      // A reply can be the very bytes that its request begins with.
      if (this.echoes !== false || !hasGoodCrc(bytes)) return false;
    }
    const length =
      this.bus.framing === 'tcp' ? tcpLength(bytes) : Math.max(0, ...this.open.map((each) => rtuLength(bytes, each)));
    if (length > bytes.length) return false;
    if (length > 0) this.takeReply(bytes.subarray(0, length));
    else if (++this.skipped === LONGEST_FRAME) this.dropNoise(this.skipped);
    return true;
  }

  private takeEcho(request: Asked, isOwnReply: boolean): true {
    this.awaitedEcho = undefined;
    if (!isOwnReply) this.echoes = true;
    request.hasCopy = this.echoes === undefined;
    this.listener.heard({ kind: request.hasCopy ? 'copy' : 'echo', request, ...this.take(request.frame.length) });
    return true;
  }

  private takeReply(frame: Uint8Array): void {
    const { pending, listener, bus } = this;
    const isClean = this.skipped === 0;
    const place = this.take(frame.length);
    const candidates = this.open.filter((each) => mayAnswer(bus.framing, frame, each));
    const request = candidates.find((each) => outcomeOf(bus.framing, frame, each).data) ?? candidates[0];
    if (!request) return listener.heard({ kind: 'unasked', ...place });
    // A unit answers in order, so it will not answer what it was asked before.
    const at = this.open.indexOf(request);
    this.owed = this.owed.filter((old, i) => i > at || old.unitId !== request.unitId);
    const outcome = outcomeOf(bus.framing, frame, request);
    // Which of two like requests it answers does not matter, nor which of two reads has failed. One reply is still owed.
    const servesPending =
      pending && candidates.includes(pending) && (isSame(request, pending) || (outcome.fault && isRead(pending)));
    if (request !== pending && !servesPending) return listener.heard({ kind: 'late', request, ...place });
    if (request !== pending) this.owed.push(pending);
    else if (request.hasCopy) this.echoes = true;
    else if (this.awaitedEcho && isClean && outcome.data) this.echoes = false;
    this.pending = this.awaitedEcho = undefined;
    listener.heard({ kind: 'answer', request: pending, outcome, ...place });
  }

  /** The next bytes after the skipped ones. */
  private take(length: number): { start: number; end: number; timeS: number } {
    this.dropNoise(this.skipped);
    const start = this.heldStart;
    this.held = this.held.subarray(length);
    this.heldStart += length;
    return { start, end: start + length, timeS: this.heardS };
  }

  private dropNoise(length: number): void {
    if (length === 0) return;
    const kind = hasGoodCrc(this.held.subarray(0, length)) ? 'unasked' : 'noise';
    this.skipped = 0;
    this.listener.heard({ kind, ...this.take(length) });
  }
}
