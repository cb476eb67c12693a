import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { until } from '../app/testing/waiting';
import { memoryFolder } from '../storage/folder/testing/memoryFolder';
import { APPROVE, DENY, DONE, entriesOf, GO, questionOf } from './testing/replies';

const measure = (assistant) =>
  assistant.callFromOutside('channel_measure', '{"id":"dev.temp"}', new AbortController().signal);
const cardOf = (assistant) => until(() => questionOf(assistant));
const shownIn = (assistant) => assistant.store.getState().conversation;

async function start() {
  const harness = await startHarness();
  harness.replies.push(DONE);
  await harness.run('assistant.outsideAgents', { on: true });
  await harness.run(...GO);
  return harness;
}

test("a message sent over an outside agent's card goes to the conversation before it, and the card still waits", async () => {
  const { run, assistant } = await start();
  const own = shownIn(assistant).id;
  const measuring = measure(assistant);
  await cardOf(assistant);
  const outside = shownIn(assistant).id;
  expect(await run(...GO)).toEqual({ state: 'done', text: 'Done.' });
  expect([shownIn(assistant).id, entriesOf(assistant).length]).toEqual([own, 4]);
  await run('conversation.open', { id: outside });
  await run(...APPROVE);
  expect((await measuring).status).toBe('ok');
  await run('conversation.close', { id: own });
  expect((await run(...GO)).state).toBe('done');
  expect([own, outside]).not.toContain(shownIn(assistant).id);
});

test.each(['conversation.close', 'conversation.delete'])(
  '%s ends the waiting call, and the next in line gets a card on screen',
  async (name) => {
    const { run, assistant } = await start();
    const [first, second] = [measure(assistant), measure(assistant)];
    await cardOf(assistant);
    const { id } = shownIn(assistant);
    await run(name, { id });
    expect((await first).status).toBe('cancelled');
    await cardOf(assistant);
    expect(shownIn(assistant).id).not.toBe(id);
    await run(...APPROVE);
    expect((await second).status).toBe('ok');
  },
);

test('its consent ends when its conversation is closed or the page reloaded, even if that is opened again', async () => {
  const { run, reload, assistant: first } = await start();
  const own = shownIn(first).id;
  const agree = async (assistant) => {
    const measuring = measure(assistant);
    expect((await cardOf(assistant)).kind).toBe('consent');
    await run(...APPROVE);
    await measuring;
    return shownIn(assistant).id;
  };
  const id = await agree(first);
  await run('conversation.close', { id });
  await run('conversation.open', { id });
  expect(await agree(first)).not.toBe(id);
  const second = await reload();
  expect(second.store.getState().tabs.map((tab) => tab.id)).toEqual([own]);
  await agree(second);
});

test.each([
  ['folder_list', {}],
  ['run', { command: 'folder.read', args: { path: 'main.c' } }],
  ['folder.search', { query: 'gain' }],
  ['folder_edit', { path: 'main.c', old: 'a guess', new: '' }],
])('%s %j tells an outside agent nothing of a folder that the user has not shared', async (name, args) => {
  const { run, assistant, services } = await start();
  await services.folder.open(memoryFolder({ 'main.c': 'int gain;' }));
  const calling = assistant.callFromOutside(name, JSON.stringify(args), new AbortController().signal);
  expect(await cardOf(assistant)).toMatchObject({ kind: 'folder', name: 'firmware' });
  await run(...DENY);
  expect(await calling).toMatchObject({ status: 'denied', text: expect.stringMatching(/^The user did not agree/) });
});

test('a folder stays shared until that is withdrawn or another is opened, also under the card', async () => {
  const { run, assistant, services } = await start();
  const open = () => services.folder.open(memoryFolder({ 'main.c': 'int gain;' }));
  const list = () => assistant.callFromOutside('folder_list', '{}', new AbortController().signal);
  await open();
  const listing = list();
  await cardOf(assistant);
  await open();
  expect((await run(...APPROVE)).state).toBe('waiting');
  await run(...APPROVE);
  expect([(await listing).text, (await list()).text]).toEqual(Array(2).fill('{"entries":["main.c"]}'));
  for (const end of [open, () => run('permission.withdrawData')]) {
    await end();
    const again = list();
    expect((await cardOf(assistant)).kind).toBe('folder');
    await run(...APPROVE);
    await again;
  }
});
