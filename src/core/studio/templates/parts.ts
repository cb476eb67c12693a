// Serial Studio's built-in parsers, each written out as a short script, so that it can be read and changed.
import type { Fields } from '../fields';

export type Template = (params: Fields) => string;

export const json = (value: unknown): string => JSON.stringify(value);
export const SENSORS = 'temperature,humidity,pressure';

export function listIn(params: Fields, key: string, usual: string): string[] {
  const given = params.raw(key);
  const items = Array.isArray(given) ? given.map(String) : (params.text(key) ?? usual).split(',');
  return items.map((item) => item.trim()).filter(Boolean);
}

const indented = (code: string): string => code.replace(/^/gm, '  ');

export const parser = (body: string, head = ''): string => `${head}function parse(frame) {\n${indented(body)}\n}\n`;

/** Each value stays until the next of its kind comes. */
export const latching = (count: number, body: string, head = ''): string =>
  parser(`${body}\nreturn row;`, `${head}const row = new Array(${count}).fill(0);\n\n`);

/** For a body that reads the frame through `view`, which throws at a place past its end. */
export const viewing = (body: string): string => `const view = new DataView(Uint8Array.from(frame).buffer);
try {
${indented(body)}
} catch (error) {
  throw error instanceof RangeError ? new Error('It is cut short.') : error;
}`;

export const keyed = (keys: string[], body: string): string =>
  latching(
    keys.length,
    body,
    `const keys = ${json(keys)};\nconst put = (key, value) => keys.includes(key) && (row[keys.indexOf(key)] = value);\n`,
  );

export const integers =
  (bytes: string): Template =>
  (params) => {
    const size = Math.min(8, Math.max(1, Math.round(params.number('bytesPerValue') ?? 1)));
    const fold = params.text('endianness') === 'little' ? 'reduceRight' : 'reduce';
    return parser(`const bytes = ${bytes};
return Array.from({ length: Math.floor(bytes.length / ${size}) }, (_, i) => {
  const value = bytes.slice(${size} * i, ${size} * (i + 1)).${fold}((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return Number(${params.flag('signedValues') ? `BigInt.asIntN(${8 * size}, value)` : 'value'});
});`);
  };
