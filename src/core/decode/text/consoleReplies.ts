import { plainText } from '../../terminal/plainText';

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
const MOST_SHELL_LINES = 5000;

/** The counters of one port after another, or the sizes of files, look like a channel over time, and are none. */
export class ConsoleReplies {
  /** The name in a network console's prompt, which will end the reply under way. */
  private host: string | undefined;
  private shellLinesLeft = 0;

  /** Takes each line in turn. If it is part of a listing, says so in words. */
  reasonFor(line: string): string | undefined {
    if (this.isOfNetworkConsole(line)) return "Part of a network console's reply to show or display.";
    return this.isOfShell(line) ? "Part of a shell's reply to a command that lists, such as ls, ps or df." : undefined;
  }

  end(): void {
    this.host = undefined;
    this.shellLinesLeft = 0;
  }

  private isOfNetworkConsole(line: string): boolean {
    const [, cisco, junos, huawei] = NETWORK_LISTING.exec(line) ?? [];
    const named = cisco ?? junos ?? huawei;
    if (named) this.host = named;
    else if (this.host && this.isPrompt(line, this.host)) this.end();
    return this.host !== undefined;
  }

  private isPrompt(line: string, host: string): boolean {
    const unbracketed = line.replace(/^[<[][~*]?/, '');
    return unbracketed.startsWith(host) && /^(?:\([\w./-]+\)|-[\w./:-]+)?[>#\]]/.test(unbracketed.slice(host.length));
  }

  private isOfShell(line: string): boolean {
    const plain = /[$#]/.test(line) ? plainText(line.slice(0, 1024)) : '';
    const [prompt, place] = SHELL_PROMPT.exec(plain) ?? [];
    if (prompt) {
      const command = plain.slice(prompt.length);
      const lists = SHELL_LISTING.test(command) && (place !== '' || SURELY_A_COMMAND.test(command));
      this.shellLinesLeft = lists ? MOST_SHELL_LINES : 0;
    } else if (this.shellLinesLeft > 0) this.shellLinesLeft--;
    return this.shellLinesLeft > 0;
  }
}
