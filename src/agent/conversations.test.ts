import { expect, test, vi } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { soon, until } from '../app/testing/waiting';
import { APPROVE, change, DONE, entriesOf, GAUGE, GO, questionOf, resultsOf, send } from './testing/replies';

const phaseBecomes = (assistant, kind) => soon(() => assistant.store.getState().phase.kind).toBe(kind);
const titles = async (run, filter = {}) => (await run('conversation.list', filter)).map(({ title }) => title);

test('a change that waits is shown again after a reload, and nothing is sent until it is answered', async () => {
  const { run, replies, requests, reload } = await startHarness();
  replies.push(change(GAUGE), DONE);
  await run(...GO);
  const assistant = await reload();
  await phaseBecomes(assistant, 'waiting');
  expect([questionOf(assistant).kind, requests.length]).toEqual(['change', 1]);
  expect(await run(...APPROVE)).toEqual({ state: 'done', text: 'Done.' });
  expect((await run('project.get')).widgets).toHaveProperty('gauge_temp');
  expect((await reload()).store.getState().phase.kind).toBe('idle');
});

test("a device's card expires with a reload", async () => {
  const { run, replies, requests, reload, written } = await startHarness();
  await run('assistant.deviceControl', { on: true });
  replies.push(send('a'), DONE);
  await run(...GO);
  const assistant = await reload();
  await phaseBecomes(assistant, 'idle');
  expect(entriesOf(assistant).at(-1)).toMatchObject({ text: expect.stringContaining('expired'), canRetry: true });
  expect([written, requests.length]).toEqual([[], 1]);
});

test('a call that was approved is never run again by a reload', async () => {
  const { run, replies, reload, engine, assistant: first } = await startHarness();
  await run('assistant.deviceControl', { on: true });
  replies.push(send('a'), DONE);
  await run(...GO);
  const write = vi.spyOn(engine, 'write').mockReturnValue(new Promise(() => {}));
  void first.chat.answer({ approve: true });
  await soon(() => write).toHaveBeenCalled();
  const assistant = await reload();
  expect(resultsOf(assistant)).toMatchObject([
    { status: 'cancelled', text: expect.stringContaining('may or may not') },
  ]);
  expect((await run('assistant.retry')).state).toBe('done');
  expect(write).toHaveBeenCalledTimes(1);
});

test('a turn goes on in a tab that is not shown, and the tabs come back after a reload', async () => {
  const { run, replies, assistant, reload } = await startHarness();
  let answer;
  replies.push(() => new Promise((resolve) => (answer = resolve)), DONE);
  const slow = run('assistant.send', { text: 'slow' });
  await until(() => answer);
  await run('conversation.new');
  await run('assistant.send', { text: 'quick' });
  expect(assistant.store.getState().tabs).toMatchObject([{ state: 'working' }, { state: 'idle' }]);
  answer({ text: 'At last.' });
  expect((await slow).text).toBe('At last.');
  const { tabs, conversation } = (await reload()).store.getState();
  expect([tabs.map(({ title }) => title), conversation.title]).toEqual([['slow', 'quick'], 'quick']);
});

test('conversations are found by words, project and source, and keep their filing', async () => {
  const { run, replies, reload } = await startHarness();
  replies.push({ text: 'The Ölpumpe is fine.' }, DONE);
  await run('assistant.send', { text: 'first' });
  await run('project.new');
  await run('conversation.new');
  await run('assistant.send', { text: 'second' });
  const [first] = await run('conversation.list', { query: 'FINE ölpumpe' });
  expect(first).toMatchObject({ title: 'first', excerpt: expect.stringContaining('Ölpumpe') });
  expect([await titles(run, { source: 'dev' }), await titles(run, { project: first.project.id })]).toEqual([
    ['first'],
    ['first'],
  ]);

  await run('conversation.update', { id: first.id, isArchived: true });
  await run('conversation.update', { id: first.id, title: 'Pump', folder: 'Rig', isPinned: true });
  expect((await reload()).store.getState().tabs).toHaveLength(1);
  expect((await run('conversation.list'))[1]).toMatchObject({
    title: 'Pump',
    folder: 'Rig',
    isPinned: true,
    isArchived: true,
  });
  await run('conversation.delete', { id: first.id });
  expect([await titles(run), await run('conversation.requests', { id: first.id })]).toEqual([['second'], []]);
});

test('two browser tabs that add to one conversation lose nothing', async () => {
  const { run, replies, reload, assistant: one, warnings } = await startHarness();
  replies.push(DONE);
  await run('assistant.send', { text: 'both' });
  await reload();
  await run('assistant.send', { text: 'apples' });
  await one.chat.send('pears', []);
  expect([await titles(run, { query: 'both apples' }), await titles(run, { query: 'both pears' })]).toEqual([
    ['both'],
    ['both (copy)'],
  ]);
  expect(warnings).toEqual([expect.stringContaining('both (copy)')]);
});

test('every request can be read back as it left', async () => {
  const { run, replies, requests, reload } = await startHarness();
  replies.push(change(GAUGE), { text: 'Ünïcode 🙂' });
  await run(...GO);
  await run(...APPROVE);
  await run(...GO);
  await reload();
  await run(...GO);
  const bodies = [];
  for (const { atMs } of await run('conversation.requests'))
    bodies.push((await run('conversation.request', { atMs })).body);
  expect(bodies).toEqual(requests.map((request) => JSON.stringify(request)));
});

test('the Markdown export has the messages and calls, and loads nothing that a model named', async () => {
  const { run, replies, exported } = await startHarness();
  const text = 'See ![x](http://x.test/a.png) <img src="b">\n\n```c\nif (a <b) x = ![0];\n```';
  replies.push({ calls: [['help_commands', { query: '```' }]] }, { text });
  await run(...GO);
  const markdown = (await exported('conversation.export')).toString();
  expect(markdown).toContain(
    '## You\n\ngo\n\n## Assistant\n\n**help.commands** (ok)\n\n````json\n{"query":"```"}\n````',
  );
  expect(markdown).toContain('See ! [x](http://x.test/a.png) &lt;img src="b">\n\n```c\nif (a <b) x = ! [0];\n```');
});

test.each([
  ['<img alt="<" src="http://x.test/1">', '&lt;img alt="<" src="http://x.test/1">'],
  ['<div><img a<b src=//x.test/1>', '<div>&lt;img a&lt;b src=//x.test/1>'],
  ['#include <stdio.h>\nint data = 0;', '#include <stdio.h>\nint data = 0;'],
])('the export writes %j as %j', async (text, written) => {
  const { run, replies, exported } = await startHarness(null);
  replies.push({ text });
  await run(...GO);
  expect((await exported('conversation.export')).toString()).toContain(written);
});

test('a card from before a reload is asked again, whatever the mode has become', async () => {
  const { run, replies, reload } = await startHarness();
  replies.push(change(GAUGE), DONE);
  await run(...GO);
  await run('assistant.mode', { mode: 'smart' });
  await phaseBecomes(await reload(), 'waiting');
  expect((await run('project.get')).widgets).toEqual({});
});

test('what one browser tab revokes holds in the other', async () => {
  const { run, replies, reload, requests, assistant: one } = await startHarness();
  await run('assistant.mode', { mode: 'full', confirm: true });
  replies.push(DONE, change(GAUGE));
  await run(...GO);
  await reload();
  await run('assistant.mode', { mode: 'ask' });
  expect((await one.chat.send('again', [])).state).toBe('waiting');
  await run('assistant.enable', { on: false });
  expect((await one.chat.answer({ approve: true })).state).toBe('failed');
  expect([(await run('project.get')).widgets, requests.length]).toEqual([{}, 2]);
});

test("a model's script reads no device data without consent", async () => {
  const { run, replies, requests } = await startHarness('serial SN998877\n'.repeat(30));
  await run('assistant.mode', { mode: 'smart' });
  const decoder = { kind: 'script', code: 'function parse(line) { throw new Error(line); }' };
  replies.push(change(['source.update', { id: 'dev', decoder }]), DONE);
  expect((await run(...GO)).state).toBe('waiting');
  await run('assistant.answer', { approve: false });
  expect(JSON.stringify(requests)).not.toContain('998877');
});
