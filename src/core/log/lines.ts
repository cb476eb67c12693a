import type { LogLevel } from './levels';

/* oxlint-disable no-control-regex -- these find the codes that a terminal would obey */
const ESCAPE_SEQUENCE = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b]*(?:\x07|\x1b\\)?|[ -/]*[0-~])/g;
const SIGNS_OF_BINARY = /[\x01-\x06\x0e-\x10\x12\x14-\x1f\uFFFD]/g;
const RED_OR_YELLOW = /^\x1b\[(?:\d+;)*[39]([13])m/;
/* oxlint-enable no-control-regex */
const HIDDEN = /[^\P{Cc}\t]|[\p{Cf}\p{Zl}\p{Zp}]/gu;

/** A line as a person would read it. Nothing, if it is blank or not text. */
export function readable(line: string): string | undefined {
  const plain = line.replace(ESCAPE_SEQUENCE, '');
  const signs = plain.match(SIGNS_OF_BINARY)?.length ?? 0;
  if (signs * 5 > plain.length) return undefined;
  return plain.replace(HIDDEN, '').trimEnd() || undefined;
}

const LEVEL_OF_WORD: [LogLevel, RegExp][] = [
  ['error', /^(?:[ef]$|err|fatal|crit|panic|emerg|alert|severe|fail|guru|assert|exception|traceback)/i],
  ['warning', /^w/i],
  ['info', /^[in]/i],
  ['debug', /^/],
];
const WORDS =
  'err(?:or)?|fatal|crit(?:ical)?|panic|emerg|alert|severe|warn(?:ing)?|wrn|info?|notice|debug|dbg|trace|verbose';
/** In order of trust: ESP-IDF and Android, Arduino's and Zephyr's brackets, capitals, and a word that opens the line. */
const LEVEL_MARKS = [
  /^([EWIDVF])(?: \([\d:.]+\)|\/\w|: \D)/,
  new RegExp(`(?:[[<]\\s*|level"?[=:] ?"?)(${WORDS})\\b(?![:=] ?[-\\d])`, 'i'),
  /\[([EWIDV])\]\[/,
  new RegExp(`\\b(${WORDS.toUpperCase()}|FAIL(?:ED)?)\\b(?![:=] ?-?[\\d.]+(?:$|[,;\\t]))`),
  /^(?:\[[^\]]*\]\s*)?\[([EWID])\]/,
  /^(?:\[[^\]]*\]\s*)?(error|fatal|panic|warning|failed|guru|assert|exception|traceback)\b(?![:=] ?-?[\d.]+(?:$|[,;\t]))/i,
];

/** By the marks of common loggers, or else by the colour that the device gave the line. `error:0.3` is a reading. */
export function levelOf(text: string, original: string): LogLevel | undefined {
  const head = text.slice(0, 80);
  for (const mark of LEVEL_MARKS) {
    const word = mark.exec(head)?.[1];
    if (word) return LEVEL_OF_WORD.find(([, pattern]) => pattern.test(word))![0];
  }
  const color = RED_OR_YELLOW.exec(original)?.[1];
  return color === undefined ? undefined : color === '1' ? 'error' : 'warning';
}

/** A line must have every word, and none that begins with a minus. Quotes keep words together, and case is ignored. */
export function filterOf(filter: string): (text: string) => boolean {
  const terms = Array.from(filter.toLowerCase().matchAll(/(-?)(?:"([^"]+)"?|(\S+))/g), ([, minus, phrase, word]) => ({
    isWanted: !minus,
    text: (phrase ?? word)!,
  }));
  return (line) => {
    const lowered = line.toLowerCase();
    return terms.every(({ isWanted, text }) => lowered.includes(text) === isWanted);
  };
}
