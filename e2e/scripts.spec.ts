import { startBareBrowser } from '../tools/bareBrowser.mjs';
import { launchWithSerialPorts } from '../tools/serial-rig/rig.mjs';
import { listen } from '../tools/staticServer.mjs';
import { expect, hasRig, lines, openApp, test, upTo } from './support/fixtures';

const script = (code) => ({ kind: 'script', code });

test(
  'a script is written in the editor, with errors by line, its console and a dry run, and works offline',
  { tag: '@installed' },
  async ({ rig, site }) => {
    const { app, device, connect } = await rig();
    await app.waitForFunction(() => navigator.serviceWorker.controller);
    await site.close();
    await app.reopen();
    await connect('dev', device);
    device.write(lines(5, (i) => `#${(250 + i).toString(16)}#`));
    await app.button('Decoder of dev').click();
    await app.getByLabel('Decoder', { exact: true }).selectOption('script');
    const dryRun = app.getByRole('region', { name: 'Dry run' });
    const editor = app.getByRole('textbox', { name: 'Script' });
    await editor.fill('function parse(line) {\n  return {{\n}');
    await expect(dryRun).toContainText(/Line 2: SyntaxError/);
    await editor.fill(
      'function parse(line) {\n  console.log("saw", line);\n  return { level: parseInt(line.slise(1), 16) };\n}',
    );
    await expect(dryRun).toContainText(/Line 3: TypeError: line.slise is not a function.*saw #fa#/s);
    await editor.fill('function parse(line) {\n  return { "level (mV)": parseInt(line.slice(1), 16) };\n}');
    await expect(dryRun).toContainText(/5 decoded.*level\s*254 mV/s);
    await app.keyboard.press('Escape');
    await app.button('Save').click();
    device.write('#ff#\n');
    await expect.poll(() => app.values('dev.level')).toEqual([250, 251, 252, 253, 254, 255]);
  },
);

test('a script that loops is stopped alone, the capture goes on, and the fix decodes all of it', async ({ rig }) => {
  const { app, devices, connect } = await rig([{}, {}]);
  for (const [i, id] of ['bad', 'good'].entries()) await connect(id, devices[i]);
  await app.run('source.update', { id: 'good', decoder: script('const parse = (line) => ({ n: line })') });
  await app.run('source.update', {
    id: 'bad',
    decoder: script('function parse(line) { while (line === "3"); return { n: line } }'),
  });
  for (const device of devices) device.write(lines(5, String));
  await expect(app.getByRole('status').filter({ hasText: 'The script has stopped' })).toContainText(
    'did not answer for 3 s',
  );
  for (const device of devices) device.write(lines(5, (i) => i + 5));
  await expect.poll(() => app.values('good.n')).toEqual(upTo(10));
  await expect.poll(async () => (await app.status('bad')).bytes).toBe(20);
  await app.run('source.update', { id: 'bad', decoder: script('const parse = (line) => ({ n: line })') });
  expect(await app.values('bad.n')).toEqual(upTo(10));
});

// Playwright takes the crash of a frame for that of the page.
test('a script that eats all memory is blamed, and an innocent one restarts and catches up', async ({ site }) => {
  test.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
  const options = {
    origin: site.origin,
    count: 2,
    start: startBareBrowser,
    args: ['--js-flags=--max-old-space-size=256'],
  };
  const { context: browser, devices, close } = await launchWithSerialPorts(options);
  try {
    const evaluate = await browser.openTab(site.url);
    await expect.poll(() => evaluate('Boolean(window.sonde)')).toBe(true);
    const run = (name, args) => evaluate(`sonde.run(${JSON.stringify(name)}, ${JSON.stringify(args)})`);
    const codes = {
      hog: 'const all = []; function parse(line) { while (line === "1") all.push(new Array(1e6).fill(0.5)); return [line] }',
      sums: 'let sum = 0; const parse = (line) => ({ sum: (sum += Number(line)) })',
    };
    for (const [i, [id, code]] of Object.entries(codes).entries()) {
      await run('source.add', {
        id,
        link: { kind: 'serial', usbVendorId: 0x1209, usbProductId: i + 1 },
        decoder: script(code),
      });
      await run('source.connect', { id });
    }
    let sent = 0;
    const noticeOfHog = async () => {
      for (const device of devices) device.write('1\n');
      sent++;
      return (await run('source.status', { id: 'hog' })).notices[0]?.message ?? '';
    };
    await expect.poll(noticeOfHog, { timeout: 30_000, intervals: [200] }).toContain('ran out of memory');
    await expect
      .poll(async () => (await run('channel.read', { id: 'sums.sum' }))?.v)
      .toEqual(upTo(sent).map((i) => i + 1));
    expect((await run('source.status', { id: 'sums' })).notices).toEqual([]);
    expect((await run('source.status', { id: 'hog' })).bytes).toBe(2 * sent);
  } finally {
    await close();
  }
});

test('a script reaches no storage, key, device or network', async ({ site }) => {
  test.skip(!hasRig, 'The serial rig needs Linux and a C compiler.');
  const requests = [];
  const server = await listen((request, response) => {
    requests.push(request.url);
    response.setHeader('access-control-allow-origin', '*').end('1');
  });
  const { context, close } = await launchWithSerialPorts({ origin: site.origin });
  try {
    const app = await openApp(context.pages()[0], site.url);
    await app.run('provider.add', { protocol: 'chat', baseUrl: `${server.origin}/v1`, model: 'm', apiKey: 'a-key' });
    // Each way ends as 0 if it was refused, and 1 if it got through. `control` shows that 1 can come.
    const ways = {
      control: 'Promise.resolve(true)',
      origin: `self.origin !== 'null'`,
      page: `typeof window + typeof parent + typeof document !== 'undefined'.repeat(3)`,
      database: `indexedDB.open('sonde')`,
      files: 'navigator.storage.getDirectory()',
      caches: 'caches.keys()',
      locks: 'navigator.locks.query()',
      serial: 'navigator.serial.getPorts().then((ports) => ports.length > 0)',
      usb: 'navigator.usb.getDevices().then((all) => all.length > 0)',
      fetch: `fetch(U + '/fetch', { mode: 'no-cors' })`,
      ownSite: `fetch('${site.url}', { mode: 'no-cors' })`,
      xhr: `((x) => (x.open('GET', U + '/xhr', false), x.send(), true))(new XMLHttpRequest())`,
      importScripts: `(importScripts(U + '/script'), true)`,
      import: `import(U + '/module')`,
      font: `new FontFace('f', 'url(' + U + '/font)').load()`,
      socket: `opens(new WebSocket(U.replace('http', 'ws') + '/socket'))`,
      events: `opens(new EventSource(U + '/events'))`,
      worker: `opens(new Worker(URL.createObjectURL(new Blob(['fetch("' + U + '/nested").then(() => postMessage(1), () => { reportError(0) })']))))`,
    };
    const code = `const U = '${server.origin}', results = {};
      const opens = (thing) => new Promise((yes, no) => Object.assign(thing, { onopen: yes, onmessage: yes, onerror: (event) => no(event.preventDefault()) }));
      ${Object.entries(ways)
        .map(
          ([name, way]) =>
            `(async () => ${way})().then((got) => (results.${name} = got ? 1 : 0), () => (results.${name} = 0));`,
        )
        .join('\n')}
      const parse = () => results;`;
    await app.run('source.add', { id: 'dev', link: { kind: 'demo', device: 'greenhouse' }, decoder: script(code) });
    await app.run('source.connect', { id: 'dev' });
    const outcome = async () =>
      Object.fromEntries(
        await Promise.all(Object.keys(ways).map(async (name) => [name, (await app.values(`dev.${name}`)).at(-1)])),
      );
    await expect
      .poll(outcome)
      .toEqual(Object.fromEntries(Object.keys(ways).map((name) => [name, Number(name === 'control')])));
    expect(requests).toEqual([]);
  } finally {
    await close();
    await server.close();
  }
});
