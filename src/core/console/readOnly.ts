import type { Dialect } from './dialects';
import { shellOnlyReads } from './shellReads';
import { shellCommands } from './shellWords';

const { raw } = String;
const whole = (pattern: string): RegExp => new RegExp(`^(?:${pattern})$`, 'i');

/** Nothing that a shell would act on, in case the console is one after all. */
const WORDS = raw`(?: [\w./:,*^+=@-]+| "[\w./:,*^+=@ -]*")`;
const filtered = (command: string, filters: string): RegExp =>
  whole(raw`(?:${command})${WORDS}*(?: \?|(?: ?\| ?(?:${filters})${WORDS}*)*)`);

/** `sh` alone shuts an interface down, and IOS XR writes its support report to a file. */
const CISCO = filtered(
  raw`(?!.* tech.* fi)(?:do )?(?:sh(?:ow?)?(?= \w)|show|dir|pwd|term(?:inal)? len(?:gth)? \d+$)`,
  'i|in|inc|incl|include|e|ex|exc|excl|exclude|b|be|beg|begin|s|sec|section|count|grep|no-more',
);
const JUNOS = filtered(
  '(?:run )?(?:show|file list)',
  'match|except|find|count|last|no-more|trim|compare|display (?:set|xml|json|detail|inheritance)',
);
/** The diagnostic report may be saved to a file. */
const HUAWEI = filtered('dis(?:p(?:lay)?)?(?= \\w)(?! dia)|dir|pwd', 'i|in|inc|include|exclude|begin|section|count');
/** Not md: reading a register can clear it, and a bad address restarts the board. */
const UBOOT = whole(
  raw`(?:help|printenv|env print)(?: [\w.-]+)*|version|bdinfo|coninfo|flinfo|mmc (?:info|list|part)|nand (?:info|bad)|mtd list|usb (?:tree|info)|dm tree`,
);
const PYTHON = whole(
  raw`help\((?:'modules')?\)|dir\(\w*\)|os\.(?:listdir\((?:'[\w./-]*')?\)|uname\(\)|getcwd\(\))|gc\.mem_(?:free|alloc)\(\)|machine\.freq\(\)|sys\.(?:version|implementation|platform)`,
);
const SCPI_QUERY = whole(
  raw`\*(?:IDN|OPT|OPC|STB|ESE|SRE)\?|:?[a-z]+\d*(?::[a-z]+\d*)*\?(?: (?:MIN|MAX|DEF|CH(?:AN)?\d|\(@[\d,:]+\)))?`,
);
/** Queries that test, calibrate, set something up or take an entry off a queue. */
const SCPI_ACTS =
  /(?:^|:)(?:MEAS.*\? (?:MIN|MAX|DEF)|CAL(?!C)|TEST|TST|SELF|DIAG|AUTOS|AUT\?|ZERO|INIT|ABOR|REM|R\?|DEL|CLE|RES(?:ET|T)|PRES(?:ET)?\?|SEC)/i;
/** Only one command, and not the scan for operators, which drops the connection. */
const AT = whole(
  raw`AT(?:I\d?|&V|S\d+\?|\+(?:G|CG)(?:MI|MM|MR|SN)|\+(?:CSQ|CESQ|CIMI|CCID|CBC|CIFSR|CIPSTATUS)|\+(?!COPS=)[a-z][a-z\d_]*=?\?)?`,
);

const parted = (line: string): string[] => line.split(';').map((part) => part.trim());

const READS: Record<Dialect, (line: string) => boolean> = {
  posix: (line) => shellCommands(line)?.every(shellOnlyReads) === true,
  cisco: (line) => CISCO.test(line),
  junos: (line) => JUNOS.test(line),
  huawei: (line) => HUAWEI.test(line),
  uboot: (line) => parted(line).every((part) => UBOOT.test(part)),
  micropython: (line) => PYTHON.test(line),
  scpi: (line) => parted(line).every((part) => SCPI_QUERY.test(part) && !SCPI_ACTS.test(part)),
  at: (line) => AT.test(line),
  other: () => false,
};

/** Whether every part of a line is known to change nothing. */
export function onlyReads(line: string, dialect: Dialect): boolean {
  if (/[^ -~]/.test(line)) return false;
  // An empty line makes U-Boot repeat its last command.
  if (line.trim() === '') return dialect !== 'uboot' && dialect !== 'other';
  return READS[dialect](dialect === 'posix' ? line : line.trim().replace(/ +/g, ' '));
}
