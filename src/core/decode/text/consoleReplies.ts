import { Screen } from '../../console/screen';
import { plainText } from '../../terminal/plainText';
import { bytesOf } from '../../text';

const { raw } = String;

/** A switch's or router's prompt, with the echo of a command that lists something. */
const NETWORK_LISTING =
  /^(?:([a-z][\w./:-]{0,63})(?:\([\w./-]+\))?(?:>|# ?)(?:do )?sh(?:ow?)?|([\w.-]{1,32}@[\w.-]{1,63})[>#] (?:run )?show|[<[][~*]?([a-z][\w./:-]{0,63})[>\]]dis(?:p(?:lay)?)?) +[a-z]/i;

/** Zephyr's looks like a POSIX shell's, and is a firmware's own. */
const SHELL_PROMPT =
  /^(?!(?:uart|rtt|shell):~\$)((?:\([\w.-]{1,64}\) )?(?:[\w.-]{1,32}@[\w.()-]{1,64}: ?[~/][^$#]{0,256}|\[[\w.-]{1,32}@[\w.-]{1,64}[ :][^\]]{0,256}\]|[a-z]{0,2}sh-[\d.]{1,8}|(?:[\w.-]{1,64}:)?[~/][^\s$#]{0,256} ?)?)[$#](?: |$)/;
const LISTERS =
  'ls|ll|ps|df|du|free|top|mount|stat|id|w|who|uptime|uname|date|env|dmesg|ifconfig|iwconfig|ip|route|arp|netstat|ss|ls(?:usb|mod|blk|cpu|pci|of)|systemctl|journalctl|logread';
/** With `;` or `&` another command follows, which may print readings. So does `free -s`. */
const SHELL_LISTING = new RegExp(
  raw`^ *(?:sudo |busybox )?(?!free .*-\w{0,3}s)(?:${LISTERS}|cat /proc/(?:cpuinfo|meminfo|mounts|interrupts|partitions|mtd))(?: [^;&]*)?$`,
);
/** A lone # also begins a comment, such as `# free heap` or `# df = 3`. */
const SURELY_A_COMMAND = /^(?:ls|ps|df|dmesg|ifconfig|ps aux)\s*$|^\w+ +(?:-[a-z]|\/\w|\| *grep )/i;
/** The board may restart, and never prompt again. */
const MOST_LINES = 5000;

/** A prompt from before the port was opened is not seen, so the echo must be unmistakable, or else the reply. */
const NETWORK_ECHO =
  /^(?:do )?(?:sh(?:ow?)?|dis(?:p(?:lay)?)?) +(?:int(?:erf\w*)?|ip(?:v6)? \w+|vlans?|mac[ -]add[\w-]*|arp|cdp|lldp|span[\w-]*|(?:running|startup|current)-\w+|chassis)(?: |$)/i;
const NETWORK_REPLY =
  /^(?:\S+ is [a-z ]{2,24}, line protocol is |Physical interface: \S+, |\S+\d current state ?: |Cisco (?:IOS|Internetwork|Nexus) |Huawei Versatile |Junos: \d|JUNOS [A-Z])/;
const ANY_PROMPT = /^(?:[<[][~*]?[a-z][\w./:-]*[>\]]|(?:[\w~/[(][^\s=,]{0,128} ?)?[>#$])/i;
const TERSE_READING = /^(?:\S*(?:[a-z][:=]|\d,))?-?\d[\d.]*\s*$/i;
const CONFIG_PROMPT = /^([a-z][\w./:-]{0,63})\(conf[\w./-]*\)#/i;
const HOST_PROMPT = /^(?:\([\w./-]+\)|-[\w./:-]+)?[>#\]]/;
// oxlint-disable-next-line no-control-regex -- a correction or a pager moves the cursor back
const MOVES_BACK = /\x08|\x1b\[\d{0,3}D/;

const OF_NETWORK_CONSOLE = "Part of a network console's reply to show or display.";
const OF_SHELL = "Part of a shell's reply to a command that lists, such as ls, ps or df.";

/** The counters of one port after another, or the sizes of files, look like a channel over time, and are none. */
export class ConsoleReplies {
  /** The name in a network console's prompt. */
  private host: string | undefined;
  /** The reply under way. One whose prompt was not seen is less certain, and ends more easily. */
  private reply: { reason: string; prompt: 'host' | 'shell' | 'unseen'; linesLeft: number } | undefined;
  private isFirstLine = true;

  /** Takes each line in turn. If it is a command or part of a listing, says so in words. */
  reasonFor(printed: string): string | undefined {
    const start = printed.slice(0, 1024);
    const line = MOVES_BACK.test(start) ? new Screen().write(bytesOf(start)).lines.at(-1)! : start;
    if (this.reply && (this.reply.linesLeft-- === 0 || this.endsReply(line))) this.reply = undefined;
    const [, cisco, junos, huawei] = NETWORK_LISTING.exec(line) ?? [];
    const named = cisco ?? junos ?? huawei;
    this.host = named ?? CONFIG_PROMPT.exec(line)?.[1] ?? this.host;
    if (named) this.reply = { reason: OF_NETWORK_CONSOLE, prompt: 'host', linesLeft: Infinity };
    this.reply ??= this.replyBegunBy(line);
    this.isFirstLine = false;
    if (this.reply) return this.reply.reason;
    return /^ ?[a-z][^:=]*$/i.test(this.afterPrompt(line) ?? '') ? 'A command at the prompt of a console.' : undefined;
  }

  end(): void {
    this.host = this.reply = undefined;
    this.isFirstLine = true;
  }

  private endsReply(line: string): boolean {
    const { prompt } = this.reply!;
    if (prompt === 'host') return this.afterPrompt(line) !== undefined;
    if (shellPromptOf(line)) return true;
    return prompt === 'unseen' && (ANY_PROMPT.test(line) || TERSE_READING.test(line));
  }

  private replyBegunBy(line: string): ConsoleReplies['reply'] {
    const linesLeft = MOST_LINES;
    if (NETWORK_ECHO.test(line) || NETWORK_REPLY.test(line))
      return { reason: OF_NETWORK_CONSOLE, prompt: 'unseen', linesLeft };
    const shell = shellPromptOf(line);
    const command = shell?.command ?? (this.isFirstLine ? line : '');
    if (!SHELL_LISTING.test(command) || !(shell?.place || SURELY_A_COMMAND.test(command))) return undefined;
    return { reason: OF_SHELL, prompt: shell ? 'shell' : 'unseen', linesLeft };
  }

  /** What follows the known host's prompt, if the line begins with that. */
  private afterPrompt(line: string): string | undefined {
    const { host } = this;
    if (!host) return undefined;
    const unbracketed = line.replace(/^[<[][~*]?/, '');
    const rest = unbracketed.startsWith(host) ? unbracketed.slice(host.length) : '';
    return HOST_PROMPT.test(rest) ? rest.replace(HOST_PROMPT, '') : undefined;
  }
}

function shellPromptOf(line: string): { place: string; command: string } | undefined {
  const plain = /[$#]/.test(line) ? plainText(line) : '';
  const [prompt, place = ''] = SHELL_PROMPT.exec(plain) ?? [];
  return prompt ? { place, command: plain.slice(prompt.length) } : undefined;
}
