import { viewOf } from '../../bytes';
import type { Decoder, DecoderOutput, FieldSpan } from '../decoder';
import { FramedDecoder } from '../frames/framedDecoder';
import type { Unplotted } from '../frames/frameFormat';
import { finiteOrGap } from '../frames/scalars';
import type { MessageWriter } from '../messageWriter';
import { Shape } from '../messageWriter';
import { span } from '../protocols/ascii';
import { HEAD_BYTES, RECORD_KINDS, RecordFormat, recordOf } from './records';

export interface AudioBlock {
  rateHz: number;
  channelCount: number;
  /** How many samples each channel had before these. */
  first: number;
  /** Interleaved. */
  samples: Float32Array;
}

const [RATE, CHANNELS, FIRST, SAMPLES] = [HEAD_BYTES, HEAD_BYTES + 4, HEAD_BYTES + 8, HEAD_BYTES + 12];
const MISSHAPEN: Unplotted = { fate: 'rejected', reason: 'Its rate, channels or length cannot be right.' };

/** Each block says all about itself, so a capture can begin at any of them. */
export function audioRecord({ rateHz, channelCount, first, samples }: AudioBlock): Uint8Array {
  const head = Uint32Array.of(rateHz, channelCount, first);
  return recordOf('audio', new Uint8Array(head.buffer), new Uint8Array(samples.buffer));
}

class AudioBlocks extends RecordFormat {
  readonly name = 'Audio';
  private readonly shapes = [new Shape([{ name: 'Sound' }]), new Shape([{ name: 'Left' }, { name: 'Right' }])];

  constructor(private readonly output: DecoderOutput) {
    super([RECORD_KINDS.audio]);
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    if (end - start < SAMPLES) return MISSHAPEN;
    const view = viewOf(bytes.subarray(start, end));
    const [rateHz = 0, channelCount = 0, first = 0] = [RATE, CHANNELS, FIRST].map((at) => view.getUint32(at, true));
    const shape = this.shapes[channelCount - 1];
    const count = (view.byteLength - SAMPLES) / 4 / channelCount;
    if (!shape || rateHz === 0 || !Number.isInteger(count)) return MISSHAPEN;
    const { clock } = this.output;
    const { values } = writer;
    const usesOwnRate = clock.config.kind !== 'rate';
    for (let i = 0, at = SAMPLES; i < count; i++) {
      const row = writer.begin(shape);
      for (let channel = 0; channel < channelCount; channel++, at += 4)
        values[row + channel] = finiteOrGap(view.getFloat32(at, true));
      const heardS = clock.isFile ? arrivalS : arrivalS - (count - i) / rateHz;
      if (usesOwnRate) writer.endAt(clock.count((first + i) >>> 0, rateHz, heardS, position));
      else writer.end(heardS, position);
    }
    return 'Block of samples';
  }

  override explain(frame: Uint8Array): FieldSpan[] {
    if (frame.length < SAMPLES) return super.explain(frame);
    const field = (at: number, name: string, unit = ''): FieldSpan =>
      span(at, at + 4, name, viewOf(frame).getUint32(at, true), unit);
    return [...super.explain(frame), field(RATE, 'rate', 'Hz'), field(CHANNELS, 'channels'), field(FIRST, 'first')];
  }
}

export const createAudioDecoder = (output: DecoderOutput): Decoder =>
  new FramedDecoder(output, { kind: 'audio' }, { formatsFor: () => [new AudioBlocks(output)] });
