import { LF } from '../../bytes';
import { LIMITS } from '../../limits';
import type { FieldSpan } from '../decoder';
import type { Unplotted } from '../frames/frameFormat';
import type { MessageField, MessageWriter } from '../messageWriter';
import { COMMA, MINUS, PLUS, POINT, readNumber, SPACE } from '../text/numberBytes';
import { isLetter, span } from './ascii';
import { ByteKeyed } from './byteKeyed';
import type { LineReader } from './lines';
import { LooseRow } from './looseRow';

const SEMICOLON = 0x3b;
const COLON = 0x3a;
/** Percent, and the number sign of Keithley's `RDNG#`. */
const UNIT_SIGNS = new Set([0x25, 0x23]);
const LONGEST_UNIT = 8;
const NOT_READINGS: Unplotted = { fate: 'text', reason: 'A reply that is not a list of numbers.' };

/** Replies such as `+4.70120E+03`, `1.2 V,0.5 A` and `:MEAS:VOLT 1.2`. */
export class Scpi implements LineReader {
  readonly name = 'SCPI';
  private readonly row = new LooseRow();
  private readonly number = new Float64Array(1);
  /** For each column, by unit. */
  private readonly fields: ByteKeyed<MessageField>[] = [];
  private hasOverload = false;

  constructor(
    private readonly names: string[],
    private readonly overload = 9.9e37,
  ) {}

  read(
    bytes: Uint8Array,
    start: number,
    end: number,
    writer: MessageWriter,
    arrivalS: number,
    position: number,
  ): string | Unplotted {
    if (!this.parse(bytes, start, end)) return NOT_READINGS;
    this.row.write(writer, arrivalS, position);
    return this.hasOverload ? 'Overload' : 'Reading';
  }

  explain(line: Uint8Array): FieldSpan[] {
    const spans: FieldSpan[] = [];
    return this.parse(line, 0, line.length, spans) ? spans : [];
  }

  private parse(bytes: Uint8Array, start: number, end: number, spans?: FieldSpan[]): boolean {
    // `readNumber` reads until a byte stops it, so there has to be one.
    if (end === bytes.length) return this.parse(Uint8Array.from([...bytes.subarray(start), LF]), 0, end - start, spans);
    const { row, number } = this;
    row.clear();
    this.hasOverload = false;
    for (let at = start; at < end && row.length < LIMITS.channelsPerSource; at++) {
      at = afterSpaces(bytes, at);
      const from = (at = afterHeader(bytes, at, end));
      const sign = bytes[at];
      at = readNumber(bytes, sign === MINUS || sign === PLUS ? at + 1 : at, POINT, number, 0);
      if (at < 0) return false;
      const unitStart = (at = afterSpaces(bytes, at));
      while (at - unitStart < LONGEST_UNIT && (isLetter(bytes[at]!) || UNIT_SIGNS.has(bytes[at]!))) at++;
      const field = this.fieldsOf(row.length).get(bytes, unitStart, at);
      const isOverload = number[0]! >= this.overload;
      const value = isOverload ? NaN : sign === MINUS ? -number[0]! : number[0]!;
      this.hasOverload ||= isOverload;
      row.add(field, value);
      spans?.push(isOverload ? span(from, at, field.name, 'overload') : span(from, at, field.name, value, field.unit));
      at = afterSpaces(bytes, at);
      if (at < end && bytes[at] !== COMMA && bytes[at] !== SEMICOLON) return false;
    }
    return true;
  }

  private fieldsOf(column: number): ByteKeyed<MessageField> {
    return (this.fields[column] ??= new ByteKeyed((unit) => {
      const name = this.names[column] || `Column ${column + 1}`;
      return { name, unit, key: `${name} ${unit}` };
    }));
  }
}

function afterSpaces(bytes: Uint8Array, from: number): number {
  let at = from;
  while (bytes[at] === SPACE) at++;
  return at;
}

/** Some instruments repeat the command before the value. */
function afterHeader(bytes: Uint8Array, from: number, end: number): number {
  if (bytes[from] !== COLON && !isLetter(bytes[from]!)) return from;
  let at = from;
  while (at < end && bytes[at]! > COMMA && bytes[at]! < 0x7f) at++;
  return bytes[at] === SPACE ? afterSpaces(bytes, at) : from;
}
