// With `+` in place of `*`, V8 can spend stack on each character.
// oxlint-disable-next-line no-control-regex -- files are padded with control characters
const GAP = /[\s;\0-\x1f\x7f-\x9f]*(?:\/\/.*)?/y;
const KEYWORDS = String.raw`(?:VERSION|(?:NS|BS|BU|BO|SG|CM|BA|VAL|EV|SIG|SGTYPE|SIGTYPE|ENVVAR|CAT)_[A-Z_]*|FILTER)\b`;
/** Statements end in a semicolon, which people who edit by hand often leave out. */
const STATEMENT_END = String.raw`;|[\r\n][ \t]*${KEYWORDS}|$`;
const KEYWORD = new RegExp(KEYWORDS, 'y');
const QUOTE_OR_END = new RegExp(`"|${STATEMENT_END}`, 'g');
const WHOLE_COMMENT = new RegExp(String.raw`"[^"\\]*(?:\\[^][^"\\]*)*"(?=\s*?(?:${STATEMENT_END}))`, 'y');
const COMMENT_END = /"[ \t]*;[ \t]*$/gm;
const TEXT = /"[^"\\]*(?:\\[^][^"\\]*)*"/y;

/** Walks through the text of a DBC, a statement at a time. */
export class DbcScanner {
  /** Where the present statement begins. */
  start = 0;
  private at = 0;

  constructor(private readonly text: string) {}

  /** Nothing at the end of the file. */
  nextKeyword(): string | undefined {
    while (this.take(GAP)![0]);
    this.start = this.at;
    if (this.at === this.text.length) return undefined;
    return this.need(KEYWORD, 'This is no DBC statement. Each begins with a keyword such as BO_, SG_ or VAL_.')[0];
  }

  /** The pattern has to be sticky. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    try {
      const match = pattern.exec(this.text);
      if (match) this.at = pattern.lastIndex;
      return match;
    } catch {
      // A pattern runs out of stack after millions of repeats.
      throw this.error('This statement is far too long. The file may be damaged.');
    }
  }

  need(pattern: RegExp, problem: string): RegExpExecArray {
    const match = this.take(pattern);
    if (!match) throw this.error(problem);
    return match;
  }

  /** Passes the rest of the statement. A comment may have quotes that its writer did not escape. */
  skipRest(isComment = false): void {
    for (;;) {
      QUOTE_OR_END.lastIndex = this.at;
      const { 0: found, index } = QUOTE_OR_END.exec(this.text)!;
      this.at = index;
      if (found !== '"') return;
      if (this.take(isComment ? WHOLE_COMMENT : TEXT)) continue;
      COMMENT_END.lastIndex = index + 1;
      if (!COMMENT_END.test(this.text)) throw this.error('A quoted text has no end. The file may be cut short.');
      this.at = COMMENT_END.lastIndex;
      return;
    }
  }

  needEnd(problem: string): void {
    const { at } = this;
    this.skipRest();
    if (this.text.slice(at, this.at).trim()) throw this.error(problem);
  }

  error(problem: string, start = this.start): Error {
    return new Error(`Line ${this.text.slice(0, start).split(/\r\n?|\n/).length}: ${problem}`);
  }
}
