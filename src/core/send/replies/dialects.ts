import { consoleReplies } from '../../console/replies';
import type { RepliesConfig } from '../../project/decoding';
import { compact, OBD_PIDS } from './obdPids';

/** How one family of instruments asks and answers. A reply is one line or several, without echoes. */
export interface Dialect {
  name: string;
  ending: 'lf' | 'cr';
  timeoutMs: number;
  /** A harmless question whose answer looks like no reading. Replies keep their order, so none is owed once it has come. */
  probe: string;
  answersProbe(reply: string[]): boolean;
  /** Whether the device answers this line. */
  isQuery(line: string): boolean;
  /** It ends a reply without a line end. */
  prompt?: string;
  /** The same, for a prompt of many characters. Each one ends whatever was asked before it. */
  isPrompt?(line: string): boolean;
  endsReply(line: string): boolean;
  /** The reply's numbers, or none if the device has refused. Nothing, if it is no reply to this query. */
  read(reply: string[], query: string): number[] | undefined;
}

const DECIMAL = String.raw`[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?`;
/** Some instruments repeat the command before the value, and some add the unit. */
const READING = new RegExp(String.raw`^(?:[:a-z][\w:]* +)?(${DECIMAL}) *[a-z%#°Ω]{0,8}$`, 'i');
const SWITCH_STATES = new Map([
  ['ON', 1],
  ['OFF', 0],
]);

const numbersIn = (line: string): number[] =>
  line.split(/[,;]/).map((item) => SWITCH_STATES.get(item.trim()) ?? Number(READING.exec(item.trim())?.[1]));

function scpiReadings([line = '']: string[]): number[] | undefined {
  const numbers = numbersIn(line);
  // An identity is a list that begins with a maker's name, which may end in a number.
  const isIdentity = /^(?!ON,|OFF,)[a-z][^:,]*,/i.test(line);
  return isIdentity || Number.isNaN(numbers[0]) ? undefined : numbers;
}

const scpi: Dialect = {
  name: 'SCPI',
  ending: 'lf',
  timeoutMs: 2000,
  probe: '*IDN?',
  answersProbe: (reply) => /[a-z]{3}/i.test(reply.join()) && !scpiReadings(reply),
  isQuery: (line) => line.includes('?'),
  endsReply: () => true,
  read: scpiReadings,
};

const at: Dialect = {
  name: 'AT',
  ending: 'cr',
  timeoutMs: 2000,
  probe: 'AT',
  answersProbe: (reply) => reply.join() === 'OK',
  isQuery: (line) => /^at/i.test(line),
  endsReply: (line) => /^(?:OK$|ERROR$|\+CM[ES] ERROR)/.test(line),
  read(reply, query) {
    if (reply.at(-1) !== 'OK') return [];
    // Unsolicited results have other tags.
    const tag = `${/^at([^=?]*)/i.exec(query)?.[1]}:`.toUpperCase();
    const line =
      reply.find((each) => each.startsWith(tag))?.slice(tag.length) ??
      reply.find((each) => scpiReadings([each]) && !each.includes(':'));
    return line === undefined
      ? undefined
      : numbersIn(line.replace(/"[^"]*"/g, (text) => text.replace(/[,;]/g, '_').slice(1, -1)));
  },
};

const isElmIdentity = (reply: string[]): boolean => reply.some((line) => /^(?:ELM|STN|OBD)/.test(line));

const obd: Dialect = {
  name: 'OBD-II',
  ending: 'cr',
  // The first request makes the adapter search for the car's bus, and any byte would stop that.
  timeoutMs: 10_000,
  probe: 'ATI',
  answersProbe: isElmIdentity,
  isQuery: () => true,
  prompt: '>',
  endsReply: (line) => line === '>',
  read(reply, query) {
    if (isElmIdentity(reply)) return undefined;
    const [, service, pid] = /^([0-3][\dA-F])((?:[\dA-F]{2})+)\d?$/.exec(compact(query)) ?? [];
    if (!service) return reply.map((line) => scpiReadings([line])).find(Boolean) ?? [];
    // With headers on, an address comes first: of 11-bit CAN, of the older buses, or of 29-bit CAN.
    const answer = new RegExp(
      `^(?:|[\\dA-F]{5}|[\\dA-F]{6}|[\\dA-F]{10})${(parseInt(service, 16) + 0x40).toString(16)}${pid}((?:[\\dA-F]{2})+)$`,
      'i',
    );
    const data = reply.map((line) => answer.exec(compact(line))?.[1]).find(Boolean) ?? '';
    const known = OBD_PIDS[service + pid!];
    if (!known) return Array.from(data.match(/../g) ?? [], (byte) => parseInt(byte, 16));
    const [, , bytes, scale, add = 0] = known;
    return data.length < 2 * bytes
      ? []
      : [Number((parseInt(data.slice(0, 2 * bytes), 16) * scale + add).toPrecision(12))];
  },
};

export const DIALECTS: Record<RepliesConfig['protocol'], Dialect> = { scpi, at, obd, console: consoleReplies };
