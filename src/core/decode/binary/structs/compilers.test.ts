// The expected values are those that a C compiler, or Python, wrote.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { randomSource } from '../../../can/testing/randomBus.mjs';
import { binaryLayout } from '../../../project/binaryLayout';
import { byName } from '../../testing/decodeAll';
import { decode, hex } from '../testing/frames';
import { layoutFromStruct } from './layoutFromStruct';

const has = (program) => spawnSync(program, ['--version']).status === 0;
const folder = mkdtempSync(join(tmpdir(), 'structs-'));
afterAll(() => rmSync(folder, { recursive: true }));
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

/** Each with the bits that it has on every chip. */
const INTEGERS = {
  uint8_t: 8,
  int8_t: 8,
  uint16_t: 16,
  int16_t: 16,
  uint32_t: 32,
  int32_t: 32,
  uint64_t: 64,
  int64_t: 64,
  short: 16,
  int: 16,
  'unsigned int': 16,
  long: 32,
  'unsigned long': 32,
  'long long': 64,
  'unsigned char': 8,
};

/** A struct's source, and a function that gives an initialiser for it and notes the values in `expected`. */
function randomStruct(name, random, depth = 0) {
  const pick = (list) => list[random(list.length)];
  const integer = (type, bits) => (path, expected) => {
    const size = random(2 ** Math.min(bits - 1, 31)) * (bits > 44 ? 4097 : 1);
    const value = type.startsWith('u') || random(2) ? size : -size - 1;
    expected[path] = [value];
    return `${value}LL`;
  };
  const float = (path, expected) => String((expected[path] = [(random(4000) - 2000) / 8])[0]);
  let before = '';
  const members = times(1 + random(6), (i) => {
    const [type, most] = pick(Object.entries(INTEGERS));
    const own = `${name}_${i}`;
    const kind = random(depth < 2 ? 10 : 9);
    if (kind < 3) {
      const bits = 1 + random(Math.min(most, 31));
      const unnamed = random(5) === 0 ? `${type} : ${random(2) * random(8)}; ` : '';
      // One that spans five bytes is read from eight, which the struct must have.
      const room = bits > 25 ? 'uint32_t : 32; ' : '';
      return { line: `${room}${unnamed}${type} m${i} : ${bits};`, fill: integer(type, bits) };
    }
    let item = { type, fill: integer(type, most) };
    if (kind === 6 || kind === 7) item = { type: pick(['float', 'double']), fill: float };
    if (kind === 8) {
      before += `typedef enum ${pick(['', '__attribute__((packed))'])} { ${own}_A, ${own}_B = ${pick([5, 300, -2, '1 << 3'])} } ${own};\n`;
      item = { type: own, fill: (path, expected) => (expected[path] = [`${own}_B`])[0] };
    }
    if (kind === 9) {
      const inner = randomStruct(own, random, depth + 1);
      before += inner.source;
      item = { type: own, fill: (path, expected) => inner.fill(`${path}.`, expected) };
    }
    const attribute = random(10) === 0 ? ` __attribute__((${pick(['packed', 'aligned(4)'])}))` : '';
    if (random(4) > 0) return { line: `${item.type} m${i}${attribute};`, fill: item.fill };
    const count = 2 + random(2);
    before += `#define ${own}_N (${count - 1} + 1)\n`;
    const fill = (path, expected) => `{${times(count, (n) => item.fill(`${path}[${n}]`, expected)).join()}}`;
    return { line: `${item.type} m${i}[${own}_N]${attribute};`, fill };
  });
  const packed = random(3) === 0 ? '__attribute__((packed))' : '';
  const definition = `typedef struct {\n${members.map(({ line }) => line).join('\n')}\n} ${packed} ${name};\n`;
  const pragma = random(4) === 0 && `#pragma pack(push, ${pick([1, 2, 4])})\n${definition}#pragma pack(pop)\n`;
  return {
    source: before + (pragma || definition),
    fill: (path, expected) => `{${members.map(({ fill }, i) => fill(`${path}m${i}`, expected)).join()}}`,
  };
}

function expectDecoded(source, target, bytes, expected) {
  const { layout } = layoutFromStruct(source, undefined, { target });
  // Twice, so that a wrong size shows too.
  const twice = Object.entries(expected).map(([name, [value]]) => [name, [value, value]]);
  const result = decode(binaryLayout.parse(layout), [...bytes, ...bytes]);
  expect([byName(result), result.counts.rejected], source).toEqual([Object.fromEntries(twice), 0]);
}

const COMPILERS = [
  { compiler: 'cc', copier: 'objcopy', target: 'x64', canRun: process.platform === 'linux' && process.arch === 'x64' },
  { compiler: 'avr-gcc', copier: 'avr-objcopy', target: 'avr', canRun: true },
];

for (const { compiler, copier, target, canRun } of COMPILERS) {
  test.skipIf(!canRun || !has(compiler) || !has(copier))(
    `300 random structs are read as ${compiler} writes them`,
    () => {
      const cases = times(300, (seed) => {
        const { source, fill } = randomStruct(`S${seed}`, randomSource(seed));
        const expected = {};
        return { source, expected, initialiser: fill('', expected) };
      });
      // One packed struct holds them all, each after its size, so that nothing has to be run.
      const holder = `struct __attribute__((packed)) { ${times(300, (i) => `uint16_t n${i}; S${i} v${i};`).join(' ')} }`;
      const values = cases.map(({ initialiser }, i) => `sizeof(S${i}), ${initialiser}`);
      const program = `#include <stdint.h>\n${cases.map(({ source }) => source).join('')}${holder} all = {${values.join()}};`;
      writeFileSync(join(folder, 'all.c'), program);
      execFileSync(compiler, ['-std=gnu99', '-w', '-c', 'all.c'], { cwd: folder, stdio: 'pipe' });
      execFileSync(copier, ['-O', 'binary', '-j', '.data', 'all.o', 'all.bin'], { cwd: folder });
      let data = readFileSync(join(folder, 'all.bin'));
      for (const { source, expected } of cases) {
        const end = 2 + data.readUInt16LE();
        expectDecoded(source, target, data.subarray(2, end), expected);
        data = data.subarray(end);
      }
    },
  );
}

test.skipIf(!has('python3') || process.platform === 'win32')('200 random formats are read as Python packs them', () => {
  const random = randomSource(1);
  const cases = times(200, () => {
    const codes = times(1 + random(8), () => 'bBhHiIlLqQefd?s'[random(15)]);
    const values = codes.map((code) => {
      if (code === 's') return 'abc';
      if (code === '?') return 1;
      return 'efd'.includes(code) ? (random(800) - 400) / 4 : code >= 'a' ? random(256) - 128 : random(256);
    });
    const body = codes.map((code) => `${random(6) === 0 ? '3x' : ''}${code === 's' ? '5s' : code}`).join('');
    return { format: ['', '@', '=', '<', '>', '!'][random(6)] + body, values };
  });
  const script = `import json, struct, sys
for case in json.load(sys.stdin):
  print(struct.pack(case['format'], *[v.encode() if isinstance(v, str) else v for v in case['values']]).hex())`;
  const lines = execFileSync('python3', ['-c', script], { input: JSON.stringify(cases), encoding: 'utf8' }).split('\n');
  for (const [i, { format, values }] of cases.entries())
    expectDecoded(
      format,
      'x64',
      hex(lines[i]),
      Object.fromEntries(values.map((value, n) => [`field${n + 1}`, [value]])),
    );
});
