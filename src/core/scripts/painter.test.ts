import { expect, test } from 'vitest';
import { ScriptFailure } from './host';
import { withLoopGuards } from './loopGuards';
import { Painter } from './painter';
import { localScriptHost } from './testing/localHost';

/** Its picture is the list of what was written on it. Its clock gains a millisecond at each look. */
function start(code) {
  let nowMs = 0;
  class OffscreenCanvas {
    texts = [];
    getContext = () => ({ reset: () => (this.texts = []), scale() {}, fillText: (text) => this.texts.push(text) });
    transferToImageBitmap = () => this.texts;
  }
  const host = localScriptHost({ OffscreenCanvas, performance: { now: () => nowMs++ } });
  const painter = new Painter(host, code);
  const paint = (...values) => painter.paint({ width: 9, height: 5, pixelRatio: 1, data: { values, colors: {} } });
  return { host, paint };
}

test('a painter keeps its state, and goes on after a throw, which names its line', async () => {
  const { paint } = start(`let calls = 0;
function paint(ctx, width, height, { values }) {
  ctx.fillText([++calls, width, height, values[0].toFixed(1)].join());
}`);
  expect(await paint(2)).toEqual({ picture: ['1,9,5,2.0'] });
  expect(await paint()).toEqual({ problem: expect.stringMatching(/^TypeError/), line: 3, isStopped: false });
  expect(await paint(3)).toEqual({ picture: ['3,9,5,3.0'] });
});

test.each([
  ['function paint() {\n\nwhile (true);\n}', 3],
  ['for (;;) {}', 1],
  ['function paint() {\nfor (let i = 0; i < 9; i++)\ndo {\nfor (const j of [1, 2, 3]) {}\n} while (1)\n}', 3],
  ['const sum = () => { for (let i = 0; i < 9; i++); };\nfunction paint() {\nwhile (1) try { sum() } catch {}\n}', 3],
])('the endless loop in %j is named', async (code, line) => {
  expect(await start(code).paint()).toEqual({
    problem: expect.stringMatching(/loop had not ended/),
    line,
    isStopped: true,
  });
});

test('guards change nothing that loops do', () => {
  const code = `const seen = []; let n = 0;
outer: for (let i = 0; i < 3; i++) for (const key in { a: 1, b: 2 }) { if (key === 'b') continue outer; seen.push(key + i); }
if (n) while (n) n--; else seen.push('else');
do n++; while (n < 3)
for (; n < 5; n++);
for (const x of [0, 1]) if (x) seen.push(x); else seen.push('while (1) {}', /for(;;)/.source, \`\${n}\`);
while (n--) // a comment
  seen.push(n)
return seen;`;
  const lines = new Set();
  // oxlint-disable-next-line typescript/no-implied-eval -- the code is the test's own
  const result = (text) => new Function('$loopGuard', text)((line) => void lines.add(line));
  expect(result(withLoopGuards(code))).toEqual(result(code));
  expect([...lines]).toEqual([2, 4, 5, 6, 7]);
});

test('a painter without paint is stopped, and one that goes down with another script starts again', async () => {
  expect(await start('const a = 1;').paint()).toMatchObject({
    problem: expect.stringMatching(/needs a function paint/),
    isStopped: true,
  });
  const { host, paint } = start('let calls = 0; const paint = (ctx) => ctx.fillText(++calls);');
  await paint();
  host.gate = async () => {
    host.gate = async () => {};
    throw new ScriptFailure('Another script crashed.', true);
  };
  expect(await paint()).toEqual({ picture: [1] });
});
