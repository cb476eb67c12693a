import { labelOf } from './labels';
import type { HeaderLine } from './line';
import { blanks } from './line';
import { separatorOf, splitCells } from './rows';
import { splitUnit } from './units';

/** A greeting can have as many words as the rows have columns. These give it away. */
const MESSAGE_WORD =
  /^(?:hello|hi|welcome|ready|ok|okay|done|go|begin|start|started|boot|booted|reboot|reset|setup|init|initiali[sz]ed|complete|completed|connected|disconnected|found|failed|failure|lost|missing|timeout|warning|test|demo|example|sketch|please|is|not|up|the|(?:start|boot|wait|connect|calibrat|initiali[sz]|load|scann|runn|retry|warm|measur)ing)$/i;

/** Reads a line that could name the columns of the rows after it. */
export function parseHeader(line: string): HeaderLine | undefined {
  const text = line.replace(/^ *(?:#|\/\/|\/\*)|\*\/ *$/g, blanks);
  if (/[.!?>=*-] *$/.test(text) && !/[,;\t|]/.test(text)) return undefined;
  const separator = separatorOf(text, undefined);
  if (separator === ' ' && / \d+(?: |$)/.test(text)) return undefined;
  // Between spaces, a bracketed unit belongs to the name before it.
  const joined = separator === ' ' ? text.replace(/ (?=[([])/g, '_') : text;
  const names = splitCells(joined, separator).map(({ start, end }) => text.slice(start, end).replace(/:$/, ''));
  if (separator === '|' && names[0] === '') names.shift();
  if (names.at(-1) === '') names.pop();

  const columns: HeaderLine['columns'] = [];
  for (const name of names) {
    const label = name === '' || name === '%' ? name : labelOf(name);
    if (label === undefined || /^[-+.\d]+$|[:=!\uE000]/.test(label) || name.endsWith('..')) return undefined;
    columns.push(splitUnit(label));
  }
  const words = columns.flatMap(({ name }) => name.split(' '));
  const messageWords = words.filter((word) => MESSAGE_WORD.test(word)).length;
  const isMessage =
    separator === ' ' ? messageWords > 0 : columns.length <= 2 ? messageWords > 0 : messageWords * 2 >= words.length;
  return isMessage || !words.some(Boolean) ? undefined : { kind: 'header', columns, separator };
}
