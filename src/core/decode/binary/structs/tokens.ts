import { failAt } from './record';

export interface Token {
  text: string;
  line: number;
  /** Counts lines, and statements within a line. A comment belongs to the tokens of its place. */
  place?: number | undefined;
  /** The `#pragma pack` in force. */
  pack?: number | undefined;
}

export const DEEPEST_NESTING = 64;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

export const isName = (text: string): boolean => /^[A-Za-z_]/.test(text);

/** A place in a list of tokens. Past the end, each token is empty. */
export class Cursor {
  at = 0;
  private depth = 0;

  constructor(readonly tokens: Token[]) {}

  get token(): Token {
    return this.tokens[this.at] ?? { text: '', line: this.tokens.at(-1)?.line ?? 1 };
  }

  peek(ahead = 0): string {
    return this.tokens[this.at + ahead]?.text ?? '';
  }

  next(): string {
    return this.tokens[this.at++]?.text ?? '';
  }

  accept(text: string): boolean {
    if (this.peek() !== text) return false;
    this.at++;
    return true;
  }

  expect(text: string): void {
    if (!this.accept(text)) this.missing(`"${text}"`);
  }

  missing(wanted: string): never {
    this.fail(`expected ${wanted}, but ${this.peek() ? `found "${this.peek().slice(0, 40)}"` : 'the text ends'}.`);
  }

  fail(problem: string): never {
    failAt(this.token.line, problem);
  }

  /** Takes a token, or a bracket with all that it holds. */
  skip(): void {
    const closer = Object.hasOwn(CLOSERS, this.peek()) ? CLOSERS[this.peek()] : undefined;
    this.at++;
    if (!closer) return;
    this.nested(() => this.takeUntil(closer));
    this.at++;
  }

  /** The tokens before the first of `stops` that is outside all brackets. */
  takeUntil(...stops: string[]): Token[] {
    const start = this.at;
    while (this.peek() && !stops.includes(this.peek())) this.skip();
    return this.tokens.slice(start, this.at);
  }

  nested<T>(read: () => T): T {
    if (++this.depth > DEEPEST_NESTING) this.fail('this is nested too deeply.');
    try {
      return read();
    } finally {
      this.depth--;
    }
  }
}
