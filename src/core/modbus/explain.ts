import { viewOf } from '../bytes';
import type { FieldSpan } from '../decode/decoder';
import { countOf, hexOf } from '../text';
import type { Framing, Request } from './frames';
import { dataBytes, PDU_START, TABLES } from './frames';
import type { Point } from './registers';
import { placeOf, valueOf } from './registers';

/** The parts of a good reply to a read, for the Hex tab. Values that share bytes share a part. */
export function explainReply(framing: Framing, frame: Uint8Array, request: Request, points: Point[]): FieldSpan[] {
  const at = PDU_START[framing];
  const dataAt = at + 2;
  const part = (start: number, size: number, name: string, value: string | number): FieldSpan => ({
    start,
    end: start + size,
    name,
    value: String(value),
  });
  const values: FieldSpan[] = [];
  for (const point of points.toSorted((a, b) => a.address - b.address)) {
    const [start, end] = placeOf(point, request.address);
    const value = `${valueOf(point, frame.subarray(dataAt), request.address)} ${point.unit ?? ''}`.trim();
    const last = values.at(-1);
    if (last && last.end > dataAt + start) last.value += `, ${point.name} ${value}`;
    else values.push(part(dataAt + start, end - start, point.name, value));
  }
  const head = [
    part(0, 2, 'Transaction', viewOf(frame).getUint16(0)),
    part(2, 2, 'Protocol', 'Modbus'),
    part(4, 2, 'Length', countOf(frame.length - 6, 'byte')),
  ];
  return [
    ...(framing === 'tcp' ? head : []),
    part(at - 1, 1, 'Unit', frame[at - 1]!),
    part(at, 1, 'Function', `${request.code}, read ${TABLES[request.table].noun}s`),
    part(at + 1, 1, 'Data', countOf(dataBytes(request), 'byte')),
    ...values,
    ...(framing === 'rtu' ? [part(frame.length - 2, 2, 'CRC', `${hexOf(frame.subarray(-2))}, correct`)] : []),
  ];
}
