// What can be told of an imported script without running it.
import { syntaxOf } from '../scripts/syntax';

/** The line of the first syntax error in JavaScript. */
export function brokenLine(code: string): number | undefined {
  const { errorAt } = syntaxOf(code);
  return errorAt === undefined ? undefined : code.slice(0, errorAt).split('\n').length;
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

/** Those of the names that it calls and does not define itself. */
export const callsLacking = (code: string, names: string[]): string[] =>
  callsIn(code, names).filter(
    (name) => !new RegExp(String.raw`\b(?:function|const|let|var|local)\s+${name}\b`).test(withoutComments(code)),
  );

/** Whether it keeps a counter that goes round, as `(turn + 1) % 3` or `turn % #BLOCKS + 1` does. */
export const countsTo = (code: string, count: number): boolean =>
  new RegExp(String.raw`%\s*(?:${count}\b|#\w|\w+\.length)`).test(withoutComments(code));

/** The text that a function is first called with, if it is given as it is or by a constant. */
export function firstArgument(script: string, call: string): string | undefined {
  const [, argument] = new RegExp(String.raw`\b${call}\(\s*("[^"]*"|'[^']*'|\w+)`).exec(withoutComments(script)) ?? [];
  return textOfConstant(script, argument ?? '');
}

/** The text that an expression is, if it is a literal or the name of one. */
export function textOfConstant(script: string, expression: string): string | undefined {
  const named = /^\w+$/.test(expression) && new RegExp(String.raw`\b${expression}\s*=\s*("[^"]*"|'[^']*')`);
  const literal = named ? named.exec(withoutComments(script))?.[1] : expression;
  const text = /^(?:"[^"]*"|'[^']*')$/.exec(literal ?? '')?.[0].slice(1, -1);
  return text && unescaped(text);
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
