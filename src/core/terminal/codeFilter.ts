// oxlint-disable no-control-regex -- this file is about control codes
const STRING = String.raw`[\]P_^X][ -~\xa0-\ufffc]{0,512}`;
const CODE = new RegExp(
  String.raw`\x1b(?:\[[0-?]{0,64}[ -/]?[@-~]|${STRING}(?:\x07|\x1b\\)|[ -/]?[0-~])?|[\0-\x07\x0b\x0c\x0e-\x1f\x7f-\x9f]|\ufffd+`,
  'g',
);
const UNFINISHED = new RegExp(String.raw`\x1b(?:\[[0-?]{0,64}[ -/]?|${STRING}\x1b?|[ -/])?$`);
const LONGEST_CODE = 520;

/** Colours, moves and edits within the screen. Counts are short, because each is work for the page. */
const HARMLESS = /^\x1b\[(?:[\d;:]*m|\d{0,4}(?:;\d{0,4})?[A-HKXadef`@P]|\d{0,2}[ILMSTZ]|\d{0,3}b)$/;
/** These outlast the line: erasing the screen, scrolling regions, character sets, saved cursors and resets. */
const LASTING = /^(?:[\x0e\x0f]|\x1b(?:[78=>DEHMc]|[()][0AB]|#8|\[(?:[0-2]?J|[\d;]*[grsu]|!p|\d q|4[hl])))$/;
const PRIVATE_MODES = /^\x1b\[\?([\d;]+)([hl])$/;
/** Cursor keys, origin, wrapping and the cursor. Mouse and focus reports are left out, since they would send by themselves. */
const OBEYED_MODES = ['1', '6', '7', '25', '1048'];
const FULL_SCREEN_MODES = ['47', '1047', '1049'];
const QUERY = /^\x1b\[(?:[56]n|0?c)$/;
export const UNUSED_CONTROLS = String.raw`\x01-\x04\x10\x12\x14\x16\x17\x19-\x1a\x1c-\x1f`;
const SIGN_OF_BINARY = new RegExp(String.raw`^[${UNUSED_CONTROLS}\x80-\x9f\ufffd]`);
/** For this many characters after one, a code that would last is taken for chance. */
const WARY_CHARACTERS = 24;

/**
 * Lets through the codes that a VT100 with colours needs, and no others. So titles, links and the clipboard are out of a
 * device's reach, and binary data leaves no mode switched on.
 */
export class CodeFilter {
  /** How many more status queries may pass. */
  queriesAllowed = 0;
  isFullScreen = false;
  private unfinished = '';
  /** Counted from the start of the next text. */
  private waryUntil = 0;

  push(more: string): string {
    const all = this.unfinished + more;
    this.unfinished = UNFINISHED.exec(all.slice(-LONGEST_CODE))?.[0] ?? '';
    const text = all.slice(0, all.length - this.unfinished.length);
    const passed = text.replace(CODE, (code, at: number) => {
      if (!SIGN_OF_BINARY.test(code)) return this.judge(code, at < this.waryUntil);
      this.waryUntil = at + code.length + WARY_CHARACTERS;
      return '·'.repeat(code.length);
    });
    this.waryUntil -= text.length;
    return passed;
  }

  /** Goes on after a stretch of which only `codes` are known. */
  skip(codes: string): string {
    this.unfinished = '';
    this.waryUntil = 0;
    return this.push(codes);
  }

  private judge(code: string, isWary: boolean): string {
    if (HARMLESS.test(code)) return code;
    if (isWary) return '';
    if (QUERY.test(code)) return this.queriesAllowed-- > 0 ? code : '';
    if (code === '\u001Bc') this.isFullScreen = false;
    if (LASTING.test(code)) return code;
    const [, numbers = '', verb] = PRIVATE_MODES.exec(code) ?? [];
    const modes = numbers.split(';').filter((mode) => OBEYED_MODES.includes(mode) || FULL_SCREEN_MODES.includes(mode));
    if (modes.some((mode) => FULL_SCREEN_MODES.includes(mode))) this.isFullScreen = verb === 'h';
    return modes.length > 0 ? `\u001B[?${modes.join(';')}${verb}` : '';
  }
}
