import type { CaptureEvent, CaptureRecord } from '../capture/format';
import { PasswordGuard } from '../capture/passwordGuard';
import { secondsPerByte } from '../lineSpeed';
import type { LinkConfig } from '../project/source';
import type { Decoding } from './decoding';
import { OVERRUN } from './decoding';
import { RateMeter } from './rateMeter';

export type LineError = 'break' | 'framing' | 'parity' | 'overrun';

export const UNPLUGGED = 'Unplugged';
export const LOST = 'Connection lost';
/** Whether a connection ended with nobody asking. */
export const isOutage = (why: string | undefined): boolean => why === UNPLUGGED || why === LOST;
const LINE_ERRORS: Record<LineError, string> = {
  break: 'Break',
  framing: 'Framing error',
  parity: 'Parity error',
  overrun: OVERRUN,
};

/** Turns what happens on a link into a capture's records. */
export class Intake {
  readonly frameRate = new RateMeter();
  /** The connection that is open, if any. */
  open: { sinceS: number; offset: number; framingErrors: number; hasPrompted?: boolean } | undefined;
  /** When and why the last one ended. */
  ended: { atS: number; why: string } | undefined;
  /** Each hears every record as it is made, and so never a stored one. */
  readonly listeners = new Set<(record: CaptureRecord) => void>();
  /** More has arrived than has been recorded. */
  isMidRead = false;
  private guard = new PasswordGuard();
  private latestArrivalS = 0;
  private nowS = 0;

  constructor(
    private readonly link: () => LinkConfig,
    private readonly decoding: () => Decoding,
    private readonly keep: (record: CaptureRecord) => void,
  ) {}

  opened(atS: number): void {
    const event = { kind: 'connect', text: 'Connected', link: this.link() } as const;
    this.record({ kind: 'event', event, fromS: atS, toS: atS });
    this.open = { sinceS: atS, offset: this.decoding().raw.end, framingErrors: 0 };
    this.guard = new PasswordGuard();
  }

  closed(atS: number, why: string): void {
    this.store(this.guard.release(Infinity), atS);
    this.open = undefined;
    this.ended = { atS, why };
    this.note('gap', why, atS);
  }

  /** `atS` is when the whole read had come, of which `bytesToFollow` are handed in later. */
  receive(bytes: Uint8Array, atS: number, bytesToFollow = 0): void {
    this.isMidRead = bytesToFollow > 0;
    this.store(this.guard.filter(bytes, atS), atS, bytesToFollow);
  }

  /** Returns whether the bytes were kept out of the capture. */
  sent(bytes: Uint8Array, atS: number, isFile = false): boolean {
    const { raw } = this.decoding();
    const isSecret = !isFile && this.guard.isSecret(bytes, raw.end, (from) => raw.read(from, raw.end));
    if (isSecret) this.note('withheld', 'Typed at a password prompt, and not stored', atS);
    else this.record({ kind: 'sent', bytes, fromS: atS, toS: atS });
    return isSecret;
  }

  lineError(error: LineError, atS: number): void {
    if ((error === 'framing' || error === 'parity') && this.open) this.open.framingErrors++;
    this.note('error', LINE_ERRORS[error], atS);
  }

  note(kind: CaptureEvent['kind'], text: string, atS = Math.max(this.nowS, this.latestArrivalS)): void {
    this.record({ kind: 'event', event: { kind, text }, fromS: atS, toS: atS });
  }

  tick(nowS: number): void {
    this.nowS = nowS;
    this.store(this.guard.release(nowS), nowS);
    const { frames } = this.decoding();
    this.frameRate.note(nowS, frames.counts.plotted, frames);
  }

  private record(record: CaptureRecord): void {
    this.keep(record);
    for (const listener of this.listeners) listener(record);
  }

  private store(bytes: Uint8Array, atS: number, bytesToFollow = 0): void {
    if (bytes.length === 0) return;
    // USB delivers in bursts, so a read is spread over its time on the wire, but never back before the last one.
    const earliestS = Math.max(this.latestArrivalS, this.open?.sinceS ?? 0);
    const endS = Math.max(atS, earliestS);
    const length = bytes.length + bytesToFollow;
    const fromS = Math.max(earliestS, endS - length * secondsPerByte(this.link()));
    const toS = (this.latestArrivalS = endS - ((endS - fromS) * bytesToFollow) / length);
    this.record({ kind: 'received', bytes, fromS, toS });
  }
}
