import { readFileSync } from 'node:fs';
import { openBytes } from './shortcuts';
import { expectAccessibleAsShown } from './support/accessiblePart';
import { chooseFile } from './support/analysis';
import { expect, lines, test } from './support/fixtures';
import { addProvider } from './support/model';

const DATASHEET = 'src/core/attachments/testing/datasheet.pdf';
const chips = (app) => app.getByRole('list', { name: 'Attachments' });

async function openChat(app, provider) {
  await addProvider(app, provider);
  await app.button('Assistant').click();
}

/** Its size, and how many of its pixels have one of the theme's colours. */
const inspect = (app, { picture }, colorName = 'blue') =>
  app.evaluate(
    async ([base64, name]) => {
      const probe = document.body.appendChild(document.createElement('i'));
      probe.style.color = `var(--${name})`;
      const wanted = getComputedStyle(probe).color.match(/\d+/g).map(Number);
      probe.remove();
      const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
      const { width, height } = bitmap;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, width, height);
      let pixels = 0;
      for (let i = 0; i < data.length; i += 4)
        if (wanted.every((level, c) => Math.abs(level - data[i + c]) < 24)) pixels++;
      return { width, height, pixels };
    },
    [picture.base64, colorName],
  );

test(
  'files are attached offline, by the paperclip or a drop, and outlast a closed panel',
  { tag: '@installed' },
  async ({ app, provider }) => {
    await openChat(app, provider);
    await app.evaluate(() => navigator.serviceWorker.ready);
    await app.waitForFunction(() => navigator.serviceWorker.controller);
    await app.context().setOffline(true);
    await app.button('Attach').click();
    await chooseFile(app, () => app.getByRole('menuitem', { name: 'Attach files…' }).click(), [
      DATASHEET,
      DATASHEET.replace('datasheet', 'locked'),
    ]);
    await expect(chips(app).getByRole('alert')).toContainText('locked with a password');
    expect((await app.run('attachment.search', { query: 'int16' })).matches[0]).toMatch(
      /^page 2 .*Temperature +int16 +°C +0.01/,
    );

    const dataTransfer = await app.evaluateHandle(() => {
      const transfer = new DataTransfer();
      transfer.items.add(new File(['t,v\n1,2\n'], 'run.csv'));
      return transfer;
    });
    await app.getByRole('textbox', { name: 'Message' }).dispatchEvent('drop', { dataTransfer });
    await expect(chips(app)).toContainText('8 bytes');
    expect((await app.run('project.get')).sources).toEqual({});
    await expectAccessibleAsShown(app, 'html');

    await app.button('Assistant').click();
    await app.button('Assistant').click();
    await app.button('Remove datasheet.pdf').click();
    await expect(chips(app).getByRole('listitem')).toHaveText([/run.csv/]);
    await expect(app.run('attachment.read', { id: 'datasheet.pdf' })).rejects.toThrow('no attachment');
  },
);

test('in a popped-out chat, a file and a picture reach the model, which can then search the file', async ({
  app,
  provider,
}) => {
  await openChat(app, provider);
  await app.button('Assistant menu').click();
  const [chat] = await Promise.all([app.waitForEvent('popup'), app.getByRole('menuitem', { name: 'Pop out' }).click()]);
  await chat.getByRole('button', { name: 'Attach', exact: true }).click();
  await chooseFile(chat, () => chat.getByRole('menuitem', { name: 'Attach files…' }).click(), [
    DATASHEET,
    'public/icon-192.png',
  ]);
  await expect(chips(chat).getByRole('listitem')).toHaveText([/kB/, /\d/]);
  await expect(chips(chat)).not.toContainText('Reading');
  provider.replies.push(
    { calls: [['run', { command: 'attachment.search', args: { query: 'int16' } }]] },
    { text: 'Found it.' },
  );
  await chat.getByRole('textbox', { name: 'Message' }).fill('Decode this');
  await chat.keyboard.press('Enter');
  await expect(chat.getByText('Found it.')).toBeVisible();
  const { messages } = provider.requests.at(-1).body;
  expect(JSON.stringify(messages[1])).toMatch(/TH-1 temperature sensor/);
  expect(JSON.stringify(messages[1])).toContain('data:image/png;base64,');
  expect(messages.at(-1).content).toMatch(/page 2 line \d+: 1-2 +Temperature/);
  await expect(chips(chat)).toHaveCount(0);

  // A folder that is chosen there outlasts the window.
  await chat.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('firmware', { create: true });
    await folder.getFileHandle('main.c', { create: true });
    window.showDirectoryPicker = async () => folder;
  });
  await chat.getByRole('button', { name: 'Attach', exact: true }).click();
  await chat.getByRole('menuitem', { name: 'Open a folder…' }).click();
  await expect(chips(chat)).toContainText('firmware');
  await chat.close();
  expect((await app.run('folder.list')).entries).toEqual(['main.c']);
});

test('a large picture is scaled down, and a damaged one is refused', async ({ app }) => {
  const base64 = await app.evaluate(async () => {
    const canvas = new OffscreenCanvas(4000, 1000);
    Object.assign(canvas.getContext('2d'), { fillStyle: '#0072b2' }).fillRect(0, 0, 2000, 1000);
    return (await (await canvas.convertToBlob({ type: 'image/webp' })).bytes()).toBase64();
  });
  const { id, kind } = await app.run('attachment.add', { name: 'scope.webp', base64 });
  const { width, height, pixels } = await inspect(app, await app.run('attachment.read', { id }));
  expect([kind, width, height]).toEqual(['image', 1568, 392]);
  expect(pixels / (width * height)).toBeCloseTo(0.5, 1);
  const cut = readFileSync('public/icon-192.png').subarray(0, 20).toString('base64');
  await expect(app.run('attachment.add', { name: 'cut.png', base64: cut })).rejects.toThrow('damaged');
});

test('a write to the folder shows its diff, and waits for approval', async ({ app, provider }) => {
  await app.evaluate(async () => {
    const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle('firmware', { create: true });
    const file = await folder.getFileHandle('main.ino', { create: true });
    const stream = await file.createWritable();
    await stream.write('void setup() {\r\n  Serial.begin(9600);\r\n}\r\n');
    await stream.close();
    Object.assign(window, {
      showDirectoryPicker: async () => folder,
      sketch: async () => (await file.getFile()).text(),
    });
  });
  await openChat(app, provider);
  await app.button('Attach').click();
  await app.getByRole('menuitem', { name: 'Open a folder…' }).click();
  await expect(chips(app)).toContainText('firmware');

  const args = { path: 'main.ino', old: '9600);', new: '115200);\n  delay(10);' };
  provider.replies.push({ calls: [['run', { command: 'folder.edit', args }]] }, { text: 'Changed.' });
  await app.run('assistant.send', { text: 'Make it faster' });
  await expect(app.getByRole('deletion')).toHaveText(['Serial.begin(9600);']);
  await expect(app.getByRole('insertion')).toHaveText(['Serial.begin(115200);', 'delay(10);']);
  await expectAccessibleAsShown(app, 'html');
  expect(await app.evaluate(() => window.sketch())).toContain('9600');
  await app.button('Approve').click();
  await expect(app.getByText('Changed.')).toBeVisible();
  expect(await app.evaluate(() => window.sketch())).toBe(
    'void setup() {\r\n  Serial.begin(115200);\r\n  delay(10);\r\n}\r\n',
  );

  await app.button('Close firmware').click();
  await expect(app.run('folder.list')).rejects.toThrow('No folder is open');
});

test('a picture has the plots, and nothing of the chat, the terminal or a secret', async ({ app, provider }) => {
  const csv = `t,v\n${lines(200, (i) => `${i},${Math.sin(i / 9)}`)}`;
  await openBytes(app, 'wave.csv', csv);
  await openChat(app, provider);
  const [id] = Object.keys(await app.run('widget.list'));
  await app.run('view.show', { page: 'captures' });
  for (const at of ['widget', 'dashboard'])
    expect(
      (await inspect(app, await app.run('screen.look', { at, ...(at === 'widget' && { id }) }))).pixels,
    ).toBeGreaterThan(200);

  // Whatever is painted in this colour and then shows in the picture has leaked.
  const paint = (locator) =>
    locator.evaluate((element) => element.style.setProperty('background', 'var(--pink)', 'important'));
  const pink = async () => (await inspect(app, await app.run('screen.look', { at: 'screen' }), 'pink')).pixels;
  await paint(app.getByRole('textbox', { name: 'Message' }));
  await paint(app.getByRole('tabpanel').locator('> *').first());
  await app.run('source.update', { id: 'wave', name: `password=${'W'.repeat(14)}` });
  const name = app.getByRole('heading', { name: /^password/ });
  await name.evaluate((element) => (element.style.color = 'var(--pink)'));
  const withSecret = await pink();
  await app.run('source.update', { id: 'wave', name: `password=${'M'.repeat(5)}iiiiiiiiiiiii` });
  expect(await pink()).toBe(withSecret);
  expect(withSecret).toBeGreaterThan(0);
  expect(withSecret).toBeLessThan(1500);
});
