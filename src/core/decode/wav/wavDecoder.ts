import { LIMITS } from '../../limits';
import type { Series } from '../../series/series';
import { countOf, grouped, messageOf } from '../../text';
import { ByteQueue } from '../byteQueue';
import type { Arrival, Decoder, DecoderOutput, Finding, Interruption } from '../decoder';
import { COLUMN_NOT_SEEN } from '../time/timeNotices';
import type { WavFormat, WavHeader } from './wavHeader';
import { damagedWav, readWavHeader, tagAt } from './wavHeader';

const BATCH_FRAMES = 1024;
const LONGEST_HEADER = 16 * 2 ** 20;

function sampleAt(view: DataView, at: number, { isFloat, sampleBytes }: WavFormat): number {
  if (isFloat) {
    const value = sampleBytes === 4 ? view.getFloat32(at, true) : view.getFloat64(at, true);
    return Number.isFinite(value) ? value : NaN;
  }
  if (sampleBytes === 1) return (view.getUint8(at) - 128) / 128;
  if (sampleBytes === 2) return view.getInt16(at, true) / 2 ** 15;
  if (sampleBytes === 3) return (view.getInt8(at + 2) * 2 ** 16 + view.getUint16(at, true)) / 2 ** 23;
  return view.getInt32(at, true) / 2 ** 31;
}

/** Reads uncompressed WAV, scaled so that full scale is ±1. */
export class WavDecoder implements Decoder {
  readonly notices = new Set<string>();
  readonly isGuessing = false;
  /** A header is no help without knowing where a frame begins. */
  readonly learned = undefined;
  private readonly queue = new ByteQueue();
  private readonly times = new Float64Array(BATCH_FRAMES);
  private readonly values = new Float64Array(BATCH_FRAMES);
  private header: WavHeader | undefined;
  private series: (Series | undefined)[] = [];
  private frames = 0;
  private remainingBytes = Infinity;
  /** Nothing further is samples. */
  private isOver = false;

  constructor(private readonly output: DecoderOutput) {}

  get format(): string {
    return this.header ? 'WAV' : 'unknown';
  }

  get understood(): Finding[] {
    if (!this.header) return [];
    const { rateHz, sampleBytes, isFloat } = this.header;
    return [
      { label: 'Sample rate', value: `${grouped(rateHz)} Hz` },
      { label: 'Samples', value: `${sampleBytes * 8}-bit ${isFloat ? 'floating point' : 'integers, scaled to ±1'}` },
    ];
  }

  push({ bytes, offset, toS }: Arrival): void {
    if (this.isOver) return;
    this.queue.add(bytes, offset);
    if (!this.header) this.readHeader();
    if (!this.header) return;
    this.readFrames(this.header, toS);
    const frameBytes = this.header.channelCount * this.header.sampleBytes;
    if (this.remainingBytes >= frameBytes || this.queue.length < this.remainingBytes + 9) return;
    this.readPastData();
    if (!this.isOver) this.readFrames(this.header, toS);
  }

  finish(): void {
    const { header, queue } = this;
    if (this.isOver) return;
    if (!header) return this.stop(damagedWav('it ends before its samples begin').message);
    const frameBytes = header.channelCount * header.sampleBytes;
    if (this.remainingBytes < frameBytes) return;
    if (Number.isFinite(this.remainingBytes)) {
      const stated = grouped(Math.floor(header.dataBytes / frameBytes));
      this.notices.add(
        `The file is cut short: it has ${grouped(this.frames)} of the ${stated} samples that its header states.`,
      );
    }
    // One byte may be the padding of a chunk of odd size.
    if (queue.length === 0 || (queue.length === 1 && frameBytes % 2 === 1 && queue.bytes[0] === 0)) return;
    const place = { start: queue.offset, end: queue.offset + queue.length, timeS: 0 };
    this.output.frames.note({
      ...place,
      fate: 'rejected',
      reason: 'Cut off: the file ends in the middle of a sample.',
      quote: '',
    });
  }

  interrupt(interruption: Interruption): void {
    this.queue.drop(this.queue.length);
    if (interruption === 'damaged')
      return this.stop('Bytes were lost, so the samples after them cannot be lined up. Connect again.');
    this.header = undefined;
    this.isOver = false;
    this.frames = 0;
    this.output.clock.restart();
    this.output.channels.markRestart();
  }

  retune(): void {}

  private stop(notice: string): void {
    this.notices.add(notice);
    this.isOver = true;
  }

  private readHeader(): void {
    const { queue } = this;
    const { channels, clock, frames } = this.output;
    try {
      this.header = readWavHeader(queue.bytes);
    } catch (error) {
      return this.stop(messageOf(error));
    }
    if (!this.header)
      return queue.length > LONGEST_HEADER ? this.stop(damagedWav('its samples never begin').message) : undefined;
    const { channelCount, dataStart, dataBytes } = this.header;
    const names =
      channelCount === 2 ? ['Left', 'Right'] : Array.from({ length: channelCount }, (_, i) => `Channel ${i + 1}`);
    this.series = names.map((name, i) => this.series[i] ?? channels.add(name, name, '')?.series);
    if (this.series.includes(undefined))
      this.notices.add(
        `A source can have ${countOf(LIMITS.channelsPerSource, 'channel')}, so the further ones were left out.`,
      );
    if (clock.config.kind === 'column') this.notices.add(COLUMN_NOT_SEEN);
    frames.note({
      start: queue.offset,
      end: queue.offset + dataStart,
      timeS: 0,
      fate: 'header',
      reason: 'Gives the format.',
      quote: '',
    });
    queue.drop(dataStart);
    this.remainingBytes = dataBytes;
  }

  private readFrames(header: WavHeader, arrivalS: number): void {
    const { queue, times, values } = this;
    const { clock, frames } = this.output;
    const { view, length, offset } = queue;
    const frameBytes = header.channelCount * header.sampleBytes;
    const total = Math.floor(Math.min(length, this.remainingBytes) / frameBytes);
    const usesOwnRate = clock.config.kind === 'auto' || clock.config.kind === 'column';
    const reason = countOf(header.channelCount, 'value');
    for (let done = 0; done < total; done += BATCH_FRAMES) {
      const count = Math.min(BATCH_FRAMES, total - done);
      for (let i = 0, start = offset + done * frameBytes; i < count; i++, start += frameBytes) {
        times[i] = usesOwnRate
          ? clock.count(this.frames + done + i, header.rateHz, arrivalS, 0)
          : clock.tick(arrivalS, this);
        frames.plotted(start, start + frameBytes, arrivalS, reason);
      }
      for (const [channel, series] of this.series.entries()) {
        const first = done * frameBytes + channel * header.sampleBytes;
        for (let i = 0; i < count; i++) values[i] = sampleAt(view, first + i * frameBytes, header);
        series?.appendRun(times, count, values, 0, 1);
      }
    }
    this.frames += total;
    this.remainingBytes -= total * frameBytes;
    queue.drop(total * frameBytes);
  }

  /** After the stated samples comes another chunk, unless the recorder stopped before it could state them all. */
  private readPastData(): void {
    const { bytes } = this.queue;
    const at = this.remainingBytes + (this.header!.dataBytes % 2);
    this.isOver = [at, this.remainingBytes].some((start) =>
      /^(?:[A-Za-z_][A-Za-z\d_]{2}[A-Za-z\d ]|ID3.|TAG.)$/s.test(tagAt(bytes, start)),
    );
    if (this.isOver) return;
    this.notices.add('The file has more samples than its header states. They were read too.');
    this.remainingBytes = Infinity;
  }
}
