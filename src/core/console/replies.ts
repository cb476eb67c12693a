// How a poll reads a console: an echo, any number of lines, and a prompt.
import type { Dialect } from '../send/replies/dialects';
import { plainText } from '../terminal/plainText';
import { dialectOfPrompt, logStart } from './prompts';

/** Digits that are part of a name, such as eth0 or Gi1/0/2, are no reading. */
const NUMBER = /(?<![a-z\d_.]|[a-z]\d+(?:\/\d+)*\/)-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi;

/** It is asked as each character comes, so a prompt's trailing space has not, and a lone # or $ may begin any line. */
function isPrompt(line: string): boolean {
  const text = plainText(line).trim();
  const dialects = [dialectOfPrompt(text), dialectOfPrompt(`${text} `)];
  return dialects.some((dialect) => dialect && (dialect !== 'other' || /^[a-z][\w:~-]*[>$]$/i.test(text)));
}

const outputOf = (reply: string[]): string[] =>
  reply
    .slice(0, -1)
    .map((line) => plainText(line).trim())
    .filter((line) => logStart(line) !== 0);

const numbersIn = (text: string): number[] => Array.from(text.match(NUMBER) ?? [], Number);

/** The `item`th number after some text, which has to be on its line. */
export function numberAfter(reply: string[], after: string, item: number): number {
  const line = outputOf(reply).find((each) => each.includes(after));
  return line === undefined ? NaN : (numbersIn(line.slice(line.indexOf(after) + after.length))[item - 1] ?? NaN);
}

export const consoleReplies: Dialect = {
  name: 'Console',
  ending: 'cr',
  timeoutMs: 5000,
  // Enter alone brings a prompt up.
  probe: '',
  answersProbe: () => true,
  isQuery: () => true,
  isPrompt,
  endsReply: isPrompt,
  read: (reply, query) => outputOf(reply).flatMap((line) => (line.endsWith(query) ? [] : numbersIn(line))),
};
