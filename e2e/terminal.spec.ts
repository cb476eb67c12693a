import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { onPath } from '../tools/browser.mjs';
import { caseNamed } from '../tools/cases.mjs';
import { expectAccessibleAsShown } from './support/accessiblePart';
import { downloaded, expect, lines, recordWrites, test } from './support/fixtures';
import { choose } from './support/hands';

const screenOf = (app) => app.locator('.xterm-rows');
const keysOf = (app) => app.getByLabel('Terminal input');

const fromMenu = (app, item) => choose(app, 'More for the terminal', item);

const paste = (field, text) =>
  field.evaluate((element, pasted) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', pasted);
    element.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  }, text);

test('keys go at once, only live queries are answered, and a password is not kept', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  device.write('old\x1b[6n\r\n');
  await expect(screenOf(app)).toContainText('old');
  await app.getByLabel('Typing mode').selectOption('Interactive');
  await app.button('Fill the window').click();
  await keysOf(app).focus();
  for (const key of ['a', 'Tab', 'ArrowUp', 'Backspace', 'Control+c', 'Control+z', 'Enter'])
    await app.keyboard.press(key);
  await app.keyboard.type('é温');
  let expected = `a\t\x1b[A\x7f\x03\x1a\r${Buffer.from('é温').toString('latin1')}`;
  await expect.poll(written).toBe(expected);
  await app.keyboard.press('Shift+Tab');
  await expect(keysOf(app)).not.toBeFocused();

  // A query counts as live only if the page is keeping up, which a busy machine may not be.
  await expect(async () => {
    device.write('\x1b[?1004h\x1b]11;?\x07\x1b[3;7H\x1b[6n');
    await expect.poll(written, { timeout: 2000 }).toBe(`${expected}\x1b[3;7R`);
  }).toPass();
  expected = written();

  // These settings make it read the whole history again.
  await fromMenu(app, 'Terminal settings…');
  await app.getByLabel('Local echo').check();
  await app.getByLabel('Timestamps').check();
  await app.getByLabel('Backspace sends').selectOption('BS (08)');
  await app.getByLabel('Enter sends').selectOption('CR LF');
  await app.button('Done').click();
  device.write('\r\nPassword: ');
  await expect(screenOf(app)).toContainText(/\d\d:\d\d:\d\d\.\d{3} Password:/);
  await keysOf(app).pressSequentially('zqx');
  await app.keyboard.press('Backspace');
  await app.keyboard.press('Enter');
  device.write('\r\n$ ');
  await expect(screenOf(app)).toContainText('$');
  await app.keyboard.type('ls');
  await expect.poll(written).toBe(`${expected}zqx\b\r\nls`);
  await expect(screenOf(app)).toContainText('$ ls');
  const text = readFileSync(await downloaded(app, () => fromMenu(app, 'Save the text')), 'utf8');
  const log = readFileSync(await downloaded(app, () => fromMenu(app, 'Save the whole log')), 'utf8');
  expect(text).toMatch(/Password: *\n.*\$ ls/);
  expect(text + log).not.toContain('q');

  await fromMenu(app, 'Clear');
  await expect(screenOf(app)).not.toContainText('Password');
  await app.run('source.disconnect', { id: 'dev' });
  await app.reopen();
  await expect(app.getByLabel('Typing mode')).toHaveValue('interactive');
});

test('bytes, snippets and a paced paste reach the device exactly', async ({ rig }) => {
  const { app, device, connect } = await rig();
  const written = recordWrites(device);
  await connect('dev', device);
  const line = app.getByLabel('Line to send');
  await app.getByLabel('Line ending').selectOption('CR');
  await app.getByLabel('Send as').selectOption('escapes');
  await line.fill(String.raw`AT\xff`);
  await expect(app.getByLabel('Bytes to send')).toHaveText('4 bytes: 41 54 ff 0d');
  await line.press('Enter');
  await expect.poll(written).toBe('AT\xff\r');
  await expect(async () => {
    await line.press('ArrowUp');
    expect(await line.inputValue()).toBe(String.raw`AT\xff`);
  }).toPass();

  await app.button('Snippets').click();
  await app.getByRole('menuitem', { name: 'Add a snippet…' }).click();
  await app.getByLabel('New snippet').fill(String.raw`+++\x00`);
  await app.button('Save').click();
  await app.button('Snippets').click();
  await app.getByRole('menuitem', { name: String.raw`+++\x00` }).click();
  const before = 'AT\xff\r+++\0\r';
  await expect.poll(written).toBe(before);

  const { input_text: text } = caseNamed('paste-waits-for-prompt');
  device.write('> ');
  await expect(screenOf(app)).toContainText('>');
  await paste(line, `${text}never\r`);
  await expect(app.getByRole('dialog')).toContainText('Send 4 lines');
  await expectAccessibleAsShown(app, 'html');
  expect(written()).toBe(before);
  await app.button('Send 4 lines').click();
  await expect.poll(written).toBe(`${before}set a 1\r`);
  device.write('set a 1\r\n> ');
  await expect(app.getByRole('progressbar', { name: 'Pasting 4 lines' })).toHaveAttribute('value', '0.5');
  expect(written()).toBe(`${before}set a 1\rload image\r`);
  device.write('load image\r\n> ');
  await expect.poll(written).toBe(before + text);
  await app.button('Cancel').click();
  await expect(app.getByRole('alert')).toContainText('stopped after 3 of 4 lines');
  await fromMenu(app, 'Paste lines…');
  await expect(app.getByLabel('Lines to paste')).toHaveValue('never\n');
});

test('a file goes to rb and comes back from sb', async ({ rig }) => {
  test.skip(!onPath('sb'), 'lrzsz is not installed.');
  const { app, device, connect } = await rig();
  await connect('dev', device);
  const cwd = test.info().outputPath('device');
  mkdirSync(cwd, { recursive: true });
  const firmware = createHash('shake256', { outputLength: 20_001 }).update('seed').digest();
  writeFileSync(test.info().outputPath('fw.bin'), firmware);
  const start = (program, ...args) =>
    once(device.run(program, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] }), 'close');

  const receiver = start('rb');
  await fromMenu(app, 'Send a file…');
  await app.getByLabel('File', { exact: true }).setInputFiles(test.info().outputPath('fw.bin'));
  await app.button('Start sending').click();
  expect(await receiver).toEqual([0, null]);
  expect(readFileSync(path.join(cwd, 'fw.bin')).equals(firmware)).toBe(true);
  await expect(screenOf(app)).toContainText('The transfer ended');

  const sender = start('sb', '-k', 'fw.bin');
  await fromMenu(app, 'Receive a file…');
  const back = await downloaded(app, () => app.button('Start receiving').click());
  expect(await sender).toEqual([0, null]);
  expect(readFileSync(back).equals(firmware)).toBe(true);
});

test('search finds what the terminal skipped, and a filter follows the device', async ({ rig }) => {
  const { app, device, connect } = await rig();
  await connect('dev', device);
  await app.getByRole('tab', { name: 'Frames' }).click();
  const flood = `before\n\x1b[31mfa\x1b[0mult 1\nafter\n${lines(60_000, (i) => `the log goes on, and on, and on, to line ${i}`)}`;
  device.write(flood);
  await expect.poll(async () => (await app.status('dev')).bytes, { timeout: 30_000 }).toBe(flood.length);
  await app.getByRole('tab', { name: 'Terminal' }).click();
  await expect(screenOf(app)).toContainText('line 59999');

  await app.getByLabel('Line to send').press('Control+f');
  await app.keyboard.type('FAULT');
  const hits = app.getByRole('listbox', { name: 'Matching lines' }).getByRole('option');
  await expect(hits).toHaveText([/fault 1/]);
  await app.keyboard.press('Enter');
  await expect(app.tile('Around the hit')).toContainText('before fault 1 after');
  await expectAccessibleAsShown(app, 'html');

  await app.getByLabel('Search as').selectOption('Regex');
  await app.getByLabel('Search for').fill('line \\d*0$');
  await expect(app.getByLabel('Hits')).toHaveText('1,000+ found');
  await app.button('Filter').click();
  await expect(app.getByLabel('Hits')).toContainText('6,000 found');
  device.write('line 7');
  device.write('0\nline 71\n');
  await expect(hits.last()).toHaveText(/line 70$/);
  await expect(hits.last()).toBeInViewport();
  await expect(app.getByLabel('Hits')).toContainText('6,001 found');
});
