import { EXAMPLE_LOG, examplesIn } from '../src/core/macros/testing/examples';
import { listen } from '../tools/staticServer.mjs';
import { openBytes } from './shortcuts';
import { expectAccessible } from './support/accessiblePart';
import { expect, openApp, test } from './support/fixtures';
import { addProvider, chat, lastSent, say } from './support/model';

const python = (app, code) => app.run('macro.run', { language: 'python', code });

async function openPanel(app) {
  await app.button('Analysis').click();
  await app.getByRole('tab', { name: 'Macros' }).click();
}

async function type(app, code) {
  await app.getByLabel('Macro code').click();
  await app.keyboard.press('Control+a');
  await app.keyboard.insertText(code);
}

test(
  'Python is fetched on first use, then runs the examples of the manual offline',
  { tag: '@installed' },
  async ({ app, site }) => {
    test.slow();
    const isPython = (name) => /\.(wasm|zip|mjs)$/.test(name);
    await app.waitForFunction(() => navigator.serviceWorker.controller);
    expect(site.served.filter(isPython)).toEqual([]);
    const failing = 'try: await sonde.read("no.such")\nexcept sonde.Error as error: print(error)\nimport numpy';
    await expect(python(app, failing)).rejects.toThrow(/Line 3: .*numpy, scipy.* are not[^]*no channel "no.such"/);
    expect(site.served.filter(isPython)).toHaveLength(4);

    await site.close();
    await app.reopen();
    await openBytes(app, 'uno.log', EXAMPLE_LOG);
    const examples = examplesIn('python');
    expect(examples).toHaveLength(examplesIn('js').length);
    for (const { code, printed } of examples) expect(await python(app, code)).toMatchObject({ printed, results: [{}] });
  },
);

test('a macro is written, fixed at its line, saved, stopped from a dialog, and locked', async ({ app }) => {
  await openBytes(app, 'uno.log', EXAMPLE_LOG);
  await openPanel(app);
  await app.button('New macro').click();
  await app.getByRole('menuitem', { name: 'JavaScript' }).click();
  await app.button('Run').click();
  // The root of the mean of 20², 22², 27² and 24².
  await expect(app.tile('Table')).toContainText('23.393');
  await expectAccessible(app, '.macro-panel');

  await type(app, 'print(1);\nconst = 2;');
  await app.keyboard.press('Control+Enter');
  await expect(app.tile('Console').getByRole('alert')).toContainText('Line 2: SyntaxError');
  await type(app, 'print("begun"); for (;;);');
  await app.button('Save').click();
  await app.button('Saved').waitFor();
  await app.button('Run').click();
  await expect(app.tile('Console')).toContainText('begun');
  await app.button('Help').click();
  await app.button('Emergency stop').click();
  await expect(app.locator('iframe')).toHaveCount(0);

  await app.reopen();
  await openPanel(app);
  await expect(app.button('Run')).toBeDisabled();
  await app.button('Unlock macros').click();
  await app.button('Run').click();
  await expect(app.tile('Console')).toContainText('begun');
  await app.keyboard.press('Control+Shift+Period');
  await expect(app.button('Unlock macros')).toBeVisible();
});

test("the assistant's macro is granted, confirmed, saved, and read before it runs again", async ({ app, provider }) => {
  await openBytes(app, 'uno.log', EXAMPLE_LOG);
  await addProvider(app, provider);
  const [{ code }] = examplesIn('js');
  const call = { calls: [['run', { command: 'macro.run', args: { name: 'Steps', language: 'javascript', code } }]] };
  provider.replies.push(call, { text: 'They are off.' }, call, { text: 'It rose by 5.' });
  await app.keyboard.press('Control+i');
  await say(app, 'largest rise?');
  await app.button('Grant and retry: turn on macros').click();
  await app.button('Allow').click();
  await expect(app.tile('Do this?').locator('.hljs-keyword').first()).toHaveText('const');
  await app.button('Approve').click();
  await expect(chat(app).getByRole('application', { name: 'Plot of Step' })).toBeVisible();
  await expect.poll(() => lastSent(provider)).toContain('Largest rise: 5');
  await app.button('Save to macros').click();

  await openPanel(app);
  await app.button('Run').click();
  const review = app.getByRole('dialog', { name: 'Run "Steps"?' });
  await expect(review).toContainText("sonde.read('uno.temp')");
  await review.getByRole('button', { name: 'Run' }).click();
  await expect(app.tile('Console')).toContainText('Steps: done');
});

// In a browser that is not watched, since each attempt is a breach of the CSP.
test('a macro in either language reaches no storage, key, device or network', async ({ sharedBrowser, site }) => {
  test.slow();
  const requests = [];
  const server = await listen((request, response) => {
    requests.push(request.url);
    response.setHeader('access-control-allow-origin', '*').end('1');
  });
  const page = await sharedBrowser.newPage();
  try {
    const app = await openApp(page, site.url);
    await addProvider(app, { baseUrl: `${server.origin}/v1` }, { apiKey: 'a-key' });
    const url = JSON.stringify(server.origin);
    // Each is an expression of both languages. `control` shows that a way can get through.
    const ways = {
      control: `js.performance.now()`,
      page: `js.parent.document`,
      database: `js.indexedDB.open("sonde")`,
      files: `await js.navigator.storage.getDirectory()`,
      caches: `await js.caches.keys()`,
      serial: `await js.navigator.serial.getPorts()`,
      usb: `await js.navigator.usb.getDevices()`,
      fetch: `await js.fetch(${url})`,
      ownSite: `await js.fetch("${site.url}?macro")`,
      script: `js.importScripts(${url})`,
      font: `await js.Reflect.construct(js.FontFace, js.Array.of("f", "url(${server.origin})")).load()`,
      evaluate: `js.eval("1")`,
    };
    const attempts = (more, attempt) =>
      Object.entries({ ...ways, ...more })
        .map(attempt)
        .join('\n');
    const codes = {
      javascript: `const js = self;\n${attempts(
        {
          wasm: 'await WebAssembly.compile(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))',
          module: `await import(${url})`,
        },
        ([name, way]) => `try { ${way}; print('${name}') } catch {}`,
      )}\nprint(js.origin)`,
      python: `import js, pyodide.http, urllib.request\n${attempts(
        { pyfetch: `await pyodide.http.pyfetch(${url})`, urllib: `urllib.request.urlopen(${url}, timeout=1)` },
        ([name, way]) => `try: ${way}; print('${name}')\nexcept Exception: pass`,
      )}\nprint(js.origin)`,
    };
    for (const [language, code] of Object.entries(codes))
      expect((await app.run('macro.run', { language, code })).printed).toBe('control\nnull\n');
    expect(requests).toEqual([]);
  } finally {
    await page.close();
    await server.close();
  }
});
