import { serveFolder } from '../tools/staticServer.mjs';
import { expect, openApp, startDemo, test } from './support/fixtures';

const isControlled = (app) => app.waitForFunction(() => navigator.serviceWorker.controller);

test(
  'after one load everything works with the server gone, and nothing else is ever contacted',
  { tag: '@installed' },
  async ({ profile, site }) => {
    const origins = new Set();
    profile.on('request', (request) => origins.add(new URL(request.url()).origin));
    const app = await openApp(await profile.newPage(), site.url);
    await isControlled(app);
    await site.close();
    await app.reopen();

    await startDemo(app);
    await expect(app.getByRole('tabpanel', { name: 'Terminal' })).toContainText('Air temp');
    await app.run('assistant.send', { text: 'gauge' });
    await app.button('Approve').click();
    await expect(app.getByRole('meter')).toBeVisible();
    await app.button('Help').click();
    await expect(app.getByRole('dialog')).toContainText('baud');
    expect([...origins]).toEqual([site.origin]);
  },
);

test('Chromium finds it installable', { tag: '@installed' }, async ({ rig }) => {
  const { app, context } = await rig([]);
  await isControlled(app);
  const session = await context.newCDPSession(app);
  expect(await session.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] });
});

test('the CSP stops inline script and outside images', async ({ sharedBrowser, site }) => {
  const app = await openApp(await sharedBrowser.newPage(), site.url);
  const blocked = await app.evaluate(async () => {
    const directives = [];
    const { promise, resolve } = Promise.withResolvers();
    addEventListener(
      'securitypolicyviolation',
      ({ effectiveDirective }) => directives.push(effectiveDirective) === 2 && resolve(),
    );
    document.body.append(Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }));
    document.body.append(Object.assign(new Image(), { src: location.href.replace('127.0.0.1', 'localhost') }));
    await promise;
    return [directives.toSorted((a, b) => a.localeCompare(b)), window.ran];
  });
  expect(blocked).toEqual([['img-src', 'script-src-elem'], undefined]);
  await app.close();
});

test('an update is offered, and never reloads a tab that is connected', { tag: '@installed' }, async ({ profile }) => {
  let version = 1;
  // Storing the whole offline copy is another test's business, and takes most of the time.
  const slim = (code) => `${String(code).replaceAll(/\{url:"assets\/[^}]*\},?/g, '')}\n// ${version}`;
  const site = await serveFolder({ edit: (name, bytes) => (name === 'sw.js' ? slim(bytes) : bytes) });
  const app = await openApp(await profile.newPage(), site.url);
  await isControlled(app);
  const other = await openApp(await profile.newPage(), site.url);
  await app.run('source.demo', { device: 'greenhouse' });
  const mark = (page) => page.evaluate(() => (window.isOldPage = true));
  const isOld = (page) => page.evaluate(() => window.isOldPage).catch(() => true);
  await Promise.all([mark(app), mark(other)]);

  version = 2;
  await app.evaluate(async () => (await navigator.serviceWorker.getRegistration()).update());
  await expect(app.getByText('A new version of Sonde is ready')).toBeVisible();
  await expect(app.button('Update')).toBeDisabled();
  await other.button('Update').click();
  await expect(other.getByRole('alert')).toContainText('A device is connected');

  await app.button('Disconnect').click();
  await expect(app.button('Update')).toBeEnabled();
  await other.button('Update').click();
  await expect.poll(() => isOld(other)).toBeUndefined();
  expect(await isOld(app)).toBe(true);
  await app.button('Update').click();
  await expect.poll(() => isOld(app)).toBeUndefined();
  await site.close();
});

test('a browser without Web Serial or WebUSB is told so, and the demos work', async ({ profile, site }) => {
  await profile.addInitScript(() => delete Navigator.prototype.serial && delete Navigator.prototype.usb);
  const app = await openApp(await profile.newPage(), site.url);
  await expect(app.getByText('This browser has no Web Serial')).toBeVisible();
  await expect(app.button('Connect a device')).toBeDisabled();
  await startDemo(app, 'Motion sensor');
  await expect(app.tile('Time plot: accel.x, accel.y, accel.z')).toBeVisible();
});
