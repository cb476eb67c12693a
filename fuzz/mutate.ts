// Ways to spoil a valid sample. `below(n)` is the seeded source of whole numbers under n.

/** Each byte is one character here, so that one set of changes serves text and binary alike. */
export const charactersOf = (sample) => Buffer.from(sample).toString('latin1');
export const bytesFrom = (characters) => new Uint8Array(Buffer.from(characters, 'latin1'));
export const pick = (below, items) => items[below(items.length)];

const NUMBERS = [0, -1, 0.5, 64, 255, 256, 65_535, 65_536, 2 ** 31, 2 ** 32 - 1, 2 ** 53, 1e15, -1e308, 1e308, 5e-324];
const NUMERALS = [...NUMBERS.map(String), '1e999', '9'.repeat(400), '0xffffffffff', 'NaN', '-0', '1.', ''];
const NAMES = ['__proto__', 'constructor', 'prototype', 'toString', 'valueOf', 'hasOwnProperty', 'length', ''];
const MARKS = [
  ...'\0\t\n\r "#$%&\'()*,-./:;<=>[\\]{|}\x1b'.split(''),
  ...['\uFEFF', '\u2028', 'İ', '😀'].map(charactersOf),
];
const WORDS = ['\xff\xff\xff\xff', '\xff\xff\xff\x7f', '\0\0\0\0', '\0\0\0\x80', '\xff\xff', '\0\0', '\x01\0'];
const BRACKETS = [
  ['(', ')'],
  ['[', ']'],
  ['{"a":', '}'],
  ['-', ''],
  ['struct {', '} a;'],
  ['message A {', '}'],
  ['\x91', ''],
  ['\x81', ''],
];

function spanOf(below, text) {
  const lines = [...text.matchAll(/[^\n\r]+[\n\r]*/g)];
  if (lines.length > 0 && below(3) === 0) {
    const line = pick(below, lines);
    return [line.index, line.index + line[0].length];
  }
  const from = below(text.length + 1);
  return [from, Math.min(text.length, from + 1 + below(pick(below, [1, 4, 16, 200])))];
}

const atSpan = (change) => (below, text, samples) => {
  const [from, to] = spanOf(below, text);
  return text.slice(0, from) + change(below, text.slice(from, to), samples) + text.slice(to);
};

/** Half of the time it changes every use, so that a name still matches its definition. */
const atToken = (pattern, replacements) => (below, text) => {
  const chosen = pick(below, [...text.matchAll(pattern)]);
  const [replacement, isEverywhere] = [pick(below, replacements), below(2) === 0];
  return text.replace(pattern, (token, at) =>
    (isEverywhere ? token === chosen[0] : at === chosen.index) ? replacement : token,
  );
};

const CHANGES = [
  atSpan((below, part) => String.fromCharCode(part.charCodeAt(0) ^ (1 << below(8))) + part.slice(1)),
  atSpan((below, part) => pick(below, WORDS).replace(/[^]+/, (word) => word + part.slice(word.length))),
  atSpan((below, part) => pick(below, MARKS) + part),
  atSpan(() => ''),
  atSpan((below, part) => part.repeat(pick(below, [2, 3, 40]))),
  atSpan((below, _part, samples) => pick(below, samples).replace(/[^]+/, (all) => all.slice(...spanOf(below, all)))),
  atSpan((below, part) => {
    const [[open, close], depth] = [pick(below, BRACKETS), pick(below, [3, 40, 40, 6000])];
    return open.repeat(depth) + part + close.repeat(depth);
  }),
  (below, text) => text.slice(0, below(text.length + 1)),
  atToken(/\d+(?:\.\d+)?/g, NUMERALS),
  atToken(/\d+/g, NUMERALS),
  atToken(/[a-z_]\w*/gi, NAMES),
];

const DEEP = 'nested deeply';
const VALUES = [
  ...NUMBERS,
  ...NAMES,
  null,
  true,
  [],
  {},
  [null],
  [[]],
  'x'.repeat(5000),
  { toString: 1 },
  [{ toString: 1 }],
  DEEP,
];

/** Changes one value or key, and leaves the text valid JSON. */
function changeJson(below, text) {
  const places = [];
  let root;
  try {
    root = JSON.parse(text, function (key, value) {
      if (key) places.push([this, key]);
      return value;
    });
  } catch {
    return text;
  }
  if (places.length === 0) return text;
  const [[owner, key], [other, otherKey]] = [pick(below, places), pick(below, places)];
  const [kind, value] = [below(8), owner[key]];
  if (kind < 2) delete owner[key];
  if (kind === 1) Object.defineProperty(owner, pick(below, NAMES.slice(0, -2)), { value, enumerable: true });
  if (kind === 2) owner[key] = structuredClone(other[otherKey]);
  if (kind > 2) owner[key] = pick(below, typeof value === 'number' && kind > 3 ? NUMBERS : VALUES);
  return JSON.stringify(root).replace(`"${DEEP}"`, '['.repeat(6000) + ']'.repeat(6000));
}

export function mutated(below, samples) {
  let text = pick(below, samples);
  const isJson = /^[[{]/.test(text) && below(4) > 0;
  for (let count = 1 + below(pick(below, [1, 3, 6])); count > 0; count--) {
    const changed = isJson ? changeJson(below, text) : text;
    text = changed === text ? pick(below, CHANGES)(below, text, samples).slice(0, 150_000) : changed;
  }
  return text;
}

/** A long run of one character or token, between two tokens. What follows may be spoilt, so that patterns have to go back. */
function runIn(below, text) {
  const { 0: token = 'a', index = 0 } = pick(below, [...text.matchAll(/\w+|[^]/g)]) ?? [];
  const part = pick(below, [' ', ' ', '\n', '1', 'a', token, `${token} `, text.slice(index, index + 2) || token]);
  const after = pick(below, ['', '', '!', '!\n']) + text.slice(index);
  return (size) => text.slice(0, index) + part.repeat(size / part.length) + after;
}

/** Many copies of a part, which may differ in their first word or number. */
function copiesIn(below, text) {
  const [from, to] = spanOf(below, text);
  const part = text.slice(from, to) || '\n';
  const numbered = pick(below, [undefined, undefined, /(?<=[a-z])\b/i, /\d+/]);
  const copy = (_, i) => (numbered ? part.replace(numbered, i) : part);
  return (size) => text.slice(0, from) + Array.from({ length: size / part.length }, copy).join('') + text.slice(from);
}

/** The text at three sizes, each ten times the last. A run shows its cost sooner, so many more of them are tried. */
export const grown = (below, text) =>
  below(8) > 0 ? [300, 3000, 30_000].map(runIn(below, text)) : [2000, 20_000, 200_000].map(copiesIn(below, text));
