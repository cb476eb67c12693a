import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { memoryFolder } from '../storage/folder/testing/memoryFolder';
import { asAssistant } from './testing/asAssistant';

async function withFolder(files, caller?) {
  const harness = await startHarness(null);
  await harness.services.folder.open(memoryFolder(files));
  return { ...harness, ask: asAssistant(harness, caller) };
}

const PRIVATE = [
  '.git/config',
  '.env',
  'app/.env.local',
  'src/arduino_secrets.h',
  'certs/device.key',
  'id_rsa',
  'secrets.yaml',
];

test('listing and searching pass over history, secrets, build output and binaries', async () => {
  const others = [...PRIVATE, 'build/main.map', '.pio/x.c', 'logo.png', 'src/main.c', 'debug/trace.c', '.env.example'];
  const { ask } = await withFolder({
    ...Object.fromEntries(others.map((path) => [path, 'needle\n'])),
    blob: 'needle\0\x01\x02',
  });
  expect((await ask('folder.list')).entries).toEqual(['.env.example', 'blob', 'debug/trace.c', 'src/main.c']);
  expect((await ask('folder.search', { query: 'NEEDLE' })).matches).toEqual([
    '.env.example:1: needle',
    'debug/trace.c:1: needle',
    'src/main.c:1: needle',
  ]);
  expect((await ask('folder.read', { path: 'build/main.map' })).text).toBe('1\tneedle');
  await expect(ask('folder.write', { path: 'blob', text: 'x' })).rejects.toThrow('is not text');
  await expect(ask('folder.read', { path: 'src/mian.c' })).rejects.toThrow('Did you mean "main.c"?');
});

test.each([
  ...PRIVATE,
  '.GIT/hooks/pre-commit',
  '.git./config',
  'GIT~1/config',
  '../x',
  'src/../../x',
  '..\\x',
  '/etc/x',
  'C:\\x',
  'a.c:stream',
])('%s can be neither read nor written', async (path) => {
  const files = { [path]: 'kept' };
  const { ask } = await withFolder(files);
  for (const [name, more] of [['read'], ['list'], ['search', { query: 'kept' }], ['write', { text: 'x' }]])
    await expect(ask(`folder.${name}`, { path, ...more })).rejects.toThrow(/off limits|plain path/);
  expect(files).toEqual({ [path]: 'kept' });
});

test('a long listing folds its folders, and pages within the room', async () => {
  const paths = Array.from({ length: 300 }, (_, i) => `lib/driver${i}.c`);
  const { ask } = await withFolder(Object.fromEntries([...paths, 'main.c'].map((path) => [path, ''])), {
    resultCharacters: 1500,
  });
  expect((await ask('folder.list')).entries).toEqual(['lib/ (300 files)', 'main.c']);
  const seen = [];
  for (let next = {}; next;) {
    const page = await ask('folder.list', { path: 'lib', ...next });
    expect(JSON.stringify(page).length).toBeLessThanOrEqual(1500);
    seen.push(...page.entries);
    ({ next } = page);
  }
  expect(seen).toEqual(paths.toSorted());
});

const utf16be = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16();
test.each([
  ['UTF-8 with a mark and CRLF', (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`)],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1')],
  ['UTF-16LE', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')],
  ['UTF-16BE', utf16be],
  ['CR alone', (text) => Buffer.from(text.replaceAll('\n', '\r'))],
])('an edit and a write keep %s', async (_, saved) => {
  const files = { 'a.c': saved('// 20 °C\nint a;\nint b;\n') };
  const { ask } = await withFolder(files);
  await ask('folder.edit', { path: 'a.c', old: 'int a;\nint b;', new: 'int $&;\n// µs' });
  expect(files['a.c']).toEqual(saved('// 20 °C\nint $&;\n// µs\n'));
  await ask('folder.write', { path: 'a.c', text: 'é\nb\n' });
  expect(files['a.c']).toEqual(saved('é\nb\n'));
});

test('an edit is refused, before any card, unless it is exact and harms nothing else', async () => {
  const files = { 'a.c': 'x = 1;\r\ny = 1;\nz;\n', 'old.c': Buffer.from('// °C\n', 'latin1'), 'Main.c': 'kept' };
  const cards = [];
  const { ask } = await withFolder(files, { approve: async (card) => void cards.push(card) });
  await expect(ask('folder.edit', { path: 'a.c', old: '= 1', new: '= 2' })).rejects.toThrow('occurs 2 times');
  await expect(ask('folder.edit', { path: 'a.c', old: 'x=1', new: '' })).rejects.toThrow('does not have that text');
  await expect(ask('folder.edit', { path: 'old.c', old: '°C', new: 'Ω' })).rejects.toThrow('has no "Ω"');
  await expect(ask('folder.write', { path: 'main.c', text: '' })).rejects.toThrow('Did you mean "Main.c"?');
  expect(cards).toEqual([]);
  await ask('folder.edit', { path: 'a.c', old: '= 1', new: '= 2', all: true });
  expect(Buffer.from(files['a.c']).toString()).toBe('x = 2;\r\ny = 2;\nz;\n');
  expect(cards).toMatchObject([
    {
      title: 'Change firmware/a.c',
      file: { before: 'x = 1;\r\ny = 1;\nz;\n', after: Buffer.from(files['a.c']).toString() },
    },
  ]);
});

test('a secret is masked, cannot be found or guessed at, and is never overwritten by its mask', async () => {
  const key = `-----BEGIN PRIVATE KEY-----\n${`${'MIIEvQIBADANBgkq'.repeat(4)}\n`.repeat(3)}-----END PRIVATE KEY-----\n`;
  const source = `const char* password = "hunter2-wifi";\n${key}int baud = 9600;\n`;
  const files = { 'a.c': source };
  const { ask } = await withFolder(files);
  const { text } = await ask('folder.read', { path: 'a.c' });
  expect(text).toContain('1\tconst char* password = "[masked]";');
  expect(text).toContain('7\tint baud');
  expect((await ask('folder.read', { path: 'a.c', line: 3 })).text).not.toContain('MIIE');
  expect((await ask('folder.search', { query: 'hunter|MIIE' })).total).toBe(0);
  await expect(ask('folder.edit', { path: 'a.c', old: '"hun', new: '"' })).rejects.toThrow('does not have that text');
  await expect(ask('folder.write', { path: 'a.c', text })).rejects.toThrow('must not be written');
  await expect(ask('folder.edit', { path: 'a.c', old: '9600', new: '[masked]' })).rejects.toThrow(
    'must not be written',
  );
  await ask('folder.edit', { path: 'a.c', old: '9600', new: '115200' });
  expect(Buffer.from(files['a.c']).toString()).toBe(source.replace('9600', '115200'));
});

test('a write asks even in Full mode, and again if the file has changed meanwhile', async () => {
  const files = { 'a.c': 'one\n' };
  const { run, replies, assistant } = await withFolder(files);
  await run('assistant.mode', { mode: 'full', confirm: true });
  replies.push(
    { calls: [['run', { command: 'folder.write', args: { path: 'a.c', text: 'two\n' } }]] },
    { text: 'Left.' },
  );
  expect((await run('assistant.send', { text: 'write' })).state).toBe('waiting');
  files['a.c'] = 'mine\n';
  expect((await run('assistant.answer', { approve: true })).state).toBe('waiting');
  expect(JSON.stringify(assistant.store.getState().phase)).toContain('"before":"mine');
  await run('assistant.answer', { approve: false });
  expect(files).toEqual({ 'a.c': 'mine\n' });
});

test('only what was proposed is written, over the same bytes and in the same folder', async () => {
  const files = { 'a.c': 'one\n' };
  const { run, ask, services } = await withFolder(files);
  const writeAfter = async (path, happen) => {
    const change = { path, text: 'two\n' };
    await services.folder.opened().propose(change);
    await happen();
    return services.folder.opened().write(change);
  };
  const other = { 'a.c': 'One\n' };
  await expect(writeAfter('a.c', () => (files['a.c'] = 'One\n'))).rejects.toThrow('has changed');
  await expect(writeAfter('b.c', () => (files['b.c'] = 'mine'))).rejects.toThrow('has changed');
  await expect(writeAfter('a.c', () => services.folder.open(memoryFolder(other)))).rejects.toThrow(
    'Nothing was written',
  );
  expect([files, other]).toEqual([{ 'a.c': 'One\n', 'b.c': 'mine' }, { 'a.c': 'One\n' }]);

  await run('folder.write', { path: 'new/c.c', text: 'by a script' });
  expect(String(other['new/c.c'])).toBe('by a script');
  await expect(ask('folder.close')).rejects.toThrow('Only the user');
  await run('folder.close');
  await expect(ask('folder.list')).rejects.toThrow('No folder is open');
});
