// What can be told of an imported script without running it.
import { parser } from '@lezer/javascript';

/** The line of the first syntax error in JavaScript. */
export function brokenLine(code: string): number | undefined {
  let at: number | undefined;
  parser.parse(code).iterate({ enter: ({ type, from }) => void (at ??= type.isError ? from : undefined) });
  return at === undefined ? undefined : code.slice(0, at).split('\n').length;
}

/** Roughly, and for either language. */
export const withoutComments = (code: string): string =>
  code.replace(
    /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|(\/\*[^]*?(?:\*\/|$)|--\[\[[^]*?(?:\]\]|$)|(?:\/\/|(?<=^|\s)--).*)/g,
    (token, comment) => (comment ? '' : token),
  );

/** Those of the names that it calls. */
export function callsIn(code: string, names: string[]): string[] {
  const called = new Set(Array.from(withoutComments(code).matchAll(/(?<![\w.:])(\w+)\s*\(/g), ([, name]) => name));
  return names.filter((name) => called.has(name));
}

/** The text that a function is first called with, if it is given as it is or by a constant. */
export function firstArgument(script: string, call: string): string | undefined {
  const code = withoutComments(script);
  const [, literal, name] = new RegExp(String.raw`\b${call}\(\s*(?:["']([^"']*)|(\w+))`).exec(code) ?? [];
  return name ? new RegExp(String.raw`\b${name}\s*=\s*["']([^"']*)`).exec(code)?.[1] : literal;
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v', '\\': '\\' };

/** Any other backslash is itself. */
export const unescaped = (text: string): string =>
  text.replace(/\\([abfnrtv\\])/g, (_, letter: string) => ESCAPES[letter]!);

/** Nothing, unless it is pairs of hex digits. */
export const hexPairs = (text: string): string | undefined =>
  /^(?:[\da-f]{2})*$/i
    .exec(text.replace(/\s/g, ''))?.[0]
    .toLowerCase()
    .replace(/..(?!$)/g, '$& ');
