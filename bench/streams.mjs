// Seeded inputs. Nothing in the product knows these formats' widths or values.

function random(seed) {
  let state = seed;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Six characters, with the sign and the point in changing places, so that branches cannot be learnt. */
const sixCharacters = (value) => value.toFixed(4).slice(0, 6);

/** Eight noisy waves that overlap on one plot. */
function eightValues(i, next) {
  return Array.from({ length: 8 }, (_, c) =>
    sixCharacters(120 * Math.sin((i / 50_000) * 2 * Math.PI + c) + 60 * (next() - 0.5)),
  );
}

export const LINE_BYTES = 56;
export const ROWS = '56-byte rows of 8';

export const FORMATS = {
  [ROWS]: (i, next) => eightValues(i, next).join(','),
  'name:value': (i, next) =>
    eightValues(i, next)
      .map((value, c) => `ch${c}:${value}`)
      .join(' '),
  'JSON lines': (i, next) =>
    `{${eightValues(i, next)
      .map((value, c) => `"ch${c}":${value}`)
      .join(',')}}`,
  'Teleplot, one a line': (i, next) => `>ch${i % 8}:${sixCharacters(200 * next() - 100)}`,
  'coloured log': (i, next) =>
    `\u001B[0;32mI (${i}) batt: mv=${3000 + Math.floor(next() * 999)} t=${(next() * 40).toFixed(1)}\u001B[0m`,
  'rows with 2% nan': (i, next) =>
    eightValues(i, next)
      .map((value) => (next() < 0.02 ? 'nan' : value))
      .join(','),
  'dated rows': (i, next) => `${new Date(1.8e12 + i).toISOString()},${eightValues(i, next).join(',')}`,
  'messages, not data': (i) => `worker ${i % 7} finished its job without any errors`,
  'binary noise': undefined,
};

export const BLOCK_LINES = 50_000;

/** `BLOCK_LINES` lines of a format, to be repeated as often as needed. */
export function blockOf(format) {
  const next = random(7);
  if (!FORMATS[format]) return Uint8Array.from({ length: BLOCK_LINES * LINE_BYTES }, () => next() * 256);
  return new TextEncoder().encode(
    Array.from({ length: BLOCK_LINES }, (_, i) => `${FORMATS[format](i, next)}\n`).join(''),
  );
}
