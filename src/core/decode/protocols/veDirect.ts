import { CR, hasAt, LF } from '../../bytes';
import { bytesOf, hexOf } from '../../text';
import type { FieldSpan } from '../decoder';
import type { FrameFormat, Unplotted } from '../frames/frameFormat';
import { CUT_OPENING, NEEDS_MORE, NOT_A_FRAME, WRONG_CHECKSUM } from '../frames/frameFormat';
import type { MessageField, MessageWriter } from '../messageWriter';
import { hexDigit, indexIn, isCapital, isPrintable, numberAt, span, TAB, textAt } from './ascii';
import { ByteKeyed } from './byteKeyed';
import { LooseRow } from './looseRow';

const COLON = 0x3a;
export const LONGEST_BLOCK = 2048;
const LONGEST_LABEL = 16;
const LONGEST_RECORD = 256;
export const CHECKSUM_LABEL = bytesOf('Checksum\t');
const FIRST_LABEL = bytesOf('\r\nPID\t');

const HEX_RECORD: Unplotted = { fate: 'header', reason: 'A record of the HEX protocol.' };

/** The units are the protocol's own, so values are as sent. */
const LABELS_BY_UNIT: Record<string, string> = {
  mV: 'V V2 V3 VS VM VPV H7 H8 H15 H16',
  mA: 'I I2 I3 IL',
  W: 'P PPV H21 H23 DC_IN_P',
  mAh: 'CE H1 H2 H3 H6',
  '‰': 'SOC DM',
  '°C': 'T',
  min: 'TTG',
  s: 'H9',
  '0.01 kWh': 'H17 H18 H19 H20 H22',
  '0.01 V': 'AC_OUT_V DC_IN_V',
  '0.1 A': 'AC_OUT_I DC_IN_I',
  VA: 'AC_OUT_S',
  '': 'AR OR CS ERR MODE WARN MPPT MON HSDS H4 H5 H10 H11 H12 H13 H14',
};
const UNITS = new Map(
  Object.entries(LABELS_BY_UNIT).flatMap(([unit, labels]) => labels.split(' ').map((label) => [label, unit])),
);
const TEXTS = new Set(['LOAD', 'Alarm', 'ALARM', 'Relay', 'RELAY', 'PID', 'FW', 'FWE', 'SER#', 'BMV']);
const FEATURED = new Map([
  ['V', 'Battery voltage'],
  ['I', 'Battery current'],
  ['P', 'Power'],
  ['PPV', 'Power'],
  ['VPV', 'Panel voltage'],
  ['SOC', 'value'],
  ['TTG', 'value'],
  ['H20', 'value'],
  ['AC_OUT_S', 'value'],
]);

export const isVictronLabel = (label: string): boolean => UNITS.has(label) || TEXTS.has(label);
const fieldOf = (name: string): MessageField => ({
  name,
  unit: UNITS.get(name),
  isText: TEXTS.has(name),
  featured: FEATURED.get(name),
});

/** The length of the HEX record that begins with a colon here. */
function recordLengthAt(bytes: Uint8Array, at: number, end: number): number {
  let next = at + 1;
  while (next < end && next - at < LONGEST_RECORD && hexDigit(bytes[next]!) >= 0) next++;
  if (next === end) return NEEDS_MORE;
  return bytes[next] === LF && next - at > 3 ? next + 1 - at : NOT_A_FRAME;
}

/** Victron's text protocol. Blocks may be interrupted anywhere by records of its HEX protocol, which the sum leaves out. */
export class VeDirect implements FrameFormat {
  readonly name = 'VE.Direct';
  readonly firstBytes = [CR, COLON];
  /** A damaged block is taken whole and refused by `read`: one in 256 of its tails would pass the sum by chance. */
  readonly hasChecksum = false;
  private readonly fields = new ByteKeyed(fieldOf);
  private readonly texts = new ByteKeyed((text) => text);
  private readonly row = new LooseRow();
  private readonly block = new Uint8Array(LONGEST_BLOCK + 1);
  private blockLength = 0;
  private isFirstBlock = true;

  lengthAt(bytes: Uint8Array, at: number, end: number): number {
    if (bytes[at] === COLON) return recordLengthAt(bytes, at, end);
    const limit = Math.min(end, at + LONGEST_BLOCK);
    /** How far into the line, where CR is 0. It stops counting at the tab. */
    let column = 0;
    let matched = 0;
    let isInValue = true;
    for (let next = at; next < limit; next++) {
      const byte = bytes[next]!;
      if (matched === CHECKSUM_LABEL.length) return next + 1 - at;
      if (byte === COLON) {
        const length = recordLengthAt(bytes, next, end);
        if (length <= 0) return length;
        next += length - 1;
      } else if (isInValue) {
        if (byte === CR) {
          column = matched = 0;
          isInValue = false;
        } else if (!isPrintable(byte)) return NOT_A_FRAME;
      } else {
        column++;
        if (matched === column - 2 && byte === CHECKSUM_LABEL[matched]) matched++;
        if (column > 2 && byte === TAB) isInValue = true;
        else if (
          column === 1 ? byte !== LF : column === 2 ? !isCapital(byte) : !isPrintable(byte) || column > LONGEST_LABEL
        )
          return NOT_A_FRAME;
      }
    }
    return end - at < LONGEST_BLOCK ? NEEDS_MORE : NOT_A_FRAME;
  }

  isIntact(): boolean {
    return true;
  }

  /** Copies a block without its HEX records, and says whether its bytes add up to 0. */
  addsUp(bytes: Uint8Array, start: number, end: number): boolean {
    const { block } = this;
    let sum = bytes[end - 1]!;
    let length = 0;
    for (let at = start; at < end - 1; at++) {
      if (bytes[at] === COLON) at = indexIn(bytes, LF, at, end);
      else sum += block[length++] = bytes[at]!;
    }
    this.blockLength = length;
    return (sum & 0xff) === 0;
  }

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    if (bytes[start] === COLON) return HEX_RECORD;
    const mayBeCut = this.isFirstBlock && !hasAt(bytes, start, FIRST_LABEL);
    this.isFirstBlock = false;
    if (!this.addsUp(bytes, start, end)) return mayBeCut ? CUT_OPENING : WRONG_CHECKSUM;
    const { block, row } = this;
    const last = this.blockLength - CHECKSUM_LABEL.length;
    for (let at = 2; at < last;) {
      const tab = indexIn(block, TAB, at, last);
      const lineEnd = indexIn(block, CR, tab, last);
      const field = this.fields.get(block, at, tab);
      if (field.isText) row.addText(field, this.texts.get(block, tab + 1, lineEnd));
      else row.add(field, numberAt(block, tab + 1, lineEnd));
      at = lineEnd + 2;
    }
    row.write(writer, arrivalS, position);
    return 'Block';
  }

  explain(frame: Uint8Array): FieldSpan[] {
    const last = frame.length - 1;
    const spans: FieldSpan[] = [];
    for (let at = 2; frame[0] === CR && at < last;) {
      const lineEnd = indexIn(frame, CR, at, last);
      const [label = '', value = ''] = textAt(frame, at, lineEnd)
        .replace(/:[\dA-F]+\n/gi, '')
        .split('\t');
      spans.push(
        lineEnd === last
          ? span(at, last + 1, label, hexOf(frame.subarray(last)))
          : span(at, lineEnd, label, value, UNITS.get(label)),
      );
      at = lineEnd + 2;
    }
    return spans;
  }
}
