// An MQTT message in a capture: one line of topic, tab, payload and, after another tab, any notes. docs/mqtt.md specifies it.
import { bytesOfHex } from '../decode/binary/bytes';
import { bytesOf, hexOf } from '../text';
import { NETWORK_LIMITS } from './limits';
import { textIn } from './messages';

export interface TopicRecord {
  topic: string;
  /** The payload, or its hex digits. */
  text: string;
  isHex: boolean;
  isRetained: boolean;
  /** It was too long to keep. */
  isDropped: boolean;
}

const ESCAPES: Record<string, string> = { '\\': '\\', '\t': 't', '\n': 'n', '\r': 'r' };
const MEANINGS: Record<string, string> = { t: '\t', n: '\n', r: '\r' };

const escaped = (text: string): string =>
  text.replace(
    /[\\\p{Cc}]/gu,
    (each) => `\\${ESCAPES[each] ?? `x${each.charCodeAt(0).toString(16).padStart(2, '0')}`}`,
  );

const unescaped = (text: string): string =>
  text.replace(/\\(?:x([\da-f]{2})|(.))/g, (_, code: string | undefined, letter: string) =>
    code ? String.fromCharCode(parseInt(code, 16)) : (MEANINGS[letter] ?? letter),
  );

export function recordOf(topic: string, payload: Uint8Array, isRetained = false): string {
  const isDropped = payload.length > NETWORK_LIMITS.messageBytes;
  const text = isDropped ? '' : textIn(payload);
  const notes = `${text === undefined ? ' hex' : ''}${isDropped ? ' dropped' : ''}${isRetained ? ' retained' : ''}`;
  return `${escaped(topic)}\t${text === undefined ? hexOf(payload) : escaped(text)}${notes.replace(' ', '\t')}\n`;
}

/** `line` has no line end. Nothing, unless it is a record. */
export function readRecord(line: string): TopicRecord | undefined {
  const [topic, text, notes = '', more] = line.split('\t');
  const isHex = notes.includes('hex');
  if (!topic || text === undefined || more !== undefined || (isHex && /[^\da-f ]/.test(text))) return undefined;
  return {
    topic: unescaped(topic),
    text: unescaped(text),
    isHex,
    isRetained: notes.includes('retained'),
    isDropped: notes.includes('dropped'),
  };
}

export const payloadOf = ({ text, isHex }: TopicRecord): Uint8Array => (isHex ? bytesOfHex(text) : bytesOf(text));

/** As a broker matches a subscription. */
export function matchesFilter(filter: string, topic: string): boolean {
  if (topic.startsWith('$') && /^[+#]/.test(filter)) return false;
  const [wanted, levels] = [filter.split('/'), topic.split('/')];
  const isOpen = wanted.at(-1) === '#' && Boolean(wanted.pop());
  const fits = isOpen ? levels.length >= wanted.length : levels.length === wanted.length;
  return fits && wanted.every((level, i) => level === '+' || level === levels[i]);
}
