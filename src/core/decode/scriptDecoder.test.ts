import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startHarness } from '../../app/testing/harness';
import { SCRIPT_EXAMPLES } from '../../ui/decoder/examples';
import { ScriptFailure } from '../scripts/host';

const SPLIT = SCRIPT_EXAMPLES['Values between commas'];
const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');

async function scripted(code) {
  const app = await startHarness('');
  await app.run('source.update', { id: 'dev', decoder: { kind: 'script', code } });
  const channels = async () => {
    const list = await app.run('channel.list');
    return Object.fromEntries(
      await Promise.all(list.map(async ({ id, name, unit }) => [`${name} ${unit}`.trim(), await app.values(id)])),
    );
  };
  return { ...app, channels, status: () => app.run('source.status', { id: 'dev' }) };
}

test.each([
  [
    'Values between commas',
    'Hello, world\n1,-2.5\r\n3,\n1e3,0x10\n',
    { 'Column 1': [1, 3, 1000], 'Column 2': [-2.5, null, 16] },
  ],
  [
    'Named values, with units',
    'boot\nT=215 H=48 OK\nT=-5 H=9 COLD\n',
    { 'temperature °C': [21.5, -0.5], 'humidity %': [48, 9], state: ['OK', 'COLD'] },
  ],
  ['Keeping state', '0a\n0f\nxyz\n10\n', { count: [10, 15, 16], step: [0, 5, 1] }],
  ['Several rows from one line', '1,2;3,4\n5,6\n', { 'Column 1': [1, 3, 5], 'Column 2': [2, 4, 6] }],
  ['Bytes', Uint8Array.of(7, 0xaa, 1, 2, 0xaa, 0xaa, 0), { value: [513, 170] }],
])('the example "%s" does what it says', async (name, input, expected) => {
  const app = await scripted(SCRIPT_EXAMPLES[name]);
  app.print(input);
  expect(await app.channels()).toEqual(expected);
});

test('any bytes, in any split, give the same values and fates, and numbers read as Number() reads them', async () => {
  const piece = fc.constantFrom('\n', '\r\n', '\r', ',', '-', '.', '0', '17', '123456789', 'é', '\uD800', 'e', ' ');
  await fc.assert(
    fc.asyncProperty(fc.string({ unit: piece, maxLength: 40 }), fc.array(fc.nat(60)), async (text, cuts) => {
      const bytes = Buffer.from(`${text}\n`);
      const results = [];
      for (const [code, ends] of [
        [SPLIT, cuts.toSorted((a, b) => a - b)],
        [`const parse = (line) => line.split(',').map((cell) => cell.trim() ? Number(cell) : NaN)`, []],
      ]) {
        const app = await scripted(code);
        for (const [i, end] of Array.from(ends).concat(Infinity).entries()) {
          app.print(new Uint8Array(bytes.subarray(ends[i - 1] ?? 0, end)));
          if (i % 2) await app.channels();
        }
        const channels = await app.channels();
        results.push([
          channels,
          (await app.run('source.frames', { id: 'dev', limit: 100 })).map(({ offset, text: quoted, fate }) => [
            offset,
            quoted,
            fate,
          ]),
        ]);
      }
      expect(results[0]).toEqual(results[1]);
    }),
    { seed: 2, numRuns: 80 },
  );
});

test('a throw costs only its line, and says where in the script it was without quoting the device', async () => {
  const app = await scripted(
    '// JSON\nfunction parse(line) {\n  console.log("got", { line });\n  return JSON.parse(line);\n}',
  );
  app.print('{"a":{"b":1}}\nsecret banner\n{"a":{"b":2}}\n');
  expect(await app.channels()).toEqual({ 'a.b': [1, 2] });
  const { notices, rejected } = await app.status();
  expect([rejected, notices]).toEqual([
    1,
    [{ code: 'script', message: expect.stringMatching(/^The script threw an error at its line 4 for 1 frame/) }],
  ]);
  expect(JSON.stringify(notices)).not.toContain('secret');
  const tried = await app.run('decoder.try', {
    id: 'dev',
    decoder: (await app.run('project.get')).sources.dev.decoder,
  });
  expect(tried).toMatchObject({
    decoded: 2,
    problem: { line: 4 },
    printed: expect.arrayContaining(['got {"line":"secret banner"}']),
  });
});

test('each connection starts the script afresh, and a line that it cut is not parsed', async () => {
  const app = await scripted('let n = 0; const parse = (line) => ({ n: ++n, v: line })');
  app.print('5\n6\n7');
  await app.run('source.disconnect', { id: 'dev' });
  await app.run('source.connect', { id: 'dev' });
  app.print('8\n');
  expect([await app.channels(), (await app.status()).rejected]).toEqual([{ n: [1, 2, 1], v: [5, 6, 8] }, 1]);
});

test('a script that falls far behind follows the capture, skips nothing, and queues no more', async () => {
  const app = await scripted('const parse = (line) => parseInt(line)');
  let release;
  const held = new Promise((resolve) => (release = resolve));
  app.scripts.gate = () => held;
  const padding = ' '.repeat(1000);
  for (let block = 0; block < 200; block++) app.print(lines(100, (i) => `${100 * block + i}${padding}`));
  expect((await app.status()).notices).toMatchObject([{ message: expect.stringContaining('slower than the device') }]);
  expect(app.engine.connections.get('dev').data.decoding.decoder.backlogBytes).toBeLessThan(10e6);
  release();
  await app.run('source.disconnect', { id: 'dev' });
  expect(await app.channels()).toEqual({ 'Column 1': Array.from({ length: 20_000 }, (_, i) => i) });
});

test('a script that went down with another reads the capture again, so its state is right', async () => {
  const app = await scripted('let sum = 0; const parse = (line) => ({ sum: (sum += Number(line)) })');
  app.print('1\n2\n');
  await app.channels();
  app.scripts.gate = () => Promise.reject(new ScriptFailure('Another script crashed.', true));
  app.print('3\n');
  await app.channels();
  app.scripts.gate = async () => {};
  app.print('4\n');
  app.engine.tick();
  expect([await app.channels(), (await app.status()).notices]).toEqual([{ sum: [1, 3, 6, 10] }, []]);
});

test("the assistant's decoder that decodes nothing goes back to it, and the user is not asked", async () => {
  const app = await startHarness(lines(100, (i) => `${i},${i}`));
  const steps = [
    {
      command: 'source.update',
      args: { id: 'dev', decoder: { kind: 'script', code: 'function parse(line) { return line.splt(",") }' } },
    },
  ];
  app.profile.isLocal = true;
  app.replies.push({ calls: [['change', { steps }]] }, { text: 'Sorry.' });
  expect((await app.run('assistant.send', { text: 'decode' })).state).toBe('done');
  expect(app.requests.at(-1).entries.at(-1)).toMatchObject({
    status: 'failed',
    text: expect.stringContaining('finds no frame'),
  });
});
