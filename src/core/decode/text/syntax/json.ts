import { LIMITS } from '../../../limits';
import type { Field, ParsedLine } from './line';
import { matchAt, other, skip } from './line';
import { readBoolean, readValue } from './values';
import { isNamingKey } from './vocabulary';

const START = /(?:\[ *)?\{\s*["']/;
const SPACE = /\s*/y;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/y;
const NULL = /null|None/y;

class Malformed extends Error {}

/**
 * Reads an object on one line. JSON.parse will not do: firmware prints `nan` and Python prints its own
 * quotes and words, and a template needs each number's position.
 */
export function parseJson(text: string, scope: string): ParsedLine | undefined {
  const start = text.search(START);
  if (start < 0) return undefined;
  const lead = text.slice(0, start).trim();
  // A key or a comma in front means that the line began inside a larger object.
  if (/["{}]|,$/.test(lead)) return other('rejected', 'Part of a JSON object.');
  const reader = new JsonReader(text, start);
  try {
    reader.readDocument();
  } catch (error) {
    if (error instanceof Malformed) return other('rejected', error.message);
    throw error;
  }
  if (reader.fields.length === 0) return other('text', 'JSON with no numbers.');
  // A topic in front tells objects apart. A length or a count there would make each line a new channel.
  const topic = lead
    .replace(/(?<![\p{L}\d/_-])\d{2,}|[\uE000[\]:=]/gu, ' ')
    .trim()
    .split(/ +/)
    .join(' ')
    .slice(-LIMITS.labelLength);
  for (const field of reader.fields) field.scope = reader.name || topic || scope;
  return { kind: 'labelled', style: 'json', fields: reader.fields, templateMark: '.' };
}

class JsonReader {
  readonly fields: Field[] = [];
  name = '';

  constructor(
    private readonly text: string,
    private at: number,
  ) {}

  readDocument(): void {
    this.readAny('', 0);
    this.take(',');
    if (skip(SPACE, this.text, this.at) < this.text.length) this.fail();
  }

  private readAny(path: string, depth: number): void {
    if (depth > LIMITS.jsonDepth) throw new Malformed(`JSON nested more than ${LIMITS.jsonDepth} deep.`);
    const join = (key: string | number): string => (path ? `${path}.${key}` : String(key));
    if (this.take('{')) {
      this.readList('}', () => {
        const key = this.readString() ?? this.fail();
        if (!this.take(':')) this.fail();
        this.readAny(join(key), depth + 1);
      });
    } else if (this.take('[')) {
      this.readList(']', (index) => this.readAny(join(index), depth + 1));
    } else {
      this.readScalar(path);
    }
  }

  private readList(close: string, readItem: (index: number) => void): void {
    for (let index = 0; !this.take(close); index++) {
      if (index > 0 && !this.take(',')) this.fail();
      if (index > 0 && this.take(close)) return;
      readItem(index);
    }
  }

  private readScalar(label: string): void {
    const { text, at: start } = this;
    const string = this.readString();
    const nullEnd = skip(NULL, text, start);
    const value =
      string !== undefined
        ? readValue(text, start + 1, '.')
        : nullEnd > start
          ? { value: NaN, unit: '', start, end: nullEnd }
          : (readValue(text, start, '.') ?? readBoolean(text, start) ?? this.fail());
    if (string === undefined) this.at = value!.end;
    else if (isNamingKey(label)) return void (this.name ||= string.slice(0, LIMITS.labelLength));
    if (value && (string === undefined || value.end === this.at - 1)) this.fields.push({ ...value, label, scope: '' });
  }

  private readString(): string | undefined {
    const quoted = matchAt(STRING, this.text, (this.at = skip(SPACE, this.text, this.at)))?.[0];
    if (!quoted) return undefined;
    this.at += quoted.length;
    return quoted
      .slice(1, -1)
      .replace(/\\(?:u([\da-fA-F]{4})|(.))/g, (_, code: string | undefined, plain: string) =>
        code ? String.fromCharCode(parseInt(code, 16)) : plain,
      );
  }

  private take(character: string): boolean {
    this.at = skip(SPACE, this.text, this.at);
    const isThere = this.text[this.at] === character;
    if (isThere) this.at++;
    return isThere;
  }

  private fail(): never {
    throw new Malformed(`Broken JSON at character ${this.at + 1}.`);
  }
}
