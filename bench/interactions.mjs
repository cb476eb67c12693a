// What a user does all day, in a project of a usual size and in one of ten times that.
import { startScriptedProvider } from '../tools/scriptedProvider.mjs';
import { channelNames, kindsOfWidget, sendLines } from './dashboardWidgets.mjs';
import { openSonde } from './sonde.mjs';
import { reportGrowth, timeActions } from './timing.mjs';

const USUAL = { channels: 100, widgets: 18, symbols: 20, auditEntries: 10_000, messages: 100 };
const ANSWER = '## Findings\n\nThe **supply** dips when `dev.c1` peaks.\n\n| a | b |\n|---|---|\n| 1 | 2 |\n';
const SECTIONS = ['Device templates', 'Skills', 'Web and MCP', 'Extension packs', 'Outside agents'];
SECTIONS.push('Network addresses', 'Security', 'Audit log', 'Backup');

/** Rows of ten symbols. Each is piped to the next, and every other one to the row below. */
function screenOf(count) {
  const kinds = ['tank', 'valve', 'pump', 'heater'];
  const [symbols, pipes] = [{}, {}];
  for (let i = 0; i < count; i++) {
    const place = { x: 120 + 200 * (i % 10), y: 160 + 260 * Math.floor(i / 10) };
    symbols[`s${i}`] = { kind: kinds[i % kinds.length], label: `Unit ${i}`, channel: `dev.c${i % 90}`, ...place };
    if (i % 10 > 0) pipes[`p${i}`] = { from: `s${i - 1}`, to: `s${i}` };
    if (i >= 10 && i % 2) pipes[`d${i}`] = { from: `s${i - 10}`, to: `s${i - 1}` };
  }
  return { symbols, pipes };
}

/** Runs in the page. Repeats what is stored until there is as much as asked for. Only the audit log's hashes are wrong. */
async function fillStores({ auditEntries, messages }) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('sonde'));
  const transaction = database.transaction(['audit', 'conversations', 'entries'], 'readwrite');
  const [audit, conversations, entries] = [...transaction.objectStoreNames].map((name) =>
    transaction.objectStore(name),
  );
  const [log, [info], said] = await Promise.all([audit, conversations, entries].map((store) => done(store.getAll())));
  for (let n = log.length + 1; n <= auditEntries; n++) audit.put({ ...log[n % log.length], n }, n);
  for (let i = 0; i < messages; i++)
    entries.put({ ...said[i % 2], ...(i > 0 && { context: '' }), turn: `turn ${i >> 1}` }, [info.id, i]);
  conversations.put({ ...info, count: messages }, info.id);
  await new Promise((resolve) => transaction.addEventListener('complete', resolve));
  database.close();
  return info.id;
}

async function timeSession(scale) {
  const size = Object.fromEntries(Object.entries(USUAL).map(([key, count]) => [key, count * scale]));
  const provider = await startScriptedProvider([{ text: ANSWER }]);
  const sonde = await openSonde();
  const { page, run } = sonde;
  const names = channelNames(size.channels);
  await sendLines(sonde, names, 200);
  await run('provider.add', { protocol: 'chat', baseUrl: provider.baseUrl, model: 'scripted' });
  await run('assistant.send', { text: 'Why does it dip?' });
  const [{ id: conversation }] = await run('conversation.list');
  await run('conversation.close', { id: conversation });
  await page.evaluate(fillStores, size);
  await run('workspace.add', { id: 'plant', name: 'Plant' });
  await run('widget.add', { id: 'screen', kind: 'process', workspace: 'plant', ...screenOf(size.symbols) });
  await run('workspace.add', { id: 'many', name: 'Many' });
  await run('view.show', { workspace: 'many' });
  const [{ id: project }] = await run('project.list');
  const widgetOf = kindsOfWidget(names);
  const steps = Array.from({ length: size.widgets }, (_, i) => {
    const args = { ...widgetOf(['plot', 'gauge', 'value', 'bar'][i % 4]), id: `w${i}`, workspace: 'many' };
    return { command: 'widget.add', args };
  });

  const button = (name, within = page) => within.getByRole('button', { name, exact: true }).first();
  const tile = page.locator('[data-widget="w0"]');
  const shown = '[data-widget="w0"] canvas';
  const figures = await timeActions(page, `interactions-${scale}`, async (time) => {
    const command = (label, name, args, until) => time(label, { command: [name, args], until });
    const click = (label, target, until) => time(`${label}, by click`, { click: target, until });
    const dialog = async (...action) => {
      await click(...action);
      await page.keyboard.press('Escape');
      await page.locator('.modal').waitFor({ state: 'detached' });
    };
    await command('Baseline: source.status', 'source.status', { id: 'dev' });
    await command('Add all the widgets in one change', 'project.change', { steps }, shown);
    await command('Undo that', 'project.undo');
    await command('Redo that', 'project.redo', {}, shown);
    await command('Add a widget', 'widget.add', { ...widgetOf('gauge'), id: 'one', workspace: 'many' });
    await command('Move it to the top', 'widget.update', { id: 'one', box: { x: 0, y: 0, w: 12, h: 3 } });
    await command('Remove it', 'widget.remove', { id: 'one' });
    await click('Undo', button('Undo'), '[data-widget="one"]');
    await click('Redo', button('Redo'), 'body:not(:has([data-widget="one"]))');
    await command('Rename a channel', 'channel.set', { id: 'dev.c0', name: 'Supply' });
    await dialog('Open the gallery', button('Add widget'), '.gallery .menu-item');
    await dialog('Open the palette', button('Command palette'), '.palette .menu-item');
    await dialog('Open the decoder', page.getByRole('button', { name: /^Decoder of/ }), '.modal .fields');
    await dialog('Open help', button('Help'), '.help p');
    await click('Open the inspector', button('Widget settings', tile), '.inspector input');
    await button('Close', page.locator('.inspector')).click();
    await click(
      'Remove a widget',
      button('Remove widget', page.locator('[data-widget="w1"]')),
      'body:not(:has([data-widget="w1"]))',
    );

    await click('Turn to a process screen', button('Plant'), '.process-screen .pipe');
    await click('Open its editor', button('Edit screen'), '.sheet .pipe');
    await command('Move a symbol', 'symbol.move', { widget: 'screen', ids: ['s5'], dx: 20, dy: 20 });
    await command('Label a symbol', 'symbol.set', { widget: 'screen', id: 's6', label: 'Feed' });
    await page.keyboard.press('Escape');
    await click('Turn to the widgets', button('Many'), shown);
    await click('Turn to Analysis', button('Analysis'), '.analysis');
    await click('Turn to Captures', button('Captures'), '[aria-label="Captures"] .cards li');
    await click('Turn to Projects', button('Projects'), '[aria-label="Projects"] .cards li');
    await button('Settings').click();
    for (const name of SECTIONS.toReversed()) {
      const until = name === 'Audit log' ? '.audit-rows li' : `.library[aria-label="${name}"] *`;
      await click(`Settings: ${name}`, button(name, page.locator('.settings-page')), until);
    }
    await click('Turn to the dashboard', button('Dashboard'), shown);

    await command('Open a conversation', 'conversation.open', { id: conversation }, '.transcript table');
    await command('Take a turn in it', 'assistant.send', { text: 'And now?' });
    await run('conversation.close', { id: conversation });
    await command('Start a project', 'project.new');
    await time('Start-up with no project', { isLoad: true, until: '.welcome' });
    await command('Open the project', 'project.open', { id: project }, '.workspaces');
    await time('Start-up with the project', { isLoad: true, until: '.workspaces' });
  });
  await sonde.close();
  await provider.close();
  return figures;
}

export async function benchInteractions(report) {
  reportGrowth(report, 'Interactions', 'Action', [await timeSession(1), await timeSession(10)]);
}
