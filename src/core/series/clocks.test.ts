import { describe, expect, test } from 'vitest';
import { caseNamed, checkCase } from '../../../tools/cases.mjs';
import { byName, decodeAll, startDecoder } from '../decode/testing/decodeAll';
import { decodeFile } from '../files/testing/decodeFile';

const column = (name, unit) => ({ kind: 'column', column: name, unit });
const rounded = (times) => times.map((time) => Number(time.toFixed(9)));

describe.each([{ kind: 'auto' }, { kind: 'table' }])('live, with the $kind decoder', (decoder) => {
  test('micros-rollover', () => {
    const entry = caseNamed('micros-rollover');
    checkCase(entry, decodeAll(entry.bytes, [], { decoder, clock: column('t_us', 'us') }).channels);
  });

  test('printed dates give the intervals', () => {
    const run = startDecoder({ decoder });
    run.push('when,v\n2024-01-31 23:59:59.0,1\n2024-02-01 00:00:00.5,2\n2024-02-01 00:00:01.0,3\n', 7);
    expect(run.result().channels[0].times).toEqual([7, 8.5, 9]);
  });

  test('a reboot keeps the data and goes on after it', () => {
    const run = startDecoder({ decoder, clock: column('t', 'ms') });
    run.push('t,v\n5000,1\n6000,2\n7000,3\n', 10);
    run.push('t,v\n0,4\n1000,5\n', 11);
    const { channels, rebootsS, basis } = run.result();
    expect(rounded(channels[0].times)).toEqual([10, 11, 12, 12.000001, 13.000001]);
    expect([rounded(rebootsS), basis.kind]).toEqual([[12.000001], 'arrival']);
  });

  test('a new connection starts where it arrives, and is no reboot', () => {
    const run = startDecoder({ decoder, clock: column('t', 's') });
    run.push('t,v\n5,1\n6,2\n7,3\n', 10);
    run.decoder.interrupt('reopened');
    run.push('t,v\n0,4\n1,5\n', 50);
    expect([run.result().channels[0].times, run.result().rebootsS]).toEqual([[10, 11, 12, 50, 51], []]);
  });

  test('a declared rate spaces the samples', () => {
    const run = startDecoder({ decoder, clock: { kind: 'rate', rateHz: 4 } });
    run.push('a,b\n1,1\n2,2\n3,3\n4,4\n', 10);
    expect(run.result().channels[0].times).toEqual([10, 10.25, 10.5, 10.75]);
  });

  test('a column that never comes gives a notice', () => {
    const { notices } = decodeAll(`a,b\n${'1,2\n'.repeat(20)}`, [], { decoder, clock: column('t', 's') });
    expect(notices).toEqual([expect.stringMatching(/has not been seen/)]);
  });

  test('a change of settings keeps the channels', () => {
    const run = startDecoder({ decoder });
    run.push('a;b\n1;2\n3;4\n5;6\n');
    run.decoder.retune({ ...decoder, decimalMark: ',' });
    run.push('7,5;8\n');
    expect(byName(run.result())).toEqual({ a: [1, 3, 5, 7.5], b: [2, 4, 6, 8] });
  });

  test('what was learned names the rows after a clearing', () => {
    const first = startDecoder({ decoder });
    first.push('a,b\n1,2\n3,4\n5,6\n');
    expect(byName(decodeAll('\n7,8\n', [], { decoder, learned: first.decoder.learned }))).toEqual({ a: [7], b: [8] });
  });
});

test.each([
  ['in the line', column('t', 'us'), (i) => `t:${(4_294_960_000 + i * 1000) % 2 ** 32} v:${i}\n`],
  ['on its own line', column('t', 'ms'), (i) => `Temp: ${i}\nt: ${i}\nv: ${i}\n`],
  ['in a prefix', column('uptime'), (i) => `I (${100 + i}) app: v=${i}\n`],
  ['in nanoseconds since 1970', column('t'), (i) => `{"v":${i},"t":${1_700_000_000_000_000_001n + BigInt(i * 1e6)}}\n`],
  ['declared, for two labels', { kind: 'rate', rateHz: 1000 }, (i) => `10:00:${10 + i} u:1\nv:${i}\n`],
])('a time %s is the same through templates and the parser', (_, clock, line) => {
  const text = `\n${Array.from({ length: 40 }, (__, i) => line(i)).join('')}`;
  const { channels, rebootsS } = decodeAll(text, [100, 333], { clock });
  expect(channels).toEqual(decodeAll(text, [], { clock, usesTemplates: false }).channels);
  expect([rounded(channels.find(({ name }) => name === 'v').times), rebootsS]).toEqual([
    Array.from({ length: 40 }, (__, i) => i / 1000),
    [],
  ]);
});

describe('in a file', () => {
  const text = 'n,millis,v\n0,1000,1\n1,2000,2\n2,3000,3\n3,3000,4\n4,4000,5\n5,5000,6\n6,0,7\n7,500,8\n';

  test('repeated times stay, and a reboot continues one step later', () => {
    const { channels, rebootsS, notices } = decodeFile('a.csv', text);
    expect([channels[0].times, rebootsS]).toEqual([[1, 2, 3, 3, 4, 5, 6, 6.5], [6]]);
    expect(notices).toEqual([expect.stringMatching(/reboot/)]);
  });

  test.each([
    [{ kind: 'arrival' }, 'samples', 7],
    [{ kind: 'rate', rateHz: 2 }, 'seconds', 3.5],
    [column('n', 'min'), 'seconds', 420],
  ])('the clock %j overrides the time column', (clock, kind, lastS) => {
    const result = decodeFile('a.csv', text, { clock });
    expect([result.basis.kind, result.channels[0].times.at(-1)]).toEqual([kind, lastS]);
    expect(byName(result)).toHaveProperty('millis');
  });
});
