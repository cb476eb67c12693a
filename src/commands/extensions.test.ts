import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import * as model from '../agent/testing/replies';
import { startHarness } from '../app/testing/harness';
import { readSkills } from '../core/extensions/skillFiles';

const given = (name, content) => ({ name, base64: Buffer.from(content).toString('base64') });
const skillText = (head, body = '# Steps\n\n---\n\n1. Set 5 °C.') => `---\n${head}\n---\n\n${body}\n`;
const PLAIN = skillText('name: oven\ndescription: Run the oven. Use when baking.');
const OVEN = { name: 'oven', description: 'Run the oven. Use when baking.', body: '# Steps\n\n---\n\n1. Set 5 °C.' };
const zipOf = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

test.each([
  ['a BOM and CRLF', `\uFEFF${PLAIN.replaceAll('\n', '\r\n')}`],
  ['UTF-16', Buffer.from(`\uFEFF${PLAIN}`, 'utf16le')],
  ['Windows-1252', Buffer.from(PLAIN, 'latin1')],
  [
    'a blank first line and spaces after the dashes',
    `\n${PLAIN.replace('---\n', '--- \n').replace('.\n---', '.\n--- ')}`,
  ],
  ['a folded description', skillText('name: oven\ndescription: >-\n  Run the oven.\n  Use when baking.')],
  ['a literal description', skillText('description: |\n  Run the oven.\n  Use when baking.\nname: "oven"')],
  ['a wrapped description', skillText('name: oven # short\ndescription: Run the oven.\n  Use when baking.')],
  ['a title for a name', skillText("name: Oven\ndescription: 'Run the oven. Use when baking.'")],
  ['its name only on its folder', zipOf({ 'oven/SKILL.md': PLAIN.replace('name: oven\n', '') })],
  ['a Mac zip', zipOf({ 'a/oven/SKILL.md': PLAIN, '__MACOSX/a/oven/._SKILL.md': '\0', 'a/oven/.DS_Store': '\0' })],
  ['a Windows zip', zipOf({ 'oven\\skill.md': PLAIN })],
  ['a zip with no folder', zipOf({ 'SKILL.md': PLAIN })],
])('a skill is read with %s', (_form, content) => {
  expect(readSkills('SKILL.md', Buffer.from(content))).toEqual({ skills: [OVEN], leftOut: [] });
});

test('an unquoted colon is taken as text', () => {
  const [{ description }] = readSkills('a.md', strToU8(skillText('description: Use when: it "bakes"\n  a: b'))).skills;
  expect(description).toBe('Use when: it "bakes" a: b');
});

test.each([
  ['# Notes', 'no front matter'],
  ['---\nname: oven\n', 'never ends'],
  [skillText('name: oven'), 'no description'],
  [skillText('name: oven\ndescription: "open'), /Line \d of its front matter/],
  [skillText('name: a\nname: b\ndescription: c'), 'Line 3'],
  [skillText('name: oven\ndescription: d', 'x'.repeat(200_001)), 'body'],
  [skillText('k: v\n'.repeat(5000)), 'front matter is longer'],
  [zipOf({ 'a.txt': 'a' }), 'no SKILL.md'],
  [zipOf({ 'a/SKILL.md': PLAIN, 'a/../../b': 'b' }), 'inside the folder'],
  [zipOf({ 'a/SKILL.md': PLAIN }).subarray(0, 60), 'cut short'],
  [zipOf({ 'a/SKILL.md': ' '.repeat(20_000_001) }), 'unpacks to more'],
])('bad file %# is refused with its cause', (content, cause) => {
  expect(() => readSkills('SKILL.md', Buffer.from(content))).toThrow(cause);
});

test('a zipped folder keeps its other keys and text files through an edit and an export', async () => {
  const { run, exported } = await startHarness(null);
  const head = 'name: oven\ndescription: Bake.\nlicense: MIT\nmetadata:\n  version: "1.0"\n  tags: [a, b]\nbeta: true';
  const files = { 'oven/SKILL.md': skillText(head), 'oven/references/map.md': 'Map', 'oven/logo.png': '\x89PNG\0' };
  expect(await run('skill.import', given('all.zip', zipOf({ ...files, 'bad/SKILL.md': 'No.' })))).toEqual({
    names: ['oven'],
    leftOut: ['oven/logo.png: It is not text.', expect.stringContaining('bad/SKILL.md: It has no front matter')],
  });
  expect((await run('skill.read', { name: 'oven' })).files).toEqual(['references/map.md']);
  expect(await run('skill.read', { name: 'oven', file: './references/map.md' })).toEqual({ text: 'Map' });
  await run('skill.save', { name: '2024', description: 'When: #1', body: 'New.', replaces: 'oven' });
  const out = unzipSync(await exported('skill.export', { name: '2024' }));
  expect(Object.keys(out)).toEqual(['2024/SKILL.md', '2024/references/map.md']);
  const [, yaml, body] = Buffer.from(out['2024/SKILL.md']).toString().split('---\n');
  expect([parse(yaml), body]).toEqual([{ ...parse(head), name: '2024', description: 'When: #1' }, '\nNew.\n']);
  await expect(run('skill.read', { name: 'oven' })).rejects.toThrow('no skill');
  expect((await run('skill.read', await run('skill.duplicate', { name: '2024' }))).files).toHaveLength(1);
});

test('no import or save overwrites a skill, and an edited built-in one can be restored', async () => {
  const { run, exported } = await startHarness(null);
  const imported = async (text) => (await run('skill.import', given('SKILL.md', text))).names[0];
  const other = PLAIN.replace('5 °C', '6 °C');
  const names = [];
  for (const text of [PLAIN, PLAIN, other, other, PLAIN.replace('oven', 'alarms')]) names.push(await imported(text));
  expect(names).toEqual(['oven', 'oven', 'oven-2', 'oven-2', 'alarms-2']);
  expect(String(await exported('skill.export', { name: 'oven' }))).toBe(PLAIN);
  await expect(run('skill.save', OVEN)).rejects.toThrow('already a skill');
  await expect(run('skill.save', { ...OVEN, replaces: 'oven-2' })).rejects.toThrow('already a skill');

  const original = await run('skill.read', { name: 'alarms' });
  await run('skill.save', { ...OVEN, name: 'alarms', replaces: 'alarms' });
  expect(await run('skill.read', { name: 'alarms' })).toEqual({ text: OVEN.body });
  await run('skill.remove', { name: 'alarms' });
  expect(await run('skill.read', { name: 'alarms' })).toEqual(original);
  await expect(run('skill.remove', { name: 'alarms' })).rejects.toThrow('built in');
});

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
const fileOf = (pack, more?) => ({ ...given('kit.json', JSON.stringify(pack)), ...more });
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
