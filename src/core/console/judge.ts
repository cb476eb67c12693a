import type { Judgement, Risk } from './api';
import { EDITING_KEY, hidesItsEffect, looksDangerous, spellingsOf } from './danger';
import type { Dialect } from './dialects';
import { onlyReads } from './readOnly';
import { shellCommands } from './shellWords';

export const CTRL_C = '\x03';
/** No real command is longer, and the patterns are quick up to here. */
const LONGEST_JUDGED = 2000;

function riskOf(text: string, lines: string[], isEntered: boolean, dialect: Dialect | undefined): Risk {
  if (text === CTRL_C) return 'changes';
  if (lines.some((line) => line.length > LONGEST_JUDGED)) return 'unclear';
  const reads = (line: string): boolean => dialect !== undefined && onlyReads(line, dialect);
  if (isEntered && lines.length === 1 && reads(lines[0]!)) return 'reads';
  if (looksDangerous(text, dialect ?? 'other')) return 'dangerous';
  // A frame of a binary protocol holds any byte, and is no line that keys could edit.
  if (dialect === undefined) return EDITING_KEY.test(text) && !/[\0\uFFFD]/.test(text) ? 'unclear' : 'changes';
  const isClear = isEntered && lines.every((line) => reads(line) || !hidesItsEffect(line, dialect));
  return isClear ? 'changes' : 'unclear';
}

/** The commands that an allow rule has to match, each one. Nothing, if no pattern may cover the line. */
function partsOf(line: string, dialect: Dialect | undefined): string[] | undefined {
  if (dialect === 'posix') return shellCommands(line)?.map(({ text }) => text);
  if (/[^ -~]|[$`<>\\(){}!]|(?<!&)&(?!&)/.test(line)) return undefined;
  // A switch's filter is a part of its command.
  const joiners = dialect !== undefined && onlyReads(line, dialect) ? /;/ : /;|&&|\|\|?/;
  return line.split(joiners).map((part) => part.trim().replace(/ +/g, ' '));
}

/** Judges keys together with those that the line already holds. There is no dialect for a device that is no console. */
export function judge(typed: string, keys: string, dialect: Dialect | undefined): Judgement {
  const text = keys === CTRL_C ? keys : typed + keys;
  const lines = text.replace(/(?:\r\n?|\n)$/, '').split(/\r\n?|\n/);
  const isEntered = /[\r\n]$/.test(text);
  const risk = riskOf(text, lines, isEntered, dialect);
  const isOneLine = isEntered && lines.length === 1 && typed === '' && risk !== 'unclear';
  const pieces = spellingsOf(text).flatMap((each) => [...each.split(/[\r\n]/), ...each.split(/[\r\n;&|`(){}]/)]);
  return {
    risk: typed !== '' && dialect !== undefined && keys !== CTRL_C && risk !== 'dangerous' ? 'unclear' : risk,
    parts: isOneLine ? partsOf(lines[0]!, dialect) : undefined,
    spellings: [...new Set(pieces.map((piece) => piece.trim()))].filter(Boolean),
  };
}
