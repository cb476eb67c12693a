// Kills every process of the browser in the middle of some work, and looks at what the next start finds.
import { startBareBrowser } from '../../tools/bareBrowser.mjs';
import { launchWithSerialPorts } from '../../tools/serial-rig/rig.mjs';
import { expect, hasRig, openApp, test as base } from '../support/fixtures';

const ROWS = 3_000_000;
const TABLE = `new Blob(['time,n\\n', Array.from({ length: ${ROWS} }, (_, i) => i + ',' + i + '\\n').join('')])`;

const test = base.extend({
  /** Runs `work` with a function that evaluates an expression, kills the browser, and gives the app in a new one. */
  killedAfter: async ({ site }, use) => {
    base.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
    const options = { origin: site.origin, userDataDir: base.info().outputPath('profile'), ports: [] };
    let second;
    await use(async (work) => {
      const first = await launchWithSerialPorts({ ...options, start: startBareBrowser });
      try {
        const evaluate = await first.context.openTab(site.url);
        await expect.poll(() => evaluate('Boolean(window.sonde)'), { timeout: 60_000 }).toBe(true);
        await work(evaluate);
        await first.context.kill();
      } finally {
        await first.close();
      }
      second = await launchWithSerialPorts(options);
      return openApp(second.context.pages()[0], site.url);
    });
    await second?.close();
  },
});

/** Resolves once a capture that is being imported has a megabyte on the disk. */
const UNDER_WAY = `(async () => {
  const captures = await (await navigator.storage.getDirectory()).getDirectoryHandle('captures', { create: true });
  for (;;)
    for await (const capture of captures.values())
      for await (const segment of capture.values()) if ((await segment.getFile()).size > 1e6) return;
})()`;

async function expectIncomplete(app) {
  const [capture] = await app.run('capture.list');
  expect(capture.name).toMatch(/^big.* \(incomplete\)$/);
  await app.run('project.new');
  await app.run('capture.open', { id: capture.id });
  const [{ id }] = await app.run('channel.list');
  const { count, min, max } = await app.run('channel.measure', { id });
  expect(count).toBeLessThan(ROWS);
  // The last row may be cut.
  expect([min, count - max <= 2]).toEqual([0, true]);
}

test('a kill among saves keeps every edit that had finished, and none by half', async ({ killedAfter }) => {
  let finished;
  const app = await killedAfter(async (evaluate) => {
    await evaluate(`void (async () => {
      for (let value = 1; ; window.finished = value++) {
        const steps = ['a', 'b'].map((name) => ({ command: 'variable.set', args: { name, value } }));
        await sonde.run('project.change', { steps });
      }
    })()`);
    await expect.poll(async () => (finished = (await evaluate('window.finished')) ?? 0)).toBeGreaterThan(20);
  });
  const { a, b } = (await app.run('project.get')).variables;
  expect(a).toBeGreaterThanOrEqual(finished);
  expect(b).toBe(a);
  expect(await app.run('audit.verify')).toMatchObject({ isIntact: true });
});

test("a kill during a file's import leaves its beginning, marked as such", async ({ killedAfter }) => {
  const app = await killedAfter(async (evaluate) => {
    await evaluate(`void sonde.run('file.open', { name: 'big.csv', file: ${TABLE} })`);
    await evaluate(UNDER_WAY);
  });
  await expectIncomplete(app);
});

test("a kill during a bundle's import leaves the project alone, and its beginning marked", async ({ killedAfter }) => {
  const app = await killedAfter(async (evaluate) => {
    await evaluate(`(async () => {
      await sonde.run('file.open', { name: 'big.csv', file: ${TABLE} });
      URL.createObjectURL = (blob) => ((window.bundle = blob), '#');
      HTMLAnchorElement.prototype.click = () => {};
      await sonde.run('bundle.export', { secrets: 'keep' });
      await sonde.run('capture.delete', { id: (await sonde.run('capture.list'))[0].id });
      await sonde.run('project.rename', { name: 'Mine' });
      void sonde.run('file.open', { name: 'big.sonde', file: window.bundle });
    })()`);
    expect(await evaluate('window.bundle.size')).toBeGreaterThan(1e7);
    await evaluate(UNDER_WAY);
  });
  expect(await app.run('project.list')).toMatchObject([{ title: 'Mine' }]);
  await expectIncomplete(app);
});

test("a kill during a model's turn keeps the question and the calls, and sends nothing until asked", async ({
  killedAfter,
  provider,
}) => {
  provider.replies.push(
    { calls: [['help_commands', { query: 'gauge' }]] },
    { text: 'So', end: 'hang' },
    { text: 'Done.' },
  );
  const app = await killedAfter(async (evaluate) => {
    await evaluate(
      `sonde.run('provider.add', { protocol: 'chat', baseUrl: '${provider.baseUrl}', model: 'scripted' })`,
    );
    await evaluate(`void sonde.run('assistant.send', { text: 'My question' })`);
    await expect.poll(() => provider.requests.length, { timeout: 60_000 }).toBe(2);
  });
  const conversation = app.getByRole('log', { name: 'Conversation' });
  if (!(await conversation.isVisible())) await app.button('Assistant').click();
  await expect(conversation).toContainText(/My question.*The page was closed during this turn/s);
  expect(provider.requests).toHaveLength(2);
  await app.button('Retry').click();
  await expect(conversation).toContainText('Done.');
  expect(provider.requests[2].body.messages.map(({ role }) => role).slice(1)).toEqual(['user', 'assistant', 'tool']);
  expect(provider.refusals).toEqual([]);
});
