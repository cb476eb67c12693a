// oxlint-disable no-control-regex -- editing keys are control codes
// These err towards yes, and hold in every dialect, because a device's text must not be able to switch one off.
import type { Dialect } from './dialects';
import { shellCommands } from './shellWords';

const { raw } = String;

/** A word and its beginnings, down to `least` letters. Consoles take any that is unique. */
const from = (word: string, least: number): string =>
  word.slice(0, least) +
  Array.from(word.slice(least), (letter) => `(?:${letter}`).join('') +
  ')?'.repeat(word.length - least);

const abbreviations = (words: Record<string, number>): string =>
  Object.entries(words)
    .map(([word, least]) => from(word, least))
    .join('|');

const ANYWHERE = [
  abbreviations({ erase: 3, format: 4, reload: 3, reboot: 3, delete: 3, zeroize: 4 }),
  raw`(?<!\b(?:no|undo) )${from('shutdown', 4)}`,
  raw`restart|reset|restore|rst|halt|stop|power-?off|kexec|telinit|init [016s]|sysrq|kill(?:all)?|pkill|deepsleep|bootloader`,
  raw`rm|rmdir|rmtree|unlink|remove|shred|truncate|purge|destroy|dd|wipe\w*|factory\w*|firstboot|jffs2reset|squeeze`,
  raw`mk(?:\w*fs|swap)\w*|newfs|[cs]?[fg]disk|parted|blkdiscard|[lvp][vg]remove|cryptsetup|hdparm|umount|vfs(?:fat|lfs\d)`,
  raw`flash(?:cp|rom|_\w+)|nandwrite|ubi(?:format|rmvol|updatevol)|sysupgrade|fw_setenv|devmem2?|saveenv|fuse|efuse`,
  raw`passwd|chpasswd|userdel|deluser|ch(?:mod|own|grp) (?:\S+ )*?(?:-\w*r|--recursive)\w*|iptables (?:\S+ )*?-[fxp]|crontab -r|git clean`,
  raw`ifdown|(?:ifconfig|ip l\w*) .*\bdown|ip .*\bflush|systemctl (?:\S+ )*?(?:disable|mask|isolate|suspend|rescue|emergency)`,
  raw`(?:nand|sf|mmc|mtd|ubi|i2c|eeprom|gpt) (?:\S+ )*?(?:write|update|scrub|mw)|env (?:default|save)|protect off|(?:fat|ext4)(?:write|rm)`,
  raw`wr\w* e\w*|req\w* sy\w*|lo\w* (?:ov|fa)\w*|conf\w* rep\w*|config-reg\w*|deb\w* all`,
  raw`at(?:&f|z)\d?|at\+(?:cfun=|cpof|q?c?powd|cpowd|cmgd|qprtpara|ciupdate|sysflash=|fs=|clck=|cpwd=)\w*`,
  raw`swupdate|rauc|mender|hwpartition|partconf|bootpart|bootbus|nft .*\b(?:flush|delete)|-o ?/dev/(?!null|stdout)\w+`,
  raw`arch\w* dow\w*|install (?:add|act|com|rem)\w*|switchover|force-sw\w*|req\w* ch\w*|set int\w* .*\bdisable|power off|startup (?:sys|sav|pat)\w*`,
  raw`unconf\w*|exec\w* format\w*|default-config|checkpoint rol\w*|routerboard upg\w*|set status down`,
  raw`disable ports?|(?:/interface|conf\w* ports?) .*?\bdisable`,
  raw`at\+(?:\w*fdel|egmr=|cpin=|orgl)\w*|prot\w*(?::stat\w*)? (?:off|0)`,
  raw`syst\w*:(?:pres|sec)\w*|m?mem\w*:(?:init|cle)\w*|cal(?:ibration)?(?=:)`,
];
const DANGEROUS_WORD = new RegExp(`(?<![a-z])(?:${ANYWHERE.join('|')})(?![a-z])`, 'i');

/** These are ordinary words elsewhere, so they count only where a command begins, and not in a shell or Python. */
const AT_THE_START = [
  abbreviations({ erase: 2, format: 2, reload: 2, reset: 3, restart: 4 }),
  abbreviations({ delete: 2, rmdir: 3, rollback: 3, default: 3, deactivate: 4 }),
  raw`shu|sh$|cle\w* (?!cou)\w+|cop\w* \S+ \S+|(?:no|undo) (?:int|vl|rou|bgp|ospf|isis|user|aaa|ip ro|ip add|span|stp)\w*`,
  raw`boot\w*|go|mw|mm|nm|cp|tclsh|sta\w* sh\w*|guestshell`,
];
const DANGEROUS_START = new RegExp(raw`(?:^|[;\r\n&|]) *(?:do )?(?:${AT_THE_START.join('|')})(?![\w:?=-])`, 'im');

/** These run their arguments or their input, or give a name to something else. */
const RUNS_TEXT =
  /^(?:(?:ba|da|a|k|z|c|hu)?sh|eval|exec|source|\.|alias|fc|r|trap|bind|hash|enable|xargs|[gmn]?awk|sed|perl|(?:micro)?python[\d.]*|lua|node|ruby|php|tee|su|ssh|at|crontab|watch|script|vim?|ex|ed|ln|mv|cp|install|rsync|tar|-exec(?:dir)?|-ok(?:dir)?|-fprint\w*|-fls)$/;
const WRAPS =
  /^(?:sudo|doas|env|busybox|toybox|command|builtin|nohup|nice|ionice|time|timeout|setsid|stdbuf|chroot|flock|taskset|strace|find|if|then|else|elif|do|while|until)$/;

/** The shell runs what these hold, or finds its programs by them. */
const SETS_CODE = /^(?:PS\d|PROMPT_COMMAND|(?:BASH_)?ENV|PATH|LD_\w+|\w*PAGER|EDITOR)\b/;

export const EDITING_KEY = /[\x08\t\x0e\x10\x12\x15\x17\x19\x1b\x7f]/;

/** What is left of a line after its backspaces and line kills. */
export function afterEditing(keys: string): string {
  const line: string[] = [];
  for (const key of keys) {
    if (key === '\b' || key === '\x7f') line.pop();
    else if (key === '\x15') line.length = 0;
    else line.push(key);
  }
  return line.join('');
}

/** The text as typed, and as consoles may read it: edited, with continued lines joined, and without quotes or help marks. */
export function spellingsOf(text: string): string[] {
  const unquoted = (each: string): string => each.replace(/\\(?:\r\n?|\n)|['"\\?]|[\0-\x08\x0e-\x1f]/g, '');
  const all = [text, afterEditing(text)].flatMap((each) => [each, unquoted(each)]);
  return [...new Set(all.map((each) => each.replace(/[ \t]+/g, ' ')))];
}

/** Whether text sent to a console could erase something or stop the device. */
export function looksDangerous(text: string, dialect: Dialect): boolean {
  const abbreviates = dialect !== 'posix' && dialect !== 'micropython';
  // Elsewhere this saves the configuration, which is an ordinary change.
  if (dialect === 'uboot' && /(?:^|;) *sav\w*/.test(text)) return true;
  return spellingsOf(text).some((each) => DANGEROUS_WORD.test(each) || (abbreviates && DANGEROUS_START.test(each)));
}

/** Whether a line's words do not tell what it will run or overwrite. */
export function hidesItsEffect(line: string, dialect: Dialect): boolean {
  if (/[^ -~]/.test(line) || line.endsWith('\\')) return true;
  // It repeats the last command.
  if (dialect === 'uboot' && line.trim() === '') return true;
  if (dialect === 'micropython')
    return /\b(?:exec\w*|eval|compile|getattr|globals|open|rename|mem\d+|writeblocks|ioctl|system)\b|__/.test(line);
  if (dialect === 'scpi' || dialect === 'at') return /^a\/|^at.*(?:&f|[\d ]z)/i.test(line.trim());
  if (dialect !== 'posix') return /[$`>]|^ *(?:!\S|(?:ru|run|sou\w*|alias|event)\b)|\| *(?:r|t|a|sa|sh|ba)/i.test(line);
  const commands = shellCommands(line.replace(/ 2>(?:&1|\/dev\/null)(?= |$)/g, ''));
  return (
    commands?.some(({ words, hasWildcard }) => {
      const wraps = WRAPS.test(baseOf(words[0]!)) || words[0]!.includes('=');
      if (words.some((word) => SETS_CODE.test(word) || (wraps && /[$`\\|;>]/.test(word)))) return true;
      const names = wraps ? words : [words[0]!];
      const isHidden = (name: string): boolean =>
        (hasWildcard && /[*?[]/.test(name)) || ((name !== '.' || words[0] !== 'find') && RUNS_TEXT.test(baseOf(name)));
      return names.some(isHidden);
    }) ?? true
  );
}

const baseOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);
