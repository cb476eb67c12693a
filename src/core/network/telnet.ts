// The client's side of Telnet: RFC 854, with the options of RFC 856, 857, 858, 1073 and 1091.
import { CR, LF } from '../bytes';
import { bytesOf } from '../text';

const [SE, BRK, SB, WILL, WONT, DO, DONT, IAC] = [240, 243, 250, 251, 252, 253, 254, 255];
const [BINARY, ECHO, NO_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE] = [0, 1, 3, 24, 31];
const [IS, SEND] = [0, 1];
const [COLUMNS, ROWS] = [80, 24];
const OURS = [BINARY, NO_GO_AHEAD, TERMINAL_TYPE, WINDOW_SIZE];
const THEIRS = [BINARY, ECHO, NO_GO_AHEAD];

export const TELNET_BREAK = Uint8Array.of(IAC, BRK);

/** Takes the negotiation out of what arrives. Its answers are fixed, and hold nothing of the device's or the user's. */
export class Telnet {
  private state: 'data' | 'afterCr' | 'command' | 'option' | 'sub' | 'subCommand' = 'data';
  private verb = 0;
  /** The first two bytes of a subnegotiation, which is all that any answer depends on. */
  private sub: number[] = [];
  private readonly ours = new Set<number>();
  private readonly theirs = new Set<number>();

  receive(bytes: Uint8Array): { data: Uint8Array; answer: Uint8Array } {
    const data = new Uint8Array(bytes.length);
    const answer: number[] = [];
    let length = 0;
    for (const byte of bytes) if (this.isData(byte, answer)) data[length++] = byte;
    return { data: data.subarray(0, length), answer: Uint8Array.from(answer) };
  }

  encode(bytes: Uint8Array): Uint8Array {
    const isBareCr = (i: number): boolean => bytes[i] === CR && bytes[i + 1] !== LF && !this.ours.has(BINARY);
    return Uint8Array.from([...bytes].flatMap((byte, i) => (byte === IAC ? [IAC, IAC] : isBareCr(i) ? [CR, 0] : byte)));
  }

  private isData(byte: number, answer: number[]): boolean {
    const { state } = this;
    this.state = 'data';
    switch (state) {
      case 'data':
      case 'afterCr':
        if (byte === IAC) this.state = 'command';
        else if (byte === CR && !this.theirs.has(BINARY)) this.state = 'afterCr';
        return byte !== IAC && !(state === 'afterCr' && byte === 0);
      case 'command':
        this.verb = byte;
        this.sub = [];
        if (byte === SB) this.state = 'sub';
        else if (byte >= WILL && byte <= DONT) this.state = 'option';
        return byte === IAC;
      case 'option':
        answer.push(...this.negotiate(byte));
        return false;
      case 'sub':
        this.state = byte === IAC ? 'subCommand' : 'sub';
        if (byte !== IAC && this.sub.length < 2) this.sub.push(byte);
        return false;
      case 'subCommand':
        if (byte === IAC) this.state = 'sub';
        else if (this.sub[0] === TERMINAL_TYPE && this.sub[1] === SEND && this.ours.has(TERMINAL_TYPE))
          answer.push(IAC, SB, TERMINAL_TYPE, IS, ...bytesOf('XTERM'), IAC, SE);
        return false;
    }
  }

  /** What is so already gets no answer, or the two sides would confirm each other for ever. */
  private negotiate(option: number): number[] {
    const isOurs = this.verb === DO || this.verb === DONT;
    const isAsked = this.verb === DO || this.verb === WILL;
    const [enabled, known, yes, no] = isOurs ? [this.ours, OURS, WILL, WONT] : [this.theirs, THEIRS, DO, DONT];
    if (isAsked === enabled.has(option)) return [];
    if (!isAsked || !known.includes(option)) {
      enabled.delete(option);
      return [IAC, no, option];
    }
    enabled.add(option);
    return [IAC, yes, option, ...(option === WINDOW_SIZE ? [IAC, SB, option, 0, COLUMNS, 0, ROWS, IAC, SE] : [])];
  }
}
