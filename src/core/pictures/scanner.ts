import { crc32 } from '@foxglove/crc';
import { hasAt, viewOf } from '../bytes';
import { LIMITS } from '../limits';
import { isFrameHeader, JPEG_START, PNG_START } from './header';

/** The bytes [start, end) of a stream. */
export interface Span {
  start: number;
  end: number;
}

/** Yields whenever it needs more bytes. */
type Reading<Result> = Generator<void, Result>;

const [END_OF_IMAGE, START_OF_SCAN, COMMENT] = [0xd9, 0xda, 0xfe];
const [IHDR, IDAT, IEND] = [0x49_48_44_52, 0x49_44_41_54, 0x49_45_4e_44];
const CHUNK_FRAME_BYTES = 12;

const isApplication = (marker: number): boolean => marker >> 4 === 0xe;
const hasLength = (marker: number): boolean =>
  marker >> 4 === 0xc || (marker >= START_OF_SCAN && marker <= 0xef) || marker === COMMENT;

/** Finds whole JPEG and PNG files among other bytes by following their structure, however the bytes are split. */
export class PictureScanner {
  readonly pictures: Span[] = [];
  damaged = 0;
  /** Where the picture that is still arriving began. */
  openStart: number | undefined;
  /** The count of bytes seen. */
  end = 0;
  private buffer = new Uint8Array(0);
  /** Where the buffer begins in the stream. */
  private base = 0;
  /** All before this is settled. After damage the search goes on from here, so it skips what was seen to be whole. */
  private at = 0;
  /** The claimed end of a damaged application segment. The first picture inside is its thumbnail. */
  private thumbnailBefore = 0;
  private reading = this.search();

  /** Bytes that are missing before `offset` spoil the picture that they are in. */
  push(bytes: Uint8Array, offset = this.end): void {
    if (offset > this.end) {
      if (this.openStart !== undefined) this.damaged++;
      this.base = this.at = this.end = offset;
      this.reading = this.search();
    }
    if (this.end - this.base + bytes.length > this.buffer.length) {
      const kept = this.held(this.at);
      const size = 2 * (kept.length + bytes.length);
      if (size > this.buffer.length) this.buffer = new Uint8Array(size);
      this.buffer.set(kept);
      this.base = this.at;
    }
    this.buffer.set(bytes, this.end - this.base);
    this.end += bytes.length;
    this.reading.next();
  }

  private *search(): Reading<never> {
    for (;;) {
      this.openStart = undefined;
      while (!this.findStart()) yield;
      const start = (this.openStart = this.at);
      const isJpeg = this.held(start)[0] === 0xff;
      this.at += isJpeg ? 2 : PNG_START.length;
      if (!(yield* isJpeg ? this.jpeg(start) : this.png(start))) this.damaged++;
      else if (this.at <= this.thumbnailBefore) this.thumbnailBefore = 0;
      else {
        this.pictures.push({ start, end: this.at });
        this.openStart = undefined;
        // A stream that is joined inside a header shows a thumbnail first, and then the rest of that header.
        yield* this.need(2);
        const [first, marker] = this.held(this.at);
        if (isJpeg && first === 0xff && hasLength(marker!)) this.pictures.pop();
      }
    }
  }

  private findStart(): boolean {
    const bytes = this.held(this.at);
    const last = bytes.length - PNG_START.length;
    let i = 0;
    for (; i <= last; i++)
      if ((bytes[i] === 0xff && hasAt(bytes, i, JPEG_START)) || (bytes[i] === 0x89 && hasAt(bytes, i, PNG_START)))
        break;
    this.at += i;
    return i <= last;
  }

  private *jpeg(start: number): Reading<boolean> {
    for (let hasHeader = false, hasScan = false; this.at - start <= LIMITS.streamPictureBytes;) {
      yield* this.need(2);
      const marker = this.held(this.at)[1]!;
      if (marker === 0xff) {
        this.at++;
        continue;
      }
      if (marker === END_OF_IMAGE) this.at += 2;
      if (!hasLength(marker)) return marker === END_OF_IMAGE && hasScan;
      yield* this.need(4);
      const length = 2 + viewOf(this.held(this.at)).getUint16(2);
      hasHeader ||= isFrameHeader(marker);
      if (marker === START_OF_SCAN) {
        // Its length is checked, because nothing after it can be.
        yield* this.need(5);
        if (!hasHeader || length !== 8 + 2 * this.held(this.at)[4]!) return false;
        hasScan = true;
        this.at += 5;
        yield* this.scan(start);
        continue;
      }
      yield* this.need(length + 1);
      if (this.held(this.at)[length] !== 0xff) {
        if (isApplication(marker)) this.thumbnailBefore = this.at + length;
        return false;
      }
      this.at += length;
    }
    return false;
  }

  /** Steps over compressed data, in which FF is followed only by 00 or a restart marker. */
  private *scan(start: number): Reading<void> {
    while (this.at - start <= LIMITS.streamPictureBytes) {
      yield* this.need(2);
      const bytes = this.held(this.at);
      let i = bytes.indexOf(0xff);
      while (i >= 0 && (bytes[i + 1] === 0 || bytes[i + 1]! >> 3 === 0xd0 >> 3)) i = bytes.indexOf(0xff, i + 2);
      this.at += i < 0 ? bytes.length : i;
      if (i >= 0 && i + 1 < bytes.length) return;
    }
  }

  private *png(start: number): Reading<boolean> {
    for (let isFirst = true; ; isFirst = false) {
      yield* this.need(8);
      const head = viewOf(this.held(this.at));
      const [length, type] = [CHUNK_FRAME_BYTES + head.getUint32(0), head.getUint32(4)];
      const isNamed = /^[a-z]{4}$/i.test(String.fromCharCode(...this.held(this.at + 4).subarray(0, 4)));
      if (!isNamed || isFirst !== (type === IHDR) || this.at + length - start > LIMITS.streamPictureBytes) return false;
      // Pixels that were cut short would otherwise hide the next pictures until their length had passed.
      for (let checked = this.at; this.end < this.at + length; yield) {
        const fresh = this.held(checked);
        if (type === IDAT && fresh.some((_, i) => hasAt(fresh, i, PNG_START))) return false;
        checked = Math.max(checked, this.end - PNG_START.length);
      }
      const chunk = this.held(this.at);
      if (crc32(chunk.subarray(4, length - 4)) !== viewOf(chunk).getUint32(length - 4)) return false;
      this.at += length;
      if (type === IEND) return true;
    }
  }

  private *need(count: number): Reading<void> {
    while (this.end < this.at + count) yield;
  }

  private held(from: number): Uint8Array {
    return this.buffer.subarray(from - this.base, this.end - this.base);
  }
}
