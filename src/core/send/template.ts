// The syntax of a payload's template. The page checks with it, and the engine fills it in.
import { bytesOf } from '../text';

/** A message has an end of its own, and most devices would not know "ON" with a line feed. */
export const usualEnding = (topic: string | undefined): 'lf' | 'none' => (topic === undefined ? 'lf' : 'none');

export const LINE_ENDINGS = { lf: '\n', crlf: '\r\n', cr: '\r', none: '' };

/** `name` is `value`, a variable or a channel's id. */
export interface Placeholder {
  name: string;
  format: string | undefined;
}
export type TemplatePart = Uint8Array | Placeholder;

/** Any other brace is itself, so that JSON needs no escapes. */
const PLACEHOLDER = /\{(?<name>[A-Za-z_]\w*|[A-Za-z\d][\w-]*\.[\p{L}\p{M}\p{N}_]+)(?::(?<format>[^{}]*))?\}/u;
const TEXT_TOKEN = new RegExp(
  String.raw`${PLACEHOLDER.source}|\\x(?<byte>[\da-fA-F]{2})|\\(?<escape>[^]?)|[^][^\\{]*`,
  'gu',
);
const HEX_TOKEN = new RegExp(String.raw`${PLACEHOLDER.source}|(?<byte>[\da-fA-F]{2})|\S`, 'gu');
const ESCAPES: Record<string, string> = { r: '\r', n: '\n', t: '\t', '\\': '\\', '{': '{', '}': '}' };

export const TEXT_FORMAT =
  /^(?<sign>\+?)(?<zero>0?)(?<width>\d{0,2})(?:(?:\.(?<digits>\d\d?))?(?<real>[feE])|(?<whole>[dxXb]))$/;
export const HEX_FORMAT = /^(?:(?<byte>[ui]8)|(?<type>[ui](?:16|24|32|64)|f(?:16|32|64))(?<order>le|be))$/;

export const isPlaceholder = (part: TemplatePart): part is Placeholder => 'name' in part;

export function parseText(template: string): TemplatePart[] {
  return Array.from(template.matchAll(TEXT_TOKEN), ({ 0: token, groups }) => {
    const { name, format, byte, escape } = groups!;
    if (format !== undefined && format !== 'json' && !TEXT_FORMAT.test(format))
      throw new Error(
        `${token} has an unknown format. Use one like .2f, .3e, d, 04d, 02X or json, or \\{ for a brace.`,
      );
    if (name) return { name, format };
    if (byte) return Uint8Array.of(parseInt(byte, 16));
    if (escape !== undefined && !ESCAPES[escape])
      throw new Error(`${token} is not an escape. Use \\r, \\n, \\t, \\x1b, \\{ or \\\\.`);
    return bytesOf(escape ? ESCAPES[escape]! : token);
  });
}

export function parseHex(template: string): TemplatePart[] {
  return Array.from(template.matchAll(HEX_TOKEN), ({ 0: token, index, groups }) => {
    const { name, format, byte } = groups!;
    if (byte) return Uint8Array.of(parseInt(byte, 16));
    if (!name)
      throw new Error(`At character ${index + 1}: use pairs of hex digits and fields, as in a5 {value:u16le}.`);
    if (format !== 'text' && !HEX_FORMAT.test(format ?? 'u8'))
      throw new Error(`${token} has an unknown type. Use one like u8, i16le, u32be, f32le or text.`);
    return { name, format };
  });
}
