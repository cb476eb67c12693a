import { fieldsOf, joinAxes, labelOf } from './labels';
import type { DecimalMark, Field, ParsedLine, Value } from './line';
import { matchAt, skip } from './line';
import { readKnownUnit, readValue } from './values';
import { isMessageWord } from './vocabulary';

const BETWEEN = /[\s,;|\uE000]*/y;
const WORD = /[^\s,;|]+/y;
const VALUE_ENDS = /[\s,;|]|\.? *$/y;
const LETTERS_AND_DIGITS = /^\s*(?:[A-Za-z]{1,2}-?\d+(?:\.\d+)?(?:[ ,;\t]+|$))+$/;
const JOINING_WORD = /(?:^| )(?:of|to|in|on|at|for|from|by|after|and|with)$/;

/** Reads names and numbers with nothing between them but space: `temp 21.5 hum 40`, `X12 Y-3`. */
export function parseWords(text: string, scope: string, mark: DecimalMark): ParsedLine | undefined {
  const fields =
    text.length < 1024 && LETTERS_AND_DIGITS.test(text) ? attachedFields(text, scope) : spacedFields(text, scope, mark);
  if (fields.length === 0) return undefined;
  joinAxes(fields);
  // A physical unit makes it a reading. Times and percentages are as common in progress messages.
  const isReading = fields.every(
    ({ unit, label }) =>
      /^(?!(?:m?s|sec\w*|min|%|bytes|[kKM]?B)$)./.test(unit) && !label.split(' ').some(isMessageWord),
  );
  return { kind: 'labelled', style: isReading ? 'pairs' : 'words', fields, templateMark: mark };
}

function attachedFields(text: string, scope: string): Field[] {
  return Array.from(text.matchAll(/[A-Za-z]+/g), ({ 0: label, index }) => ({
    ...readValue(text, index + label.length, '.')!,
    label,
    scope,
  }));
}

function spacedFields(text: string, scope: string, mark: DecimalMark): Field[] {
  const groups: { words: string[]; values: Value[] }[] = [];
  for (let at = skip(BETWEEN, text, 0); at < text.length; at = skip(BETWEEN, text, at)) {
    const value = /^[+-] /.test(text.slice(at, at + 2)) ? undefined : readValue(text, at, mark);
    const end = value ? readKnownUnit(text, value) : at;
    if (value && matchAt(VALUE_ENDS, text, end)) {
      if (groups.length === 0) return [];
      groups.at(-1)!.values.push(value);
      at = text[end] === '.' ? end + 1 : end;
    } else {
      if (groups.at(-1)?.values.length !== 0) groups.push({ words: [], values: [] });
      const word = matchAt(WORD, text, at)![0];
      groups.at(-1)!.words.push(word);
      at += word.length;
    }
  }
  const fields: Field[] = [];
  for (const { words, values } of groups) {
    const label = labelOf(words.join(' ').replace(/ (?:is|-)$/, ''));
    if (!label || values.length === 0 || words.length > 4 || JOINING_WORD.test(label) || /[:=]/.test(label)) return [];
    fields.push(...fieldsOf(label, scope, values));
  }
  return fields;
}
