// As much of C's preprocessor as a struct needs: plain macros, conditions and #pragma pack.
import { evaluate } from './expression';
import { failAt } from './record';
import type { Token } from './tokens';
import { Cursor, isName } from './tokens';

export interface Source {
  tokens: Token[];
  /** By their place, as in `Token`. */
  comments: Map<number, string>;
  notes: string[];
}

const MOST_TOKENS = 200_000;
const LEXEME =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|\\\n|\n|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n]){1,8}'|\d[\w.]*|\w+|<<|>>|[<>=!]=|&&|\|\||::|->|\S/g;

export function preprocess(given: string): Source {
  const text = given.replace(/\r\n?/g, '\n');
  const comments = new Map<number, string>();
  const preprocessor = new Preprocessor();
  let line = 1;
  let place = 1;
  let pending: Token[] = [];
  for (const { 0: lexeme, index } of `${text}\n`.matchAll(LEXEME)) {
    if (/^\/[/*]/.test(lexeme))
      comments.set(place, `${comments.get(place) ?? ''} ${lexeme.replace(/^\/[/*]+[!<]*|\*\/$/g, '')}`.trim());
    else if (lexeme === '\n') {
      preprocessor.addLine(pending);
      pending = [];
      place++;
    } else if (!lexeme.endsWith('\n')) {
      // Only a bracket that touches a macro's name begins its parameters.
      const hasParameters =
        pending[1]?.text === 'define' && pending.length === 2 && text[index + lexeme.length] === '(';
      if (pending.at(-1)?.text === ';' && lexeme !== '}') place++;
      pending.push({ text: hasParameters ? `${lexeme}()` : lexeme, line, place });
    }
    line += lexeme.split('\n').length - 1;
  }
  preprocessor.addLine(pending);
  return { tokens: preprocessor.tokens, comments, notes: preprocessor.notes };
}

class Preprocessor {
  readonly tokens: Token[] = [];
  readonly notes: string[] = [];
  private readonly macros = new Map<string, Token[]>();
  private readonly branches: ('taken' | 'waiting' | 'over')[] = [];
  private readonly packs: (number | undefined)[] = [];
  private pack: number | undefined;
  private braces = 0;
  private expansions = 0;

  /** Within a branch that is not taken, all others are over. */
  private get isActive(): boolean {
    return (this.branches.at(-1) ?? 'taken') === 'taken';
  }

  addLine(line: Token[]): void {
    if (line[0]?.text === '#') return this.obey(line[1]?.text ?? '', line.slice(2), line[0].line);
    if (!this.isActive) return;
    for (const token of this.expand(line, [])) {
      this.braces += Number(token.text === '{') - Number(token.text === '}');
      this.tokens.push({ ...token, pack: this.pack });
    }
  }

  private obey(directive: string, rest: Token[], line: number): void {
    const { branches } = this;
    const name = rest[0]?.text ?? '';
    if (directive.startsWith('if'))
      branches.push(!this.isActive ? 'over' : this.holds(directive, rest, line) ? 'taken' : 'waiting');
    else if (directive === 'endif') branches.pop();
    else if (directive === 'else' || directive === 'elif') {
      const isWaiting = branches.pop() === 'waiting';
      branches.push(!isWaiting ? 'over' : directive === 'else' || this.holds('if', rest, line) ? 'taken' : 'waiting');
    } else if (!this.isActive) return;
    else if (directive === 'define') this.macros.set(name, rest.slice(1));
    else if (directive === 'undef') this.macros.delete(name);
    else if (directive === 'pragma' && name === 'pack')
      this.setPack(
        this.expand(rest, []).map(({ text }) => text),
        line,
      );
  }

  private setPack(words: string[], line: number): void {
    const size = words.map(Number).find((number) => number > 0);
    if (size && ![1, 2, 4, 8, 16].includes(size)) failAt(line, '#pragma pack takes 1, 2, 4, 8 or 16.');
    if (words.includes('push')) this.packs.push(this.pack);
    if (words.includes('pop')) this.pack = this.packs.pop();
    else if (size || !words.includes('push')) this.pack = size;
  }

  private holds(directive: string, condition: Token[], line: number): boolean {
    const unknown = (name: string): number => {
      if (this.braces > 0) this.notes.push(`Line ${line}: ${name} is not defined in this text, so it counts as unset.`);
      return 0;
    };
    const isDefined = (name: string): number => (this.macros.has(name) || name === '__GNUC__' ? 1 : unknown(name));
    if (directive !== 'if') return isDefined(condition[0]?.text ?? '') === Number(directive === 'ifdef');
    const isTested = (i: number): boolean =>
      condition[i - 1]?.text === 'defined' || (condition[i - 1]?.text === '(' && condition[i - 2]?.text === 'defined');
    const resolved = condition
      .map(({ text }, i) => ({ text: isName(text) && isTested(i) ? String(isDefined(text)) : text, line }))
      .filter(({ text }) => text !== 'defined');
    return evaluate(new Cursor(this.expand(resolved, [])), { valueOf: unknown }) !== 0;
  }

  private expand(tokens: Token[], within: string[]): Token[] {
    return tokens.flatMap((token) => {
      if (++this.expansions > MOST_TOKENS || within.length > 64)
        failAt(
          token.line,
          'the text is too long, or its macros grow without end. Paste only the struct and what it needs.',
        );
      const body = within.includes(token.text) ? undefined : this.macros.get(token.text);
      if (!body) return token;
      return this.expand(
        body.map(({ text }) => ({ ...token, text })),
        [...within, token.text],
      );
    });
  }
}
