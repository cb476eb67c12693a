// From what a person types to bytes.
import { bytesOfHex } from '../decode/binary/bytes';
import { LIMITS } from '../limits';
import { LINE_ENDINGS } from '../send/template';
import { bytesOf } from '../text';
import { joinBytes } from '../bytes';

export const SYNTAXES = ['text', 'escapes', 'hex'] as const;
export type Syntax = (typeof SYNTAXES)[number];
export type Ending = keyof typeof LINE_ENDINGS;

export interface Typed {
  text: string;
  syntax: Syntax;
  ending: Ending;
}

const ESCAPES: Record<string, string> = { r: '\r', n: '\n', t: '\t', e: '\u001B', '\\': '\\' };

function unescaped(text: string): Uint8Array {
  const parts = Array.from(text.matchAll(/\\x([\da-fA-F]{2})|\\([^]?)|[^\\]+/gu), ([token, byte, escape]) => {
    if (byte) return bytesOfHex(byte);
    if (escape !== undefined && !ESCAPES[escape])
      throw new Error(`${token} is not an escape. Use \\x and two hex digits, \\r, \\n, \\t, \\e or \\\\.`);
    return bytesOf(escape ? ESCAPES[escape]! : token);
  });
  return joinBytes(parts);
}

export function parseHexBytes(text: string): Uint8Array {
  const words = text.split(/[\s,:]+/).map((word) => word.replace(/^0x(?=.)/i, ''));
  const wrong = words.find((word) => word.length % 2 > 0 || /[^\da-f]/i.test(word));
  if (wrong !== undefined) throw new Error(`"${wrong.slice(0, 20)}" is not hex. Use pairs of digits, such as a5 01.`);
  return bytesOfHex(words.join(''));
}

/** Hex is sent as it stands, with no ending. */
export function typedBytes({ text, syntax, ending }: Typed): Uint8Array {
  const body = syntax === 'hex' ? parseHexBytes(text) : syntax === 'escapes' ? unescaped(text) : bytesOf(text);
  if (body.length > LIMITS.sendBytes) throw new Error(`One send can be at most ${LIMITS.sendBytes / 1024} KiB.`);
  return syntax === 'hex' ? body : joinBytes([body, bytesOf(LINE_ENDINGS[ending])]);
}

/** A paste's lines, each with the device's ending. The last gets one only if it had one. */
export function pastedLines(text: string, ending: Ending): string[] {
  const lines = text.split(/\r\n|\r|\n/);
  return lines.map((line, i) => (i < lines.length - 1 ? line + LINE_ENDINGS[ending] : line)).filter(Boolean);
}
