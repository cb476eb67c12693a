import { RE2JS } from 're2js';
import { messageOf } from '../text';
import type { Pattern } from './api';

/** The time for a character grows with the program, and the engine's thread is shared. */
const LARGEST_PROGRAM = 1000;

export interface Matcher {
  /** Finds the lines that are worth a closer look. It is only literals, so the platform's own engine is safe and fast. */
  candidates: RegExp;
  test(line: string): boolean;
  locate(line: string): [number, number];
}

/** What RE2 has worked out that any match must contain: a text, all of some, or one of some. */
interface Prefilter {
  type: number;
  str: string;
  subs: Prefilter[];
}
const [EXACT, ALL] = [1, 2];

/** Any match has one of these in it. */
function literalsOf({ type, str, subs }: Prefilter): string[] {
  if (type === EXACT) return [str];
  const choices = subs.map(literalsOf);
  const shortest = (literals: string[]): number => Math.min(...literals.map(({ length }) => length));
  return type === ALL ? choices.toSorted((a, b) => shortest(b) - shortest(a))[0]! : choices.flat();
}

const anyOf = (literals: string[], flags: string): RegExp =>
  new RegExp(literals.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|'), flags);

function compile(query: string, flags: number): RE2JS {
  try {
    return RE2JS.compile(query, flags);
  } catch (cause) {
    const hint = /\(\?<?[=!]|\\[1-9k]/.test(query) ? ' RE2 has no look-around and no back-references.' : '';
    throw new Error(`The expression is not valid: ${messageOf(cause).replace('error parsing regexp: ', '')}.${hint}`, {
      cause,
    });
  }
}

export function matcherOf({ query, kind, matchCase }: Pattern): Matcher {
  const flags = matchCase ? '' : 'i';
  if (kind === 'text') {
    const literal = anyOf([query], flags);
    return {
      candidates: anyOf([query], `g${flags}`),
      test: (line) => literal.test(line),
      locate: (line) => [line.search(literal), line.search(literal) + query.length],
    };
  }
  // RE2 names its literals only where case matters.
  const exact = compile(query, 0);
  if (exact.programSize() > LARGEST_PROGRAM)
    throw new Error('The expression is too large. Use + or * in place of large counts.');
  const prefilter = exact.re2().prefilter as Prefilter | null;
  const expression = matchCase ? exact : compile(query, RE2JS.CASE_INSENSITIVE);
  return {
    candidates: prefilter ? anyOf(literalsOf(prefilter), `g${flags}`) : /[^\r\n]/g,
    test: (line) => expression.test(line),
    locate(line) {
      const matcher = expression.matcher(line);
      matcher.find();
      return [matcher.start(), matcher.end()];
    },
  };
}
