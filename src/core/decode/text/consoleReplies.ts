/** A switch's or router's prompt, with the echo of a command that lists something. */
const LISTING =
  /^(?:([a-z][\w./:-]{0,63})(?:\([\w./-]+\))?(?:>|# ?)(?:do )?sh(?:ow?)?|([\w.-]{1,32}@[\w.-]{1,63})[>#] (?:run )?show|[<[][~*]?([a-z][\w./:-]{0,63})[>\]]dis(?:p(?:lay)?)?) +[a-z]/i;

/** The counters of one port after another look like a channel over time, and are none. */
export class ConsoleReplies {
  /** The name in the prompt that will end the reply under way. */
  private host: string | undefined;

  /** Takes each line in turn. */
  includes(line: string): boolean {
    const [, cisco, junos, huawei] = LISTING.exec(line) ?? [];
    const named = cisco ?? junos ?? huawei;
    if (named) this.host = named;
    else if (this.host && this.isPrompt(line, this.host)) this.end();
    return this.host !== undefined;
  }

  end(): void {
    this.host = undefined;
  }

  private isPrompt(line: string, host: string): boolean {
    const unbracketed = line.replace(/^[<[][~*]?/, '');
    return unbracketed.startsWith(host) && /^(?:\([\w./-]+\)|-[\w./:-]+)?[>#\]]/.test(unbracketed.slice(host.length));
  }
}
