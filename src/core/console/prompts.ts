// What a console is waiting for, from the last lines of its screen.
import { asksForPassword } from '../capture/passwordGuard';
import type { Dialect } from './dialects';

const { raw } = String;
const LONGEST_PROMPT = 200;
/** How far back a prompt or a question is looked for. Messages may have followed it. */
export const RECENT_LINES = 40;

/** The first that fits names the dialect. */
const SHAPES: [Dialect, string][] = [
  ['micropython', '>>> '],
  ['uboot', raw`(?:(?:u-boot)?=>|U-Boot ?[>#]|(?:Zynq\w*|STM32MP|Marvell>?|ath|IPQ\w*)>) `],
  ['other', raw`(?:uart|rtt|shell):~\$ `],
  ['posix', raw`(?:\([\w.-]+\) ?)?(?:[\w.-]+@[\w.()-]+: ?[~/][^$#]*|\[[\w.-]+@[\w.-]+[ :][^\]]*\])[$#] `],
  // Android puts a failed command's status first.
  ['posix', raw`(?:(?:ba|a|k|z)?sh-[\d.]+|(?:\d+\|)?(?:[\w.-]*:)?[~/][^\s$#]* ?)?[$#] `],
  // Gentoo's, Milk-V's, SUSE's, and Debian's after a failed boot.
  [
    'posix',
    raw`(?:[\w.-]+@)?[\w.-]+ [~/]\S* [$#] |\[[\w.-]+@[\w.-]+\][~/]\S*[$#] |[\w.-]+@[\w.-]+:[~/]\S*> |\(initramfs\) `,
  ],
  // zsh expands words that a POSIX shell leaves alone.
  ['other', raw`[\w.-]+@[\w.-]+ \S+ % `],
  // Those that end in no usual sign: boot loaders, a debugger, Junos's and pfSense's csh, and MikroTik's safe mode.
  ['other', raw`switch: |barebox@[^:]+:\/\S* |\(gdb\) |root@\S*% |\[[\w.-]+\]\[\S+\]\/\S*: |\[\S+@\S+\] \S*<SAFE> `],
  ['junos', raw`[\w.-]+@[\w.-]+[>#] `],
  ['huawei', raw`<[a-z][\w.-]*>|\[(?!confirm\]|ok\]|edit\]|yes\]|no\])[~*]?[a-z][\w./:-]+\]`],
  ['cisco', raw`[a-z][\w./:-]*(?:\([\w./-]+\))?(?:>|# ?)`],
];
const PROMPTS = SHAPES.map(([dialect, shape]) => ({ dialect, pattern: new RegExp(`^(?:${shape})$`, 'i') }));
/** A row of # is a progress bar, and a digit before % a share. */
const ANY_PROMPT = /^(?:[^\s<][^<]{0,60}?)?(?:[>$]|(?<!#)#|(?<![\d ])%) ?$|^\.\.\. +$/;

/** What may follow `--More--`: a share, or a list of keys. */
const MORE_HINTS = raw` ?\(\d+%[^)]*\)|,? next page: space.*?quit: (?:control-c|\^c|esc)|,? or \(q\)uit(?: current module or <ctrl-z> to abort)?| \(q\) quit .*?\(n\) repeat`;
const PAGERS = [
  raw`<?-{2,} ?\(?more\b[^)]{0,8}?\)? ?-{2,}>?(?:${MORE_HINTS})?`,
  raw`more: <space>.*<return>|press any key to continue \(q to quit\)|press <space> to continue or <q> to quit:`,
  raw`lines \d+-\d+(?:\/\d+)?(?: \d+%)?`,
  // MikroTik's and D-Link's. Their live displays have such a line too, with other keys, and never end.
  raw`-- \[q quit\|d dump\|(?:\w+\|){0,3}down\]|ctrl\+c esc q quit space n next page enter next entry a all`,
];
const PAGER = new RegExp(raw`^\s*(?:${PAGERS.join('|')})\s*`, 'i');
const QUESTION =
  /(?:[[(<]\s*y(?:es)?\s*(?:[/,|]|or)\s*no?\b[^\])]{0,24}[\])>]{1,2}|[[(]\s*no?\s*\/\s*y(?:es)?\s*[\])]|\by(?:es)?(?:\/| or )no?\b|\[confirm\]|[[<](?:yes|no|y|n)[\]>]|\[y\]es, \[n\]o.{0,40}|\(type 'yes'[^)]{0,30}\))(?: ?[([]\w{1,3}[)\]])?[\s?:.>]*$|\]\?\s*$|\b(?:are you sure|do you (?:really )?(?:want|wish))\b[^?]*\?\s*$/i;
/** These are questions only while the cursor waits behind them. */
const OPEN_QUESTION =
  /[a-z'’"\])] ?\? *$|(?<!last )\b(?:login|username|user name): *$|\]: *$|press any key[^.]*\.* *$/i;
/** These ask even after a line end. */
const SURE_PASSWORD = /\b(?:enter|type)\b|^\s*(?:\[sudo\] )?password(?: for \S+)?:/i;
/** And this one even after other lines, which are then messages. */
const BARE_PASSWORD = /^(?:\[sudo\] )?password(?: for \S+)?:/i;
/** Cisco's, Huawei's, the Linux kernel's, Zephyr's, ESP-IDF's and syslog's. */
const LOG =
  /(?:\d{6}: |RP\/\d\/\w+\/CPU\d:|\d{4} (?=[A-Z][a-z]{2} ))?(?:[*.]?[A-Z][a-z]{2} +\d+ (?:\d{4} )?\d\d:[\d:.+-]+(?: [A-Z]{3,4})?:? (?:\S+ )?|[\d:wd]{4,8}: )?%(?:[A-Z][A-Z\d_]*-(?:[A-Z\d_]+-)?\d-[A-Z\d_]+:|%\d\d\w+\/\d\/)|\[ *\d+\.\d{6}\] |\[\d\d:\d\d:\d\d\.\d{3},\d{3}\] <|(?<![A-Za-z])[EWID] \(\d+\) \w+: |Message from syslogd/;

export type Waiting =
  | { kind: 'prompt'; text: string; dialect: Dialect }
  | { kind: 'question' | 'password'; text: string }
  /** `back` is how many lines above the cursor it stands. */
  | { kind: 'pager'; text: string; key: ' ' | 'q'; back: number }
  | { kind: 'nothing' };

export const logStart = (line: string): number => line.slice(0, 2 * LONGEST_PROMPT).search(LOG);
export const withoutPager = (line: string): string => line.replace(PAGER, '');

/** The dialect of a line that has the shape of a prompt. */
export function dialectOfPrompt(line: string): Dialect | undefined {
  if (line.length > LONGEST_PROMPT) return undefined;
  return PROMPTS.find(({ pattern }) => pattern.test(line))?.dialect ?? (ANY_PROMPT.test(line) ? 'other' : undefined);
}

/** Output with no line end runs into the prompt. A longer path or a virtual environment makes another prompt. */
const followsOutput = (line: string, known: string): boolean =>
  known.endsWith(' ') &&
  line.endsWith(known) &&
  (known.includes('@') ? !/^\(\S+\) /.test(line) : known.length > 2 && (dialectOfPrompt(line) ?? 'other') === 'other');

/** `lines` end with the cursor's. `known` is the prompt that was last seen. `isAtStatusLine` is the screen's. */
export function waitingAt(lines: string[], known: string | undefined, isAtStatusLine = false): Waiting {
  // Binary data has every shape now and then.
  const isBinary = lines.slice(-3).some((line) => line.includes('\uFFFD'));
  let isAfterLog = false;
  let isLast = true;
  for (const [back, whole] of lines.toReversed().entries()) {
    const start = logStart(whole);
    const line = (start < 0 ? whole : whole.slice(0, start)).slice(-2 * LONGEST_PROMPT);
    isAfterLog ||= start >= 0;
    const text = line.trim();
    if (!text) continue;
    const isAtCursor = isLast && !isBinary && (back === 0 || isAfterLog);
    if (QUESTION.test(line)) return { kind: 'question', text };
    if (asksForPassword(line) && (isAtCursor || (isLast ? SURE_PASSWORD : BARE_PASSWORD).test(line)))
      return { kind: 'password', text };
    if (isAtCursor && (text.endsWith('(END)') || text === ':' || withoutPager(line) === ''))
      return { kind: 'pager', text, key: text.endsWith('(END)') ? 'q' : ' ', back };
    if (isAtCursor && known && followsOutput(line, known))
      return { kind: 'prompt', text: known, dialect: dialectOfPrompt(known)! };
    // A line of output may be a lone # or $.
    const dialect = isAtCursor || (line === known && text.length > 2) ? dialectOfPrompt(line) : undefined;
    if (dialect) return { kind: 'prompt', text: line, dialect };
    if (isAtCursor && isAtStatusLine) return { kind: 'pager', text, key: ' ', back };
    if (isAtCursor && OPEN_QUESTION.test(line) && !(known && line.startsWith(known))) return { kind: 'question', text };
    isLast = false;
  }
  return { kind: 'nothing' };
}
