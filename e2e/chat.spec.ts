import { readFileSync } from 'node:fs';
import { expectFlawless } from './shortcuts';
import { downloaded, expect, recordWrites, startDemo, test } from './support/fixtures';
import { choose } from './support/hands';
import { addProvider, change, chat, lastSent, say } from './support/model';

const gauge = (name) => change(['widget.add', { kind: 'gauge', channel: `greenhouse.${name}` }]);
const sending = (text) => ['run', { command: 'source.send', args: { id: 'dev', text } }];

test('an answer has reasoning, tasks, code and links, and its cost and request can be looked at', async ({
  app,
  provider,
}) => {
  await app.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await startDemo(app);
  await addProvider(app, provider, { local: true });
  const tasks = [
    { text: 'Look', status: 'done' },
    { text: 'Tell', status: 'doing' },
  ];
  provider.replies.push(
    { calls: [['tasks_set', { tasks }]], usage: { input: 3000, output: 20 } },
    {
      reasoning: 'Pondering light.',
      text: 'See `greenhouse.Light` at [the dip](#from=0.5&to=1.5&channel=greenhouse.Light).\n\n```c\nint x = 1;\n```',
      usage: { input: 3100, output: 80, cacheRead: 2900 },
    },
  );
  await app.keyboard.press('Control+i');
  await expect(app.getByLabel('Message', { exact: true })).toBeFocused();
  await app.keyboard.type('Two');
  await app.keyboard.press('Shift+Enter');
  await app.keyboard.type('lines\n');
  await expect(chat(app)).toContainText('6.2k tokens · free');
  await app.keyboard.press('ArrowUp');
  await expect(app.getByLabel('Message', { exact: true })).toHaveValue('Two\nlines');
  await expect(app.getByText('Tasks: 1 of 2 done')).toBeVisible();
  await chat(app).getByText('Reasoning').click();
  await expect(chat(app)).toContainText('Pondering light.');
  await expect(chat(app).locator('.hljs-type')).toHaveText('int');
  await app.button('Copy code').click();
  await expect.poll(() => app.evaluate(() => navigator.clipboard.readText())).toBe('int x = 1;\n');
  await app.button('the dip').click();
  await expect.poll(() => app.run('view.pause')).toEqual({ from: 0.5, to: 1.5 });
  await expectFlawless(app, '.assistant');

  await app.button(/^Context/).click();
  await expect(app.getByRole('dialog')).toContainText(/Sent in all6,100Read from cache2,900/);
  await app.keyboard.press('Escape');
  await choose(app, 'Assistant menu', 'What was sent…');
  await app.button('Copy the exact body').click();
  await expect
    .poll(() => app.evaluate(() => navigator.clipboard.readText()))
    .toBe(JSON.stringify(provider.requests[1].body));
});

test('refusals, Approve all, reasons and rules work by clicking, and only approved bytes arrive', async ({
  rig,
  provider,
}) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  await addProvider(app, provider);
  const script = (...replies) => provider.replies.splice(0, 9, ...replies, { text: 'Over.' });
  script(
    { calls: [sending('one')] },
    { text: 'I may not.' },
    { calls: [sending('one'), sending('two')] },
    { calls: [sending('three\x03')] },
  );
  await app.button('Assistant').click();
  await choose(app, 'Mode: Ask', 'Read-only');
  await say(app, 'send');
  await app.button('Grant and retry: switch to Ask and turn on device control').click();
  await expect(app.tile('Do this?')).toContainText(/one\\n.*two\\n/s);
  await app.button('Approve all 2').click();
  await expect(app.tile('Do this?').locator('pre')).toHaveText(['three\\x03\\n', '74 68 72 65 65 03 0a']);
  await app.getByLabel('Reason for denying').fill('two is enough');
  await app.keyboard.press('Enter');
  await expect(chat(app)).toContainText('Over.');
  expect(lastSent(provider)).toContain('two is enough');

  script({ calls: [sending('ping')] }, { calls: [sending('ping')] });
  await say(app, 'ping twice');
  await choose(app, 'More answers', 'Always allow');
  await expect.poll(written).toBe('one\ntwo\nping\nping\n');
  await choose(app, 'Assistant menu', 'Permissions…');
  await app.button(/^Remove the rule Send to dev: ping/).click();
  await app.button('Close').click();
  script({ calls: [sending('ping')] });
  await say(app, 'again');
  await expect(app.tile('Do this?')).toBeVisible();
  await choose(app, 'Assistant menu', 'Turn the assistant off');
  await expect(app.getByText('The assistant is off.')).toBeVisible();
  expect(written()).toBe('one\ntwo\nping\nping\n');
});

test('a waiting card survives a reload, and conversations are filed, found and exported', async ({ app, provider }) => {
  await startDemo(app);
  await addProvider(app, provider);
  provider.replies.push(
    { text: 'One gauge.', calls: [gauge('Light')] },
    { text: 'It is a heron.' },
    { text: 'Second answer.' },
  );
  await app.run('assistant.send', { text: 'First question' });
  await app.reopen();
  await app.button('Approve').click();
  await expect(chat(app)).toContainText('It is a heron.');
  await expect(app.tile(/^Gauge/)).toBeVisible();

  await app.button('New conversation').click();
  await say(app, 'Second question');
  await expect(chat(app)).toContainText('Second answer.');
  await app.button('Close First question').click();
  await app.button('Saved conversations').click();
  await choose(app, 'Actions for First question', 'Move to a new folder…');
  await app.getByLabel('Name').fill('Birds');
  await app.button('Move').click();
  await choose(app, 'Actions for Second question', 'Pin');
  await expect(app.tile('Pinned')).toContainText('Second question');
  await app.getByLabel('Search conversations').fill('HERON');
  await expect(app.getByRole('dialog').getByRole('listitem')).toHaveCount(1);
  await app
    .tile('Birds')
    .getByRole('button', { name: /^First question/ })
    .click();
  await expect(chat(app)).toContainText('One gauge.');
  const file = await downloaded(app, () => choose(app, 'Assistant menu', 'Export as Markdown'));
  expect(readFileSync(file, 'utf8')).toMatch(/^# First question.*\*\*change\*\* \(ok\).*heron/s);

  await app.run('conversation.new');
  for (let i = 1; i <= 22; i++) await app.run('assistant.send', { text: `Question ${i}.` });
  await expect(chat(app)).toContainText('Question 22.');
  await expect(chat(app)).not.toContainText('Question 1.');
  await app.button('Show earlier messages').click();
  await expect(chat(app)).toContainText('Question 1.');
});

test('the chat works in a window of its own, where a back-off can be cancelled', async ({ app, provider }) => {
  await startDemo(app);
  await addProvider(app, provider);
  const busy = { status: 503, headers: { 'retry-after': '40', 'access-control-expose-headers': 'retry-after' } };
  provider.replies.push(busy, { calls: [gauge('Light')] }, { text: 'Over.' });
  await app.button('Assistant').click();
  const [popup] = await Promise.all([app.waitForEvent('popup'), choose(app, 'Assistant menu', 'Pop out')]);
  await expect(chat(app)).toHaveCount(0);
  await say(popup, 'a gauge');
  await expect(chat(popup)).toContainText(/Trying again in \d\d s/);
  await popup.getByRole('button', { name: 'Cancel' }).click();
  await expect(chat(popup)).toContainText('Stopped.');
  await popup.getByRole('button', { name: 'Mode: Ask' }).click();
  await popup.getByRole('menuitem', { name: 'Smart' }).click();
  await say(popup, 'now');
  await expect(app.tile('Gauge: Light')).toBeVisible();
  await expect(chat(popup)).toHaveCSS('display', 'flex');
  await popup.close();
  await expect(chat(app)).toContainText('Over.');
});
