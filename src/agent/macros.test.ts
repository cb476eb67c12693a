import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { until } from '../app/testing/waiting';
import * as model from './testing/replies';
import { APPROVE, DENY, DONE, GO, questionOf, resultsOf } from './testing/replies';

const macro = (code) => model.run('macro.run', { language: 'javascript', code });
const PEEK = macro(`print((await sonde.read('dev.temp')).y)`);

async function start({ mode = 'ask', isOn = true, isLocal = true } = {}) {
  const harness = await startHarness();
  const { run, replies, assistant, services } = harness;
  harness.profile.isLocal = isLocal;
  await run('assistant.mode', { mode, confirm: true });
  await run('assistant.macros', { on: isOn });
  const latest = () => services.macros.store.getState().run;
  const result = () => resultsOf(assistant).at(-1);
  const fateOf = async (reply) => {
    replies.splice(0, 9, reply, DONE);
    return (await run(...GO)).state === 'waiting' ? questionOf(assistant).kind : result().status;
  };
  return { ...harness, fateOf, latest, result };
}

test.each([
  [false, 'refused refused refused refused'],
  [true, 'refused action action action'],
])('with macros on: %s, a macro in Read-only, Ask, Smart and Full', async (isOn, expected) => {
  const fates = [];
  for (const mode of ['readOnly', 'ask', 'smart', 'full']) {
    const { fateOf, latest } = await start({ mode, isOn });
    fates.push(await fateOf(PEEK));
    expect(latest()).toBeUndefined();
  }
  expect(fates.join(' ')).toBe(expected);
});

test('they are off at first, only the user turns them on, and "Grant and retry" does', async () => {
  const { run, replies, assistant } = await startHarness();
  for (const name of ['assistant.macros', 'macro.unlock']) {
    replies.splice(0, 9, model.run(name, name === 'macro.unlock' ? {} : { on: true }), DONE);
    await run(...GO);
    expect(resultsOf(assistant).at(-1).text).toBe('Only the user can do that.');
  }
  replies.splice(0, 9, PEEK, DONE, PEEK, DONE);
  await run(...GO);
  expect(await run('assistant.grant')).toMatchObject({ granted: ['macros'], state: 'waiting' });
});

test('every run shows its code, no rule skips that, and nothing is saved', async () => {
  const { run, fateOf, assistant, result } = await start({ mode: 'full' });
  await assistant.configure((settings) => settings.rules.push({ key: 'macro.run', label: '', verdict: 'allow' }));
  for (let i = 0; i < 2; i++) {
    expect(await fateOf(macro('return 6 * 7'))).toBe('action');
    expect(questionOf(assistant)).toMatchObject({ macro: { code: 'return 6 * 7' }, canMakeRule: false });
    await expect(run('assistant.answer', { approve: true, scope: 'always' })).rejects.toThrow('No rule');
    await run(...APPROVE);
    expect(JSON.parse(result().text).printed).toBe('42\n');
  }
  expect((await run('macro.list')).macros).toEqual([]);
});

test('a saved macro that changes under its card is shown again', async () => {
  const { run, fateOf, assistant, latest } = await start();
  await run('macro.save', { id: 'm', name: 'M', language: 'javascript', code: 'print(1)' });
  await fateOf(model.run('macro.run', { id: 'm' }));
  await run('macro.save', { id: 'm', code: 'print(2)' });
  await run(...APPROVE);
  expect([questionOf(assistant).macro.code, latest()]).toEqual(['print(2)', undefined]);
});

test('a macro and its console need consent, and what they give is device data', async () => {
  const { run, fateOf, latest, result } = await start({ isLocal: false });
  for (const reply of [PEEK, model.run('macro.console')]) {
    expect(await fateOf(reply)).toBe('consent');
    await run(...DENY);
    expect([result().status, latest()]).toEqual(['denied', undefined]);
  }
  await fateOf(PEEK);
  await run(...APPROVE);
  await run(...APPROVE);
  expect(result()).toMatchObject({ hasDeviceData: true, text: expect.stringContaining('[20,22,24]') });
  expect(await fateOf(model.run('macro.console'))).toBe('ok');
  expect(result()).toMatchObject({ hasDeviceData: true, text: expect.stringContaining('[20,22,24]') });
});

test('a macro has no more permissions than the assistant', async () => {
  const { run, fateOf, assistant, result, print } = await start();
  await fateOf(macro(`await sonde.keep(sonde.signal([0], [1]), 'Mine')`));
  await run(...APPROVE);
  expect(questionOf(assistant).title).toBe('Keep "Mine" in the project.');
  await run(...DENY);
  expect(result().text).toContain('The user denied this');
  expect((await run('project.get')).results).toEqual({});

  print('password:123456\n'.repeat(3));
  await fateOf(macro(`print((await sonde.read('dev.password')).y)`));
  await run(...APPROVE);
  expect(result().text).toContain('looks like a secret');
});

test("the model cannot take a macro's way to all the samples", async () => {
  const { fateOf, result } = await start();
  await fateOf(model.run('macro.read', { id: 'dev.temp' }));
  expect(result().text).toContain('Only a running macro');
});

test.each(['assistant.stop', 'macro.emergencyStop'])('%s ends the macro and the turn', async (command) => {
  const { run, fateOf, latest, assistant, requests } = await start();
  await fateOf(macro('for (;;);'));
  const turn = run(...APPROVE);
  await until(() => latest()?.state === 'running');
  await run(command);
  await turn;
  expect([latest().state, assistant.store.getState().phase.kind, requests.length]).toEqual(['stopped', 'idle', 1]);
  expect(await fateOf(PEEK)).toBe(command === 'assistant.stop' ? 'action' : 'failed');
});
