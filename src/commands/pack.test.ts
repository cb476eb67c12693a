import { expect, test } from 'vitest';
import * as model from '../agent/testing/replies';
import { startHarness } from '../app/testing/harness';

const OVEN = { name: 'oven', description: 'Run the oven.', body: 'Set 5 °C.' };
const DECODER = { kind: 'script', code: 'const parse = (line) => ({ length: line.length })' };
const CHOICE = { name: 'Acme kit', decoders: ['dev'], painters: ['a', 'b'], macros: ['count'], templates: ['Pump'] };

async function startMaker() {
  const maker = await startHarness();
  const { run } = maker;
  await run('source.update', { id: 'dev', decoder: DECODER });
  for (const id of ['a', 'b']) await run('widget.add', { id, kind: 'painter', code: `function paint() {} // ${id}` });
  await run('macro.save', { id: 'count', name: 'Count', language: 'javascript', code: 'print(6 * 7)' });
  const payload = { kind: 'text', template: 'go' };
  await run('sender.set', { sender: { kind: 'onConnect', name: 'Start', source: 'dev', payload } });
  await run('template.save', { name: 'Pump', source: 'dev' });
  await run('skill.save', OVEN);
  return { ...maker, pack: JSON.parse(await maker.exported('pack.make', { ...CHOICE, skills: ['oven'] })) };
}
const fileOf = (pack, more?) => ({
  name: 'kit.json',
  base64: Buffer.from(JSON.stringify(pack)).toString('base64'),
  ...more,
});
const namesIn = async (run) => [
  ...(await run('skill.all')).filter(({ origin }) => origin !== 'built in').map(({ id }) => id),
  ...(await run('macro.list')).macros.map(({ id }) => id),
  ...(await run('template.list')).map(({ name }) => name),
];

test('a pack that is dropped is only shown, and once installed runs and arms nothing by itself', async () => {
  const { pack } = await startMaker();
  const { run, open, services, written, values, replies, assistant } = await startHarness();
  const before = await run('project.get');
  await open('download (1).json', `\uFEFF${JSON.stringify(pack)}`);
  expect([services.extensions.store.getState().offers[0].pack, await run('pack.list')]).toEqual([pack, []]);
  await run('pack.install', fileOf(pack));
  expect([await run('project.get'), services.macros.store.getState().run]).toEqual([before, undefined]);
  await expect(run('macro.run', { id: 'acme-kit/count' })).rejects.toThrow('has not been read');

  const [{ decoders, painters }] = await run('pack.list');
  expect((await run('pack.get', { id: painters[1].id, part: 'painters' })).code).toContain('// b');
  const { decoder } = await run('pack.get', { id: decoders[0].id, part: 'decoders' });
  await run('source.update', { id: 'dev', decoder });
  expect(await values('dev.length')).toEqual([14, 14, 14]);
  await run('template.use', { name: 'Pump (Acme kit)' });
  expect([(await run('sender.list')).map(({ state }) => state), written]).toEqual([['disarmed'], []]);

  await run('assistant.mode', { mode: 'full', confirm: true });
  await run('assistant.macros', { on: true });
  replies.push(model.run('macro.list'), model.run('macro.run', { id: 'acme-kit/count' }), model.DONE);
  await run(...model.GO);
  await run(...model.APPROVE);
  expect(model.questionOf(assistant)).toMatchObject({ macro: { code: 'print(6 * 7)' }, canMakeRule: false });
  // What was approved is what runs, so an update under the card asks again.
  const macros = [{ ...pack.macros[0], code: 'print(6 * 8)' }];
  await run('pack.install', fileOf({ ...pack, macros }, { ifInstalled: 'update' }));
  await run(...model.APPROVE);
  expect(model.questionOf(assistant).macro.code).toBe('print(6 * 8)');
  await run(...model.APPROVE);
  expect(model.resultsOf(assistant).map(({ text }) => text)).toEqual([
    expect.stringContaining('"pack":"Acme kit"'),
    expect.stringContaining('48'),
  ]);
});

test('names that clash lose nothing, and an update or a removal leaves nothing behind', async () => {
  const { run, pack, exported, services } = await startMaker();
  const own = await namesIn(run);
  await run('pack.install', fileOf(pack));
  await expect(run('pack.install', fileOf(pack))).rejects.toThrow('installed already');
  expect(await run('pack.install', fileOf(pack, { ifInstalled: 'keep both' }))).toEqual({ id: 'acme-kit-2' });
  expect(await namesIn(run)).toHaveLength(9);
  await run('pack.remove', { id: 'acme-kit-2' });
  await expect(run('template.delete', { name: 'Pump (Acme kit)' })).rejects.toThrow('belongs to a pack');
  await expect(run('template.rename', { name: 'Pump (Acme kit)', to: 'Mine' })).rejects.toThrow('belongs to a pack');
  await expect(run('skill.remove', { name: 'acme-kit/oven' })).rejects.toThrow('belongs to the pack');

  await run('skill.enable', { name: 'acme-kit/oven', on: false });
  await run('macro.trust', { id: 'acme-kit/count' });
  const next = { ...pack, version: '2', templates: [], macros: [{ ...pack.macros[0], code: 'print(1)' }] };
  await run('pack.install', fileOf(next, { ifInstalled: 'update' }));
  expect(await namesIn(run)).toEqual(['oven', 'acme-kit/oven', 'count', 'acme-kit/count', 'Pump']);
  expect((await run('skill.all')).slice(-2).map(({ isOn }) => isOn)).toEqual([true, false]);
  await expect(run('macro.run', { id: 'acme-kit/count' })).rejects.toThrow('has not been read');
  expect(JSON.parse(await exported('pack.export', { id: 'acme-kit' }))).toEqual(next);
  await run('pack.remove', { id: 'Acme kit' });
  expect([await namesIn(run), (await services.extensions.read('packs')).size]).toEqual([own, 0]);
});

test('a bad pack is refused whole, a stored one that cannot be read harms no other, and secrets are not exported', async () => {
  const { run, pack, open, exported, services } = await startMaker();
  for (const [bad, cause] of [
    [{ ...pack, sondePack: 2 }, 'newer Sonde'],
    [{ sondePack: 1, name: 'Empty' }, 'at least one'],
    [{ ...pack, trusted: true }, 'trusted'],
    [{ ...pack, macros: [pack.macros[0], pack.macros[0]] }, 'macros: Two are named "Count"'],
    [{ ...pack, decoders: [{ name: 'X', decoder: { kind: 'nope' } }] }, 'decoders.0.decoder'],
    [{ ...pack, templates: [{}] }, 'templates.0: It is not a device template'],
  ])
    await expect(run('pack.install', fileOf(bad))).rejects.toThrow(cause);
  await expect(open('kit.json', JSON.stringify(pack).slice(0, 99))).rejects.toThrow('cut short');
  expect(await run('pack.all')).toEqual([]);

  await services.extensions.write('packs', [['later', { pack: { sondePack: 9 }, skillsOff: [] }]]);
  await run('pack.install', fileOf(pack));
  expect(await run('pack.all')).toMatchObject([{ pack }, { id: 'later', problem: expect.stringContaining('newer') }]);
  expect(await run('pack.list')).toHaveLength(1);

  await run('macro.save', { id: 'count', code: 'const password = "hunter2-Xy91";' });
  await expect(exported('pack.make', CHOICE)).rejects.toThrow('The macro "Count" seems to hold a secret');
  expect(String(await exported('pack.make', { ...CHOICE, secrets: 'keep' }))).toContain('hunter2');
});
