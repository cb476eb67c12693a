// The programs that only read, and the arguments with which that is so. What is not listed is not known to.
import type { ShellCommand } from './shellWords';

const { raw } = String;
const named = (names: string): Set<string> => new Set(names.split(' '));

/** No option of these writes or runs anything, in GNU's, BSD's or BusyBox's. */
const WITH_ANY_ARGUMENTS = named(
  'ls cat head wc grep egrep fgrep stat du df pwd whoami id groups uname uptime which readlink realpath basename dirname ' +
    'echo true false lsmod lsusb lsblk lscpu nproc arch md5sum sha1sum sha256sum cksum cmp ps pidof free tty printenv',
);

const OPERAND = raw`[^-\n][^\n]*`;
const SUBJECT = raw`[\w.@:/][\w.@:/-]*`;
/** Each argument ends in a line feed. */
const each = (argument: string): string => raw`(?:(?:${argument})\n)*`;
const FIND_TEST = raw`-(?:i?name|i?path|type|size|[mac]time|[mac]min|newer|user|group|perm|m(?:ax|in)depth)\n[^\n]*`;

const WITH_THESE_ARGUMENTS = new Map(
  Object.entries({
    tail: each(raw`-[nc]?\d+|-[ncqv]|${OPERAND}`),
    sort: each(raw`-[bdfghnruV]+|-k[\d,.nr]*|-t.?|${OPERAND}`),
    // Its second operand would be written.
    uniq: each('-[cdui]+'),
    cut: each(raw`-[dfcb][^\n]*|-s|${OPERAND}`),
    diff: each(raw`-[uqrwbiN]+|${OPERAND}`),
    find: each(OPERAND) + raw`(?:(?:${FIND_TEST}|-(?:print|ls|empty|xdev|o|a|not))\n)*`,
    sed: raw`-n\n\d+(?:,(?:\d+|\$))?p\n` + each(OPERAND),
    date: each(raw`-[uR]|-I|\+[^\n]*`),
    hostname: each('-[fsiId]'),
    dmesg: each('-[Ttrkx]+'),
    logread: '',
    env: '',
    mount: '',
    who: '',
    lspci: each('-[vnkt]+'),
    netstat: each('-[atulnprisxew]+'),
    ss: each('-[atulnpsx46]+'),
    route: each('-[ne]+'),
    arp: each('-[an]+'),
    ifconfig: raw`(?:(?:-a|${SUBJECT})\n)?`,
    ip:
      each('-[46sdo]|-br|-brief') +
      raw`(?:a|addr|address|l|link|r|route|n|neigh|rule)\n(?:(?:show|list)\n${each(SUBJECT)})?`,
    sysctl: each(raw`-[an]|[\w.]+`),
    systemctl: raw`(?:--no-pager\n)?(?:status|is-active|is-enabled|is-failed|list-units|list-timers)\n${each(`--no-pager|--failed|${SUBJECT}`)}`,
    journalctl: each(raw`-[bkrxeunp]+|-n\d+|--no-pager|${SUBJECT}`),
    uci: raw`(?:show|get)\n${each(SUBJECT)}`,
  }).map(([name, pattern]) => [name, new RegExp(`^${pattern}$`)]),
);

/** Reading a device can take its data, block for ever or start a watchdog. */
const SPECIAL_FILE = /(?:^|[/=]|^-\w+)dev(?:\/|$)|kmsg|kcore|trace_pipe|\/fd\/|\.\./;
const OPENS_NO_FILE = named('ls stat df du echo readlink realpath basename dirname lsblk find ip');

export function shellOnlyReads({ words: [name = '', ...words], hasWildcard }: ShellCommand): boolean {
  if (name === 'busybox') return shellOnlyReads({ text: '', words, hasWildcard });
  if (!OPENS_NO_FILE.has(name)) {
    const mayBeDevice = (word: string): boolean =>
      SPECIAL_FILE.test(word) || (hasWildcard && /^(?!\/sys\/).*[*?[].*\//.test(word));
    if (words.some(mayBeDevice)) return false;
  }
  if (WITH_ANY_ARGUMENTS.has(name)) return true;
  // A wildcard could turn into a file that is named like an option.
  return !hasWildcard && WITH_THESE_ARGUMENTS.get(name)?.test(words.map((word) => `${word}\n`).join('')) === true;
}
