import { bytesOf } from '../text';
import { MOST_EXCERPTS, type Secret } from './findings';
import { SecretScanner } from './scanner';

/** In valid JSON: a string, with its value if it names a string or a number. */
const STRING_OR_MEMBER = /("[^"\\]*(?:\\.[^"\\]*)*")(?:\s*:\s*("[^"\\]*(?:\\.[^"\\]*)*"|\d+))?/g;
const ESCAPE = /\\ud[89ab]..\\ud[c-f]..|\\u....|\\.|[^\\]+/gi;

/**
 * Finds what looks like a secret in notes or JSON. Ranges are in the UTF-8 of `text`. In JSON, strings are searched
 * as what they stand for, and a range never leaves its string or splits an escape.
 */
export function findSecrets(text: string): Secret[] {
  if (!isJson(text)) return scan(text);
  const found: Secret[] = [];
  let index = 0;
  let offset = 0;
  for (const match of text.matchAll(STRING_OR_MEMBER)) {
    offset += byteLength(text.slice(index, match.index));
    index = match.index;
    const [whole, name = '', value] = match;
    const valueOffset = offset + byteLength(whole) - byteLength(value ?? '');
    const secrets = [...inString(name, offset), ...(value ? inValue(name, value, valueOffset) : [])];
    for (const secret of secrets) found.push(found.length < MOST_EXCERPTS ? secret : { ...secret, excerpt: '' });
  }
  return found;
}

const byteLength = (text: string): number => bytesOf(text).length;

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

const scan = (text: string): Secret[] => secretsIn(bytesOf(text));

export function secretsIn(bytes: Uint8Array): Secret[] {
  const scanner = new SecretScanner();
  scanner.push(bytes, 0);
  scanner.finish();
  return scanner.found;
}

/** A value is a secret as a whole if its name says so, and may otherwise contain some. */
function inValue(name: string, value: string, offset: number): Secret[] {
  const quote = value.startsWith('"') ? 1 : 0;
  const valueStart = byteLength(`${name}: `) + quote;
  const inside = quote ? inString(value, offset) : [];
  const named = scan(`${name}: ${value}`).find(({ start }) => start === valueStart);
  if (!named) return inside;
  return [{ ...named, start: offset + quote, end: offset + byteLength(value) - quote }];
}

function inString(literal: string, offset: number): Secret[] {
  const secrets = scan(JSON.parse(literal) as string);
  if (secrets.length === 0) return secrets;
  // For each byte that the string stands for, where it is written.
  const positions: number[] = [];
  let position = offset + 1;
  for (const [written] of literal.slice(1, -1).matchAll(ESCAPE)) {
    const isEscape = written.startsWith('\\');
    const length = byteLength(isEscape ? (JSON.parse(`"${written}"`) as string) : written);
    for (let i = 0; i < length; i++) positions.push(isEscape ? position : position + i);
    position += byteLength(written);
  }
  positions.push(position);
  return secrets.map((secret) => ({ ...secret, start: positions[secret.start]!, end: positions[secret.end]! }));
}
