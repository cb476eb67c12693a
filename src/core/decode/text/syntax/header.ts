import { labelOf } from './labels';
import type { HeaderLine } from './line';
import { blanks } from './line';
import { separatorOf, splitCells } from './cells';
import { splitUnit } from './units';
import { isMessageWord, isStateWord } from './vocabulary';

/** Reads a line that could name the columns of the rows after it. */
export function parseHeader(line: string): HeaderLine | undefined {
  const text = line.replace(/^ *(?:#|\/\/|\/\*)|\*\/ *$/g, blanks);
  if (/[.!?>=*-] *$/.test(text) && !/[,;\t|]/.test(text)) return undefined;
  const separator = separatorOf(text, undefined);
  // A bracketed unit belongs to the name before it. Where names are padded apart, so does a word after one space.
  const joined =
    separator === ' ' ? text.replace(/\S {2,}\S/.test(text) ? /(?<=\S) (?=\S)/g : / (?=[([])/g, '_') : text;
  const names = splitCells(joined, separator).map(({ start, end }) => text.slice(start, end).replace(/:$/, ''));
  if (separator === '|' && names[0] === '') names.shift();
  if (names.at(-1) === '') names.pop();

  const columns: HeaderLine['columns'] = [];
  for (const name of names) {
    const label = name === '' || name === '%' ? name : labelOf(name);
    if (label === undefined || /^[-+.\d]+$|[:=!~\uE000]/.test(label) || name.endsWith('..')) return undefined;
    columns.push(splitUnit(label));
  }
  // A greeting can have as many words as the rows have columns.
  const words = columns.flatMap(({ name }) => name.split(' '));
  const messageWords = words.filter(isMessageWord).length;
  const isLoneRemark = columns.length === 1 && (isStateWord(words[0]!) || /\d{3}/.test(words[0]!));
  const isMessage =
    separator === ' ' ? messageWords > 0 : columns.length <= 2 ? messageWords > 0 : messageWords * 2 >= words.length;
  return isMessage || isLoneRemark || !words.some(Boolean) ? undefined : { kind: 'header', columns, separator };
}
