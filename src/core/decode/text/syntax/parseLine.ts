import { separatorOf } from './cells';
import { parseHeader } from './header';
import { parseInflux } from './influx';
import { parseJson } from './json';
import type { DecimalMark, ParsedLine } from './line';
import { blanks, other } from './line';
import { labelOf } from './labels';
import { blankLogPrefix, isBootMessage, isSourcePlace } from './logs';
import { parsePairs } from './pairs';
import { parseRow } from './rows';
import { maskStamp } from './stamps';
import { parseTeleplot } from './teleplot';
import { isMessageWord } from './vocabulary';
import { parseWords } from './words';

/* oxlint-disable no-control-regex -- these patterns are about control characters */
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]{0,32}[ -/]?[@-~]|\][^\x07\x1b]{0,256}(?:\x07|\x1b\\)|[78c])/g;
/** A C string's NUL, a scale's STX, flow control and a byte order mark all turn up around good lines. */
const FRAMING = /^[\0\x02\x11\x13\uFEFF ]+|(?<![\0\x11\x13])[\0\x11\x13]+$|\u00A0/g;
/** One undecodable byte before a letter may be a degree or micro sign. */
const NOISE = /[\0-\x08\x0a-\x1f\x7f\uE000]|\uFFFD(?![CFAVmsgT]\b)|(?<![\d ([]|nan)\uFFFD/;
/* oxlint-enable no-control-regex */
const CHECKSUMMED_SENTENCE = /^ *[$!][A-Z]{4,6},.*\*[\dA-F]{2} *$/;
const ONLY_NUMBERS = /^[-+\d.,;:/eE\s[\](){}]*$/;

const HEADING = /^ *"?(\p{L}[\p{L}\p{N}_ ()°%/-]{0,40})"? *:(?: *[{[])? *$/u;
/** `1000: 21.5` starts with a time, where `3: 21.5` starts with a channel's number. */
const LEADING_TIME = /^( *(?:\d{3,}|\d+\.\d+) *):(?![\d.]+:| *$)/;
const NAME_AND_BRACKETS = /(?<=[\p{L}\p{N})]) ?[[(]{1,2}([-+\d.,eE ]*\d[-+\d.,eE ]*)[\])]/gu;

export const NOT_TEXT = 'Not text: binary data, or a wrong baud rate.';
/** A bit for each control character that no text has: all but NUL, STX, tab, XON, XOFF, ESC and the line ends. */
const NEVER_IN_TEXT = ~[0, 2, 3, 9, 10, 13, 0x11, 0x13, 0x1b].reduce((bits, byte) => bits | (1 << byte), 0);

/** Whether `parseLine` would call it noise, as far as that shows without decoding it. */
export function isPlainlyNoise(line: Uint8Array): boolean {
  for (let at = 0; at < line.length; at++) {
    const byte = line[at]!;
    // An escape sequence that sets a title may hold anything.
    if (byte === 0x1b && line[at + 1] === 0x5d) return false;
    if (byte < 0x20 && (NEVER_IN_TEXT >> byte) & 1) return true;
  }
  return false;
}

/** Says what one line is, with no knowledge of the lines around it. */
export function parseLine(line: string, mark: DecimalMark | undefined): ParsedLine {
  const clean = line.replace(ESCAPE_SEQUENCE, blanks).replace(FRAMING, blanks);
  if (NOISE.test(clean)) return other('noise', NOT_TEXT);
  if (clean.trim() === '') return other('blank', '');
  if (isBootMessage(clean)) return other('text', "The chip's boot message.");
  if (isSourcePlace(clean)) return other('text', 'Where in the source the line above was logged.');
  if (CHECKSUMMED_SENTENCE.test(clean)) return other('text', 'Like an NMEA sentence, but its checksum is wrong.');
  const known = parseTeleplot(clean) ?? parseInflux(clean);
  if (known) return known;

  const { text: masked, stamp } = maskStamp(clean);
  // `[1 2] [3 4]` has no log prefix, but `[0] 512` does.
  const isList = ONLY_NUMBERS.test(masked) && !/^ *\[ *[\d.]+\] +[-+\d]/.test(masked);
  const { text, scope, counters } = isList ? { text: masked, scope: '', counters: [] } : blankLogPrefix(masked);
  const parsed = parseMessage(text, scope, mark);
  if (parsed.kind !== 'labelled' && parsed.kind !== 'row') return parsed;
  parsed.stamp = stamp;
  parsed.counters = counters;
  return parsed;
}

function parseMessage(message: string, scope: string, mark: DecimalMark | undefined): ParsedLine {
  const heading = labelOf(HEADING.exec(message)?.[1] ?? '');
  if (heading && !scope && !heading.split(' ').some(isMessageWord)) return { kind: 'heading', name: heading };
  const text = message.replace(LEADING_TIME, (_, time: string) => time + separatorOf(message, mark));
  const hasPairs = /[:=：]|->/.test(text) && !/^[-\d. ]+(?::[-\d. ]+){2,}$/.test(text);
  const data =
    parseJson(text, scope) ??
    (hasPairs ? parsePairs(text, scope, mark) : undefined) ??
    parseBracketed(text, scope, mark) ??
    parseRow(text, scope, mark) ??
    parseWords(text, scope, mark ?? '.');
  const mayBeHeader = !scope && (!data || (data.kind === 'labelled' && data.style === 'words'));
  const header = mayBeHeader ? parseHeader(text) : undefined;
  if (data?.kind === 'labelled') data.header = header;
  return (
    data ??
    header ??
    other('text', /\d/.test(text) ? 'Reads as a message. Print name:value to plot its numbers.' : 'No numbers in it.')
  );
}

/** Reads `IR[24716]` and `accel (1, 2, 3)`, where the opening bracket does a colon's job. */
function parseBracketed(text: string, scope: string, mark: DecimalMark | undefined): ParsedLine | undefined {
  if (text.length > 4096 || /^ *[-+\d.[(]/.test(text)) return undefined;
  const paired = text.replace(
    NAME_AND_BRACKETS,
    (whole, values: string) => `${':'.padEnd(whole.length - values.length - 1)}${values};`,
  );
  const parsed = paired === text ? undefined : parsePairs(paired, scope, mark ?? '.');
  return parsed?.kind === 'labelled' ? { ...parsed, style: 'words' } : undefined;
}
