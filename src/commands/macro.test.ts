import { expect, test } from 'vitest';
import { HELP_PAGES } from '../app/help';
import { startHarness } from '../app/testing/harness';
import { until } from '../app/testing/waiting';
import { makeApi } from '../core/macros/api';
import { EXAMPLE_LOG, examplesIn } from '../core/macros/testing/examples';

async function start() {
  const harness = await startHarness(null);
  await harness.open('uno.log', EXAMPLE_LOG);
  const js = (code, more = {}) => harness.run('macro.run', { language: 'javascript', code, ...more });
  const latest = () => harness.services.macros.store.getState().run;
  const running = () => until(() => latest()?.state === 'running');
  return { ...harness, js, latest, running };
}

test.each(examplesIn('js'))('example %# of the manual prints what it says', async ({ code, printed }) => {
  const { js } = await start();
  expect(await js(code)).toMatchObject({ state: 'done', printed, results: [{}] });
});

test('the help for the assistant names every call', async () => {
  const { run, services } = await start();
  services.help = { pages: async () => HELP_PAGES };
  const help = await run('macro.help');
  for (const name of Object.keys(makeApi({}, {}))) expect(help).toContain(`sonde.${name}(`);
  expect(help).toContain('```python');
});

test('a macro reads exact samples, and changing its copy changes nothing', async () => {
  const { js, run, open, latest, values } = await start();
  await open('big.csv', `time,v\n${Array.from({ length: 20_000 }, (_, i) => `${i / 8},${i / 3}`).join('\n')}`);
  await js(`const v = await sonde.read('big.v', { from: 1 }); sonde.show(v); v.y.fill(0)`);
  const { x, y } = await run('analysis.data', { id: latest().results[0].ids[0] });
  expect([x[0], x.length]).toEqual([1, 19_992]);
  expect(y.every((value, i) => value === (i + 8) / 3)).toBe(true);
  expect((await values('big.v'))[9]).toBe(3);
});

test('tables, images and a returned value come back, and what is kept can be read again', async () => {
  const { js, run } = await start();
  const { printed, objects } = await js(`
    sonde.show(sonde.table({ Name: ['a', 2], Level: [1.5, null] }, { Level: 'V' }));
    const id = await sonde.keep(sonde.image(2, 1, [3, 4]), 'Pair');
    print((await sonde.read(id)).values, (await sonde.objects()).filter(({ isKept }) => isKept).map(({ name }) => name));
    return (await sonde.apply('spectrogram', (await sonde.apply('sine')).output)).output;`);
  expect(printed).toBe('[3,4] ["Pair"]\n');
  expect(objects[0].table.rows[0]).toEqual(['a', 1.5]);
  expect((await run('analysis.data', { id: objects[1].id })).yAxis.unit).toBe('Hz');
});

test('the signals of a plot can be named', async () => {
  const { js, run } = await start();
  const { results } = await js(`const t = await sonde.read('uno.temp'); sonde.plot({ Raw: t, Again: t }, 'Both')`);
  const objects = await run('analysis.list');
  expect(results).toEqual([{ title: 'Both', ids: objects.map(({ id }) => id) }]);
  expect(objects.map(({ name }) => name)).toEqual(['Raw', 'Again']);
});

test.each([
  ['\nnull.x', /^Line 2: TypeError/],
  ['print(1)\n\nawait sonde.read("uno.tmp")', /^Line 3: .*Did you mean "uno.temp"\?\nIt had printed:\n1/],
  ['\nsonde.read("uno.nothing")', /^Line 2: .*no channel/],
  ['const t = sonde.read("uno.temp");\nt.y', /^Line 2: .*Put await before sonde.read/],
  ['\nawait sonde.apply("sin")', /^Line 2: .*Did you mean "sine"/],
  ['\nsonde.show(sonde.signal([2, 1], [0, 0]))', /^Line 2: .*never decrease/],
  ['sonde.signal([1], ["a"])', /^Line 1: .*item 0/],
  ['sonde.signal([1], [1], { units: "V" })', /no option "units"/],
  ['sonde.show([1, 2])', /^Line 1: It needs a signal, table or image/],
  ['sonde.plot([sonde.signal([1], [1]), sonde.signal([1], [1], { xUnit: "Hz" })])', /same name and unit/],
  ['for (let i = 0; i < 33; i++) sonde.show(sonde.signal([1], [1]))', /at most 32 signals/],
  ['for (let i = 0; i < 2000; i++) print("x".repeat(99))', /more than 100,000 characters/],
])('%j fails with %s', async (code, expected) => {
  const { js, latest } = await start();
  await expect(js(code)).rejects.toThrow(expected);
  expect(latest().printed.length).toBeLessThanOrEqual(100_000);
});

test('a macro that takes over its runtime can still ask for nothing else', async () => {
  const { js, run, written } = await start();
  await run('source.add', { id: 'dev', link: { kind: 'serial' } });
  await run('source.connect', { id: 'dev' });
  const asking = (name) => `
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = function (message) {
      post.call(this, message.kind === 'ask' ? { ...message, name: '${name}', input: { id: 'dev', text: 'x' } } : message);
    };
    await sonde.channels();`;
  for (const name of ['source.send', 'constructor']) await expect(js(asking(name))).rejects.toThrow('no request');
  expect(written).toEqual([]);
});

test('a loop is ended at the time limit, and one macro runs at a time', async () => {
  const { js, run, running } = await start();
  await expect(js('for (;;);', { limitS: 0.2 })).rejects.toThrow('had not ended after 0.2 s');
  const first = js('await new Promise(() => {})').catch((error) => error.message);
  await running();
  await expect(js('1')).rejects.toThrow('Another macro is running');
  await run('macro.stop');
  expect(await first).toBe('The user stopped it.');
  expect((await js('return 1')).printed).toBe('1\n');
});

test('an emergency stop ends the macro and locks the next, also when another tab gives it', async () => {
  const { js, run, running, services } = await start();
  for (const stop of [() => run('macro.emergencyStop'), () => services.macros.setLocked(true)]) {
    const ending = js('await new Promise(() => {})').catch((error) => error.message);
    await running();
    await stop();
    expect(await ending).toBe('Emergency stop.');
    await expect(js('1')).rejects.toThrow('locked');
    await run('macro.unlock');
  }
  expect((await js('1')).state).toBe('done');
});

test('a saved macro runs by its id only as it was when it was read', async () => {
  const { run, latest } = await start();
  const { id } = await run('macro.save', { name: 'Mine', language: 'javascript', code: 'print(1)' });
  expect(latest()).toBeUndefined();
  await expect(run('macro.run', { id })).rejects.toThrow('has not been read');
  await run('macro.trust', { id });
  expect((await run('macro.run', { id })).printed).toBe('1\n');
  await run('macro.save', { id, code: 'print(2)' });
  await expect(run('macro.run', { id })).rejects.toThrow('has not been read');
  await run('project.undo');
  expect((await run('macro.list')).macros).toEqual([{ id, name: 'Mine', language: 'javascript', isTrusted: true }]);
});
