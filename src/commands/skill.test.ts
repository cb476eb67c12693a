import { strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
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
