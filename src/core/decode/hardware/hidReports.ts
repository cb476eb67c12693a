import { bytesOf, textOf } from '../../text';
import type { Decoder, DecoderOutput, FieldSpan } from '../decoder';
import { FramedDecoder } from '../frames/framedDecoder';
import type { Unplotted } from '../frames/frameFormat';
import type { MessageWriter } from '../messageWriter';
import { span } from '../protocols/ascii';
import type { InputReport, ReportLayout } from './hidLayout';
import { fieldValue, layoutsOf } from './hidLayout';
import { HEAD_BYTES, RECORD_KINDS, RecordFormat, recordOf } from './records';

const DATA = HEAD_BYTES + 1;
const DESCRIBED: Unplotted = { fate: 'header', reason: 'Describes the reports.' };
const UNREADABLE: Unplotted = { fate: 'rejected', reason: 'The description of the reports is damaged.' };
const UNKNOWN: Unplotted = { fate: 'rejected', reason: 'The device did not describe a report with this id.' };
const EMPTY: Unplotted = { fate: 'header', reason: 'A report with no values.' };

/** A connection begins with this, so its capture decodes with no device, and a new firmware's reports as they now are. */
export const descriptorRecord = (reports: InputReport[]): Uint8Array =>
  recordOf('descriptor', bytesOf(JSON.stringify(reports)));

export const reportRecord = (reportId: number, data: Uint8Array): Uint8Array => recordOf('report', [reportId], data);

class HidReports extends RecordFormat {
  readonly name = 'HID';
  /** The newest descriptor, as JSON. */
  descriptor: string | undefined;
  private layouts = new Map<number, ReportLayout>();

  constructor(learned: unknown) {
    super([RECORD_KINDS.descriptor, RECORD_KINDS.report]);
    if (typeof learned === 'string') this.learn(learned);
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    if (bytes[start + 1] === RECORD_KINDS.descriptor)
      return this.learn(textOf(bytes.subarray(start + HEAD_BYTES, end)));
    const layout = end - start >= DATA && this.layouts.get(bytes[start + HEAD_BYTES]!);
    if (!layout) return UNKNOWN;
    if (layout.fields.length === 0) return EMPTY;
    let column = writer.begin(layout.shape);
    for (const field of layout.fields) writer.values[column++] = fieldValue(field, bytes, start + DATA, end);
    writer.end(arrivalS, position);
    return 'Input report';
  }

  override explain(frame: Uint8Array): FieldSpan[] {
    if (frame[1] !== RECORD_KINDS.report || frame.length < DATA) return super.explain(frame);
    const id = frame[HEAD_BYTES]!;
    const fields = (this.layouts.get(id)?.fields ?? []).map((field) => {
      const [start, end] = [field.firstBit >> 3, Math.ceil((field.firstBit + field.bitCount) / 8)];
      return span(DATA + start, DATA + end, field.name, fieldValue(field, frame, DATA, frame.length), field.unit);
    });
    return [
      ...super.explain(frame),
      span(HEAD_BYTES, DATA, 'report id', id),
      ...fields.filter(({ end }) => end <= frame.length),
    ];
  }

  private learn(descriptor: string): Unplotted {
    try {
      this.layouts = layoutsOf(JSON.parse(descriptor) as InputReport[]);
      this.descriptor = descriptor;
      return DESCRIBED;
    } catch {
      // The earlier layouts may be another firmware's.
      this.layouts = new Map();
      this.descriptor = undefined;
      return UNREADABLE;
    }
  }
}

/** It hands the descriptor on as what it has learned, for a capture that is started in the middle of a connection. */
export function createHidDecoder(output: DecoderOutput, learned: unknown): Decoder {
  const format = new HidReports(learned);
  return new FramedDecoder(output, { kind: 'hid' }, { formatsFor: () => [format], learned: () => format.descriptor });
}
