import { expect, test } from 'vitest';
import { startHarness } from '../../../app/testing/harness';
import { localScriptHost } from '../testing/localHost';
import { luaProgram } from './program';

const lua = (code) => ({ kind: 'script', language: 'lua', code });
const transform = (code, host = localScriptHost()) =>
  host.transform(code, luaProgram(code)).run(Float64Array.of(0), Float64Array.of(0));

test('Lua decodes lines into named channels, keeps its state, and transforms them', async () => {
  const { run, values } = await startHarness('7;süß\nbad\n9;ok\n');
  const code = `local sum = 0
function parse(line)
  local number, state = line:match('(%d+);(.*)')
  sum = sum + number
  return { ['sum (°C)'] = sum, state = state }
end`;
  await run('source.update', { id: 'dev', decoder: lua(code) });
  expect([await values('dev.sum'), await values('dev.state')]).toEqual([
    [7, 16],
    ['süß', 'ok'],
  ]);
  expect(JSON.stringify(await run('decoder.try', { id: 'dev', decoder: lua(code) }))).toMatch(
    /line 4: attempt to perform arithmetic/,
  );
  await run('channel.compute', {
    id: 'dev.half',
    definition: { ...lua('function transform(v) return v // 2 end'), input: 'dev.sum' },
  });
  expect(await values('dev.half')).toEqual([3, 8]);
});

test('the names of LuaJIT and Lua 5.2 give what their manuals say, and the system is out of reach', async () => {
  const truths = [
    'bit.tobit(0xffffffff) == -1 and bit.bnot(0) == -1 and bit32.bnot(0) == 0xffffffff',
    'bit.bor(1, 2, 4, 8) == 15 and bit.band(0x12345678, 0xff) == 0x78 and bit.lshift(1, 40) == 256',
    'bit.rshift(-256, 8) == 16777215 and bit.arshift(-256, 8) == -1 and bit32.lshift(1, 40) == 0',
    'bit.rol(0x12345678, 12) == 0x45678123 and bit.bswap(0x12345678) == 0x78563412 and bit.tohex(-1, -4) == "FFFF"',
    'bit32.extract(0xabcd, 4, 8) == 0xbc and bit32.replace(0xabcd, 1, 4, 8) == 0xa01d',
    'math.frexp(8) == 0.5 and select(2, math.frexp(8)) == 4 and math.ldexp(0.5, 4) == 8',
    '#("a,,b"):split(",") == 3 and (" a "):trim() == "a" and ("%d%% %.1f"):format(2.7, 2.5) == "2% 2.5"',
    'not (io or os or load or require or debug)',
  ];
  const code = `function transform()\n${truths.map((truth) => `assert(${truth})`).join('\n')}\nreturn 1 end`;
  expect([...(await transform(code))]).toEqual([1]);
});

test('a syntax error and a loop that never ends are named by their line', async () => {
  await expect(transform('\nfunction transform(\nend')).rejects.toMatchObject({ line: 3 });
  let nowMs = 0;
  const hurried = localScriptHost({ performance: { now: () => (nowMs += 300) } });
  const code = 'function transform()\n  pcall(function()\n    while true do end\n  end)\nend';
  await expect(transform(code, hurried)).rejects.toMatchObject({
    line: 3,
    message: expect.stringContaining('never ends'),
  });
});
