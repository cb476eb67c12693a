import type { CaptureRecord } from '../capture/format';
import type { Review } from '../engine/captureApi';
import { partitionPoint } from '../search';
import type { Secret } from '../secrets/findings';
import { findSecrets } from '../secrets/findSecrets';
import { STAR } from '../secrets/masking';
import { SecretScanner } from '../secrets/scanner';
import { bytesOf, textOf } from '../text';

const MOST_EXAMPLES = 100;

/** One direction of a capture. It is read twice: to scan, then to blank. */
class Stream {
  readonly scanner = new SecretScanner();
  scanned = 0;
  blanked = 0;
}

/** Finds what looks like a secret in a capture's records, and can then put stars in its place. */
export class Censor {
  private readonly streams = { received: new Stream(), sent: new Stream() };
  private readonly inTexts: Secret[] = [];

  /** For UTF-16, which of each two bytes holds an ASCII letter. */
  private readonly letterByte: number | undefined;

  constructor(
    private readonly where: string,
    encoding = '',
  ) {
    this.letterByte = /^utf-16/i.test(encoding) ? Number(/be$/i.test(encoding)) : undefined;
  }

  get count(): number {
    return this.found.length;
  }

  private get found(): Secret[] {
    return [...this.inTexts, ...this.streams.received.scanner.found, ...this.streams.sent.scanner.found];
  }

  scan(record: CaptureRecord): void {
    if (record.kind === 'event') return void this.blankTexts(record.event);
    const stream = this.streams[record.kind];
    const { letterByte } = this;
    const { bytes } = record;
    if (letterByte === undefined) stream.scanner.push(bytes, stream.scanned);
    else
      stream.scanner.push(
        bytes.filter((_, i) => (stream.scanned + i) % 2 === letterByte),
        (stream.scanned + 1 - letterByte) >>> 1,
      );
    stream.scanned += bytes.length;
  }

  finish(): void {
    for (const { scanner } of Object.values(this.streams)) scanner.finish();
  }

  /** One of each, since a device may print the same line at every boot. */
  examples(): Review['secrets'] {
    const distinct = new Map(this.found.filter(({ excerpt }) => excerpt).map((secret) => [secret.excerpt, secret]));
    return [...distinct.values()]
      .slice(0, MOST_EXAMPLES)
      .map(({ kind, excerpt }) => ({ where: this.where, kind, excerpt }));
  }

  blank(record: CaptureRecord): CaptureRecord {
    if (record.kind === 'event') return { ...record, event: this.blankTexts(record.event) };
    const stream = this.streams[record.kind];
    const bytes = starred(record.bytes, stream.blanked, stream.scanner.found, this.letterByte);
    stream.blanked += bytes.length;
    return { ...record, bytes };
  }

  /** A copy of a JSON value, with stars for the secrets in its strings. */
  blankTexts<Value>(value: Value): Value {
    const json = JSON.stringify(value, (key, field: unknown) => {
      // A result's numbers are base64, which may spell anything.
      const found = typeof field === 'string' && key !== 'numbers' ? findSecrets(field) : [];
      this.inTexts.push(...found);
      return found.length > 0 ? textOf(starred(bytesOf(field as string), 0, found)) : field;
    });
    return JSON.parse(json) as Value;
  }
}

function starred(bytes: Uint8Array, offset: number, secrets: Secret[], letterByte?: number): Uint8Array {
  const width = letterByte === undefined ? 1 : 2;
  let result = bytes;
  for (
    let i = partitionPoint(secrets.length, (each) => width * secrets[each]!.end <= offset);
    i < secrets.length;
    i++
  ) {
    const [start, end] = [width * secrets[i]!.start, width * secrets[i]!.end];
    if (start >= offset + bytes.length) break;
    if (result === bytes) result = bytes.slice();
    for (let at = Math.max(start, offset); at < Math.min(end, offset + bytes.length); at++)
      result[at - offset] = at % width === (letterByte ?? 0) ? STAR : 0;
  }
  return result;
}
