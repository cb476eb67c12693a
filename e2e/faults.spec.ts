// A full disk and a second tab during a capture are in captures.spec.ts. Kills are in job 5 and soak/faults.spec.ts.
import { serveFolder } from '../tools/staticServer.mjs';
import { armSender } from './shortcuts';
import { expect, openApp, recordWrites, test } from './support/fixtures';
import { addProvider, chat } from './support/model';

const TABLE = { name: 'table.csv', base64: btoa('time,a\n0,1\n1,2\n2,4\n') };
const alert = (app, hasText) => app.getByRole('alert').filter({ hasText });
const engineOf = (app) => app.workers().find((worker) => worker.url().includes('engine.worker'));
const warnsOfClosing = (app) => app.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));

test('on a full disk all that is unsaved stays, says so, and is saved once there is room', async ({
  profile,
  site,
  provider,
}) => {
  const page = await profile.newPage();
  await page.goto(`${site.url}manifest.webmanifest`);
  const session = await profile.newCDPSession(page);
  const setQuota = (quotaSize) => session.send('Storage.overrideQuotaForOrigin', { origin: site.origin, quotaSize });
  // IndexedDB asks how much room there is only when it needs more than it was last told, as the ballast does.
  await setQuota(2e6);
  const app = await openApp(page, site.url);
  provider.replies.push({ text: 'An answer.' });
  await addProvider(app, provider);
  await app.evaluate(async () => {
    const chosen = await (await navigator.storage.getDirectory()).getFileHandle('chosen', { create: true });
    window.showSaveFilePicker = async () => chosen;
  });
  await setQuota(1);
  const refusal = await app.evaluate(async () => {
    const opening = indexedDB.open('sonde');
    await new Promise((resolve) => opening.addEventListener('success', resolve));
    const writing = opening.result.transaction('settings', 'readwrite');
    writing.objectStore('settings').put(new Blob(['A note.\n'.repeat(300_000)]), 'ballast');
    await new Promise((resolve) => writing.addEventListener('abort', resolve));
    opening.result.close();
    return writing.error.name;
  });
  expect(refusal).toBe('QuotaExceededError');
  await expect(app.run('project.export', { into: 'picker' })).rejects.toThrow('The disk is full');

  await app.run('project.rename', { name: 'Late' });
  expect(await app.run('assistant.send', { text: 'A question' })).toMatchObject({ state: 'done' });
  await expect(alert(app, 'your latest work could not be saved')).toHaveCount(1);
  await expect(app.run('project.new')).rejects.toThrow('not saved yet');
  expect(await warnsOfClosing(app)).toBe(true);
  expect(atob((await app.run('project.export', { into: 'result' })).base64)).toContain('Late');

  await setQuota(undefined);
  await expect(alert(app, 'could not be saved')).toHaveCount(0);
  await expect.poll(() => warnsOfClosing(app)).toBe(false);
  await app.reopen();
  expect((await app.run('project.get')).name).toBe('Late');
  await expect(chat(app)).toContainText(/A question.*An answer/s);
  expect(JSON.stringify(await app.run('audit.list'))).toContain('A question');
  expect(await app.run('audit.verify')).toMatchObject({ isIntact: true });
});

test('an unplug ends a send, a control and a paste with a message, and an armed sender waits', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  const payload = (template) => ({ kind: 'text', template });
  await connect('dev', device);
  await app.run('widget.add', { id: 'go', kind: 'button', source: 'dev', payload: payload('go') });
  const sender = { kind: 'timer', name: 'Beat', source: 'dev', everyMs: 50, payload: payload('beat') };
  await app.run('sender.set', { id: 'beat', sender });
  await armSender(app, 'beat');
  const outcomeOf = (...call) => app.run(...call).catch(({ message }) => message);
  const stateOf = async () => (await app.run('sender.status', { id: 'beat' })).state;
  async function unplugDuring(call, start) {
    await expect.poll(written).toContain(start);
    device.unplug();
    const outcome = await call;
    await expect.poll(stateOf).toBe('waiting');
    await expect(app.run('source.send', { id: 'dev', text: 'lost' })).rejects.toThrow('not connected');
    device.plug();
    await expect.poll(stateOf).toBe('running');
    return outcome;
  }

  const paste = { id: 'dev', text: 'first\nlost\n', pace: 'delay', lineDelayMs: 60_000 };
  expect(await unplugDuring(outcomeOf('terminal.paste', paste), 'first')).toContain('closed or unplugged');

  // At this baud rate the send takes minutes, and the control waits behind it.
  await app.run('source.setPort', { id: 'dev', baudRate: 300 });
  await armSender(app, 'beat');
  await app.run('source.send', { id: 'dev', text: 'long'.repeat(1000) });
  expect(await unplugDuring(outcomeOf('control.set', { id: 'go' }), 'long')).toMatch(/not connected|nothing was sent/);
  const before = written().length;
  await expect.poll(() => written().slice(before)).toContain('beat');
  expect(written()).not.toMatch(/lost|go/);
});

test('when the engine dies, commands fail, the project is still saved, and a reload has the capture', async ({
  rig,
}) => {
  const { app, device, connect } = await rig();
  await app.clock.install();
  await app.reopen();
  await connect('dev', device);
  device.write('n:1\nn:2\n');
  await expect(app.getByText('8 bytes saved')).toBeVisible();
  await engineOf(app).evaluate(() => void setTimeout(() => close()));
  await expect.poll(() => engineOf(app)).toBeUndefined();

  const sending = app.run('source.send', { id: 'dev', text: 'hello' }).catch(({ message }) => message);
  await expect(async () => {
    for (let i = 0; i < 21; i++) await app.clock.fastForward(1000);
    await expect(alert(app, 'stopped answering')).toBeVisible({ timeout: 500 });
  }).toPass();
  expect(await sending).toContain('reload the page');
  expect((await app.status('dev')).state).toBe('failed');
  await app.run('project.rename', { name: 'After' });
  await app.reopen();
  await expect.poll(() => app.values('dev.n')).toEqual([1, 2]);
  expect((await app.run('project.get')).name).toBe('After');
});

test('a worker or a part that crashes or cannot be loaded fails only its own job', async ({ sharedBrowser }) => {
  // Playwright cannot reroute a worker that another starts, so the server does.
  let crashing = /(compute|document|import)\.worker/;
  const crash = 'onmessage = () => { throw new Error("Crash"); };';
  const site = await serveFolder({ edit: (name, bytes) => (crashing?.test(name) ? crash : bytes) });
  // Not watched, since these are uncaught errors.
  const profile = await sharedBrowser.newContext({ serviceWorkers: 'block' });
  const app = await openApp(await profile.newPage(), site.url);
  await profile.route(/(CapturesPage|help)-.*\.js/, (route) => route.abort());

  await expect(app.run('file.open', TABLE)).rejects.toThrow(/It is open, but no copy could be kept.*Try again/);
  const statistics = () => app.run('analysis.run', { operation: 'statistics', inputs: ['table.a'] });
  await expect(statistics()).rejects.toThrow('failed. Try again');
  await expect(app.run('attachment.add', TABLE)).rejects.toThrow('failed. Try again');
  await expect(app.run('help.search', { query: 'baud' })).rejects.toThrow('Check the network, then reload');
  await app.button('Captures').click();
  await expect(app.getByRole('alert')).toContainText('Check the network, then reload');
  crashing = undefined;
  await profile.unrouteAll();
  await statistics();
  expect(await app.values('table.a')).toEqual([1, 2, 4]);

  await profile.route(/engine\.worker/, (route) => route.abort());
  await app.reopen();
  await expect(alert(app, 'could not start')).toBeVisible();
  expect(Object.keys((await app.run('project.get')).sources)).toEqual(['table']);
  await profile.close();
  await site.close();
});

test('a second tab cannot take a port, its withdrawn consent holds at once, and its upgrade waits for a capture', async ({
  rig,
  site,
  provider,
}) => {
  const { app, device, connect, context } = await rig();
  provider.replies.push({ text: 'Hello.' });
  const { id } = await addProvider(app, provider);
  await connect('dev', device);
  const other = await openApp(await context.newPage(), site.url);
  await expect(other.run('source.connect', { id: 'dev' })).rejects.toThrow(/busy/i);

  await other.run('provider.consent', { id, given: false });
  expect(await app.run('assistant.send', { text: 'Hello' })).toMatchObject({ card: { kind: 'provider' } });
  expect(provider.requests).toEqual([]);

  // What a newer version does as it starts.
  await other.goto(`${site.url}manifest.webmanifest`);
  const upgrade = await other.evaluateHandle(() => {
    const request = indexedDB.open('sonde', 1000);
    return { opened: new Promise((resolve) => request.addEventListener('success', () => resolve(request.result))) };
  });
  await expect(alert(app, 'A newer Sonde is waiting')).toBeVisible();
  device.write('n:1\nn:2\n');
  await expect(app.getByText('8 bytes saved')).toBeVisible();
  await app.run('source.disconnect', { id: 'dev' });
  await expect(alert(app, 'Reload this tab')).toBeVisible();
  await expect(app.run('project.rename', { name: 'Unsaved' })).rejects.toThrow('Reload this tab');
  const captures = await upgrade.evaluate(async ({ opened }) => {
    const request = (await opened).transaction('captures').objectStore('captures').getAll();
    return new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  });
  expect(captures).toMatchObject([{ bytes: 8, isOpen: false }]);
});

test('a model that stalls or is cut off is tried again, and what it said is kept', async ({ app, provider }) => {
  await app.clock.install();
  await addProvider(app, provider);
  provider.replies.push({ chunks: [], end: 'hang' }, { text: 'Half of', end: 'hang' }, { text: 'Half of', end: 'cut' });
  let outcome;
  void app.run('assistant.send', { text: 'Tell me' }).then((result) => (outcome = result));
  await expect.poll(() => provider.requests.length).toBe(1);
  await app.clock.fastForward('05:00');
  const conversation = chat(app);
  await expect(conversation).toContainText('Half of');
  await app.clock.fastForward('05:00');
  await expect.poll(() => app.clock.fastForward(5000).then(() => outcome?.state), { intervals: [100] }).toBe('failed');
  await expect(conversation).toContainText(/Half of.*stopped before its end/s);
  provider.replies[0] = { text: 'All of it.' };
  await app.button('Retry').click();
  await expect(conversation).toContainText('All of it.');
  expect(provider.refusals).toEqual([]);
});
