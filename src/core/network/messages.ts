// Messages have boundaries and a capture has none, so each message becomes bytes that show where it ends.
import { bytesOf, textOf } from '../text';

/** What text never holds: a control character, apart from tab, the line ends and ESC, or what was not UTF-8. */
// oxlint-disable-next-line no-control-regex -- it looks for control characters
const NOT_TEXT = /[\0-\x08\x0b\x0c\x0e-\x1a\x1c-\x1f\x7f\uFFFD]/;

/** Nothing, unless the bytes are text. */
export function textIn(bytes: Uint8Array): string | undefined {
  const text = textOf(bytes);
  return NOT_TEXT.test(text) ? undefined : text;
}

/** Nothing, unless the text is one whole JSON object or array. */
export function jsonIn(text: string): object | undefined {
  try {
    return /^\s*[{[]/.test(text) ? (JSON.parse(text.trim()) as object) : undefined;
  } catch {
    return undefined;
  }
}

/** A text message as whole lines. Pretty-printed JSON becomes one, with its numbers as they were written. */
export function linesOf(text: string): string {
  const firstEnd = text.indexOf('\n');
  if (firstEnd < 0) return `${text}\n`;
  if (firstEnd < text.length - 1 && jsonIn(text))
    return `${text
      .split('\n')
      .map((line) => line.trim())
      .join('')}\n`;
  return text.endsWith('\n') ? text : `${text}\n`;
}

/** Binary stays exact. Many servers send their JSON as binary, though. */
export function binaryMessage(bytes: Uint8Array): Uint8Array {
  const text = bytes[0] === 0x7b ? textIn(bytes) : undefined;
  return text !== undefined && jsonIn(text) ? bytesOf(linesOf(text)) : bytes;
}
