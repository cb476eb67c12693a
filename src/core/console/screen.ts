// oxlint-disable no-control-regex -- this file is about control codes
const TOKEN =
  /([^\0-\x08\x0a-\x1f\x7f]+)|\x1b\[([0-?]{0,32})[ -/]?([@-~])|\x1b\][^\x07\x1b\n]{0,512}(?:\x07|\x1b\\)|\x1b[ -/]?[0-~]|[^]/g;
const UNFINISHED_CODE = /\x1b(?:\[[0-?]{0,32}[ -/]?|\][^\x07\x1b\n]{0,512}\x1b?|[ -/])?$/;
const ROWS = 24;
/** A longer line goes on in the next, so that a stream with no line ends stays cheap. */
const COLUMNS = 8192;
/** No real move is this far, and each column costs memory. */
const LONGEST_MOVE = 500;

/** The lines that a terminal with no right edge would show, after the device's cursor moves and erasures. */
export class Screen {
  readonly lines = [''];
  row = 0;
  /** How many lines `forget` has taken from the top. */
  forgotten = 0;
  private column = 0;
  private top = 0;
  private held = '';
  private isInverse = false;
  /** Whether the cursor's line began with a line end, and all on it is in inverse video. */
  private isLineInverse = false;
  private readonly decoder = new TextDecoder();

  /** What stands before the cursor. Its trailing space tells one prompt from another. */
  get cursorLine(): string {
    return this.lines[this.row]!.slice(0, this.column);
  }

  /** `less` first shows nothing but the file's name, in inverse video. */
  get isAtStatusLine(): boolean {
    return this.isLineInverse && !this.isInverse && this.column > 0;
  }

  /** Up to `count` lines that end with the cursor's. */
  recent(count: number): string[] {
    return [...this.lines.slice(Math.max(0, this.row + 1 - count), this.row), this.cursorLine];
  }

  write(bytes: Uint8Array): this {
    const text = this.held + this.decoder.decode(bytes, { stream: true });
    this.held = UNFINISHED_CODE.exec(text.slice(-600))?.[0] ?? '';
    for (const [code, printed, numbers, final] of text.slice(0, text.length - this.held.length).matchAll(TOKEN)) {
      if (printed) this.print(printed);
      else if (final) this.obey(final, numbers!.split(';').map(Number));
      else if (code === '\n') this.beginLine();
      else if (code === '\r') this.column = 0;
      else if (code === '\b') this.column = Math.max(0, this.column - 1);
    }
    return this;
  }

  /** Drops up to `count` of the lines that have scrolled away. */
  forget(count: number): void {
    const { length } = this.lines.splice(0, Math.min(count, this.top));
    this.forgotten += length;
    this.top -= length;
    this.row -= length;
  }

  private beginLine(): void {
    this.moveTo(this.row + 1, 0);
    this.isLineInverse = true;
  }

  private print(text: string): void {
    this.isLineInverse &&= this.isInverse;
    if (this.column >= COLUMNS) this.moveTo(this.row + 1, 0);
    this.splice(text.length, text);
    this.column += text.length;
  }

  private splice(count: number, text: string): void {
    const line = this.lines[this.row]!;
    this.lines[this.row] = line.slice(0, this.column).padEnd(this.column) + text + line.slice(this.column + count);
  }

  private moveTo(row: number, column: number): void {
    this.isLineInverse = false;
    this.row = Math.max(this.top, row);
    this.column = Math.max(0, Math.min(COLUMNS, column));
    while (this.lines.length <= this.row) this.lines.push('');
    this.top = Math.max(this.top, this.lines.length - ROWS);
  }

  private obey(final: string, [first = 0, second = 0]: number[]): void {
    const { row, column, top, lines } = this;
    const count = Math.min(LONGEST_MOVE, first || 1);
    const bottom = top + ROWS - 1;
    if (final === 'm') this.isInverse = first === 7 || (this.isInverse && first !== 0 && first !== 27);
    else if (final === 'A') this.moveTo(row - count, column);
    else if (final === 'B') this.moveTo(Math.min(bottom, row + count), column);
    else if (final === 'C') this.moveTo(row, column + count);
    else if (final === 'D') this.moveTo(row, column - count);
    else if (final === 'G') this.moveTo(row, count - 1);
    else if (final === 'H' || final === 'f')
      this.moveTo(Math.min(bottom, top + count - 1), Math.min(LONGEST_MOVE, second || 1) - 1);
    else if (final === 'P') this.splice(count, '');
    else if (final === '@' && lines[row]!.length < COLUMNS) this.splice(0, ' '.repeat(count));
    else if (final === 'X') this.splice(count, ' '.repeat(count));
    else if (final === 'K' && first === 1) lines[row] = ' '.repeat(column + 1) + lines[row]!.slice(column + 1);
    else if (final === 'K') lines[row] = first === 2 ? '' : this.cursorLine;
    else if (final === 'J' && first === 2) lines.fill('', top);
    else if (final === 'J' && first === 0) lines.splice(row, Infinity, this.cursorLine);
  }
}
