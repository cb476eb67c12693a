import { CR, LF } from '../bytes';

/** Numbers lines as an editor does, where CR LF is one line end. */
export class LineCounter {
  line = 1;
  private afterCr = -1;

  /** Takes each line-end byte, with its place in the stream. */
  pass(byte: number, position: number): void {
    if (byte === CR) this.afterCr = position + 1;
    if (byte !== LF || position !== this.afterCr) this.line++;
  }
}
