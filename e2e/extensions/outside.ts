import { readFileSync } from 'node:fs';
import { buildSketch, downloaded, expect, recordWrites, test } from '../support/fixtures';

const toolNames = (app) => app.evaluate(async () => (await document.modelContext.getTools()).map(({ name }) => name));
const callTool = (app, tool, input) =>
  app.evaluate(
    async ([name, args]) => {
      const found = (await document.modelContext.getTools()).find((each) => each.name === name);
      return JSON.parse(await document.modelContext.executeTool(found, args));
    },
    [tool, input],
  );

async function openSettings(app, section) {
  await app.button('Settings').click();
  await app.button(section).click();
}

test('an outside agent meets the same checks and cards, and the audit log shows it all', async ({ rig }) => {
  const { app, device, connect } = await rig([{}], { args: ['--enable-features=WebMCP'] });
  const written = recordWrites(device);
  await connect('dev', device);
  device.write('temp:20\ntemp:22\ntemp:24\n');
  await expect.poll(() => app.values('dev.temp')).toHaveLength(3);
  expect(await toolNames(app)).toEqual([]);
  await openSettings(app, 'Outside agents');
  await app.getByLabel("Offer Sonde's tools").click();
  await expect.poll(() => toolNames(app)).toEqual(expect.arrayContaining(['change', 'run', 'help_commands']));

  expect(await callTool(app, 'channel_measure', { id: 7 })).toEqual({
    status: 'failed',
    text: expect.stringMatching(/^id:/),
  });
  expect((await callTool(app, 'run', { command: 'assistant.deviceControl', args: { on: true } })).status).toBe(
    'refused',
  );
  const measuring = callTool(app, 'channel_measure', { id: 'dev.temp' });
  await expect(app.tile('Share device data?')).toContainText('the outside agent');
  await app.button('Allow').click();
  expect(JSON.parse((await measuring).text)).toMatchObject({ mean: 22 });

  await app.getByLabel('Device control').click();
  for (const [text, answer, status] of [
    ['off', 'Deny', 'denied'],
    ['on', 'Approve', 'ok'],
  ]) {
    const sending = callTool(app, 'run', { command: 'source.send', args: { id: 'dev', text } });
    await app.button(answer).click();
    expect((await sending).status).toBe(status);
  }
  await expect.poll(written).toBe('on\n');
  await app.run('admin.setPassphrase', { newPassphrase: 'correct horse battery' });
  await app.run('admin.settings', { assistant: false });
  await expect.poll(() => toolNames(app)).toEqual([]);
  await expect(app.button('Assistant').or(app.getByRole('complementary', { name: 'Assistant' }))).toHaveCount(0);
  await app.run('admin.settings', { assistant: true });
  await expect.poll(() => toolNames(app)).toContain('run');
  await app.button('Turn off').click();
  await expect.poll(() => toolNames(app)).toEqual([]);

  await openSettings(app, 'Audit log');
  const rows = app.getByRole('list', { name: 'Entries' }).getByRole('listitem');
  await app.button('Verify').click();
  await expect(app.getByText(/All \d+ entries are intact/)).toBeVisible();
  await expect(rows.filter({ hasText: 'admin.setPassphrase' })).toContainText('Script');
  await app.getByLabel('Kind').selectOption('Device write');
  await expect(rows).toHaveText([/Outside agent.*dev: 3 bytes on\\n/s]);
  const file = await downloaded(app, () => app.button('Export').click());
  expect(JSON.parse(readFileSync(file, 'utf8'))).toMatchObject({ who: 'Outside agent', kind: 'write' });
});

test("the manual's hardware test passes on a simulated Uno", async ({ rig, site }) => {
  const flash = buildSketch();
  const { context, app, device } = await rig([{ usbVendorId: 0x2341, usbProductId: 0x43 }]);
  await app.goto('about:blank');
  flash(device);
  const example = /## A hardware test.*?```js\nimport[^\n]*\n(.*?)```/s.exec(
    readFileSync('docs/automation.md', 'utf8'),
  )[1];
  const chromium = {
    launchPersistentContext: async () => ({ newPage: () => context.newPage(), close: async () => {} }),
  };
  let body;
  // oxlint-disable-next-line typescript/no-implied-eval -- the example is run as it is printed
  new Function('chromium', 'expect', 'test', example.replace('http://localhost:5273/', site.url))(
    chromium,
    expect,
    (_, given) => (body = given),
  );
  await body();
});
