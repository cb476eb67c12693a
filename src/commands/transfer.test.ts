import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import crcModels from 'js-crc/models';
import { describe, expect, test } from 'vitest';
import { onPath } from '../../tools/browser.mjs';
import { soon } from '../app/testing/waiting';
import { quickly, startWithDevice } from './testing/attachDevice';

const noise = (length) => createHash('shake256', { outputLength: length }).update('seed').digest();
const padded = (bytes) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 127, 0x1a)]);
const given = (name, bytes) => ({ name, base64: bytes.toString('base64') });
const contentOf = ({ base64 }) => Buffer.from(base64, 'base64');
const CANCEL = '\x18'.repeat(8) + '\b'.repeat(8);

/** Joins the source to a program. `damage` may change the nth piece that goes either way. */
async function lrzsz({ onTestFinished }, command, files = {}, damage = (bytes, _n) => bytes) {
  const app = await startWithDevice();
  const cwd = mkdtempSync(path.join(os.tmpdir(), 'sonde-lrzsz-'));
  for (const [name, bytes] of Object.entries(files)) writeFileSync(path.join(cwd, name), bytes);
  const [program, ...args] = command.split(' ');
  const child = spawn(program, args, { cwd, stdio: ['pipe', 'pipe', 'ignore'] });
  onTestFinished(() => {
    child.kill();
    rmSync(cwd, { recursive: true });
  });
  let count = 0;
  const passed = (bytes) => (bytes.length > 100 ? damage(bytes, count++) : bytes);
  child.stdin.on('error', () => {});
  child.stdout.on('data', (bytes) => app.device.say(passed(bytes)));
  app.device.onWrite = (bytes) => child.stdin.write(passed(bytes));
  const exit = once(child, 'close').then(([code]) => code);
  const stored = () => Object.fromEntries(readdirSync(cwd).map((name) => [name, readFileSync(path.join(cwd, name))]));
  return { ...app, exit, stored };
}

const flipInThird = (bytes, n) => (n === 2 ? bytes.map((byte, i) => (i === 50 ? byte ^ 4 : byte)) : bytes);

describe.skipIf(!onPath('sb')).concurrent('with lrzsz', { timeout: 30_000 }, () => {
  // More than 256 short blocks, so that their numbers wrap.
  const firmware = noise(33_001);

  test.for([
    ['xmodem', 'rx got'],
    ['xmodem', 'rx -c got'],
    ['xmodem-1k', 'rx -c got'],
    ['xmodem-1k', 'rx got'],
  ])('%s reaches `%s` whole', async ([protocol, command], context) => {
    const app = await lrzsz(context, command);
    await app.run('transfer.send', { id: 'dev', protocol, files: [given('f', firmware)] });
    expect(await app.exit).toBe(0);
    const { got } = app.stored();
    expect(got.subarray(0, firmware.length).equals(firmware)).toBe(true);
    expect(new Set(got.subarray(firmware.length))).toEqual(new Set([0x1a]));
    expect(app.device.heard[0]).toBe(protocol === 'xmodem-1k' && command.includes('-c') ? '\x02' : '\x01');
  });

  test('a YMODEM batch reaches rb with its names and sizes, through a damaged block', async (context) => {
    const files = { 'fw.bin': noise(3000), empty: Buffer.alloc(0) };
    const app = await lrzsz(context, 'rb', {}, flipInThird);
    const batch = Object.entries(files).map(([name, bytes]) => given(name, bytes));
    await app.run('transfer.send', { id: 'dev', protocol: 'ymodem', files: batch });
    expect(await app.exit).toBe(0);
    expect(app.stored()).toEqual(files);
  });

  test.for([
    ['xmodem', 'sx f'],
    ['xmodem', 'sx -k f'],
    ['xmodem-checksum', 'sx f'],
  ])('%s takes what `%s` sends, through a damaged block', async ([protocol, command], context) => {
    const app = await lrzsz(context, command, { f: firmware }, flipInThird);
    const { files } = await app.run('transfer.receive', { id: 'dev', protocol, into: 'result' });
    expect(await app.exit).toBe(0);
    expect(contentOf(files[0]).equals(padded(firmware))).toBe(true);
  });

  test('a batch from sb comes exactly, even if it reads like a password prompt, and is in the capture', async (context) => {
    const files = { 'a.txt': Buffer.from(`Password:\n${'\x06'.repeat(2000)}`), empty: Buffer.alloc(0), b: noise(1024) };
    const app = await lrzsz(context, 'sb -k a.txt empty b', files);
    const result = await app.run('transfer.receive', { id: 'dev', protocol: 'ymodem', into: 'result' });
    expect(await app.exit).toBe(0);
    expect(Object.fromEntries(result.files.map((file) => [file.name, contentOf(file)]))).toEqual(files);
    expect((await app.exported('export.bytes', { source: 'dev' })).includes(files['a.txt'].subarray(0, 1024))).toBe(
      true,
    );
  });

  test.for([
    ['xmodem', 'sb f', 'it is using YMODEM'],
    ['ymodem', 'sx f', 'it is using XMODEM'],
  ])('%s says so when `%s` is the other protocol', async ([protocol, command, message], context) => {
    const app = await lrzsz(context, command, { f: firmware });
    await expect(app.run('transfer.receive', { id: 'dev', protocol })).rejects.toThrow(message);
    expect(await app.exit).not.toBe(0);
  });
});

function block(number, text) {
  const data = Buffer.alloc(128);
  data.write(text);
  const crc = crcModels.crc_16_xmodem.array(data);
  return Buffer.from([1, number, 255 - number, ...data, ...crc]);
}

/** Says the next thing each time that it hears anything. */
const scripted = (device, replies) => (device.onWrite = () => replies.length > 0 && device.say(replies.shift()));
const sendOne = (app, protocol = 'xmodem') =>
  app.run('transfer.send', { id: 'dev', protocol, files: [given('f', noise(300))] });
const receive = (app, protocol = 'ymodem') => app.run('transfer.receive', { id: 'dev', protocol, into: 'result' });

test.each([
  ['../../etc/passwd', 'passwd'],
  ['C:\\Windows\\nul.txt', '_nul.txt'],
  ['.bashrc', 'bashrc'],
  ['a\u202Etxt.exe', 'a_txt.exe'],
  ['..', 'received.bin'],
])('a file that calls itself %j is saved as %j, whatever is sent twice', async (name, saved) => {
  const app = await startWithDevice();
  const [header, data] = [block(0, `${name}\x002 0`), block(1, 'hi')];
  scripted(app.device, [header, '', header, '', data, data, '\x04', '\x04', '', block(0, '')]);
  const { files } = await quickly(() => receive(app));
  expect(files.map((file) => [file.name, String(contentOf(file))])).toEqual([[saved, 'hi']]);
});

test.each([
  ['too large', [block(0, 'f\x00999999999')], 'at most 64 MiB'],
  ['cut short', [block(0, 'f\x00500'), '', block(1, 'hi'), '\x04', '\x04'], 'announced 500 bytes and sent 128'],
  ['missing a block', [block(0, 'f\x00500'), '', block(1, 'a'), block(3, 'c')], 'Block 2 went missing'],
  ['abandoned', [block(0, 'f\x00500'), '', block(1, 'a')], 'stopped sending after 128 bytes'],
  ['never sent', [], 'no file within a minute'],
])('a file that is %s is refused, and the device is told', async (_name, replies, message) => {
  const app = await startWithDevice();
  scripted(app.device, replies);
  await expect(quickly(() => receive(app))).rejects.toThrow(message);
  expect(app.device.heard.endsWith(CANCEL)).toBe(true);
});

test.each([
  ['says 25 C', 'Core at 25 C', [], 'did not ask for a file'],
  ['refuses everything', 'C', Array(20).fill('\x15'), 'refused block 1 of f 10 times'],
  ['falls silent', 'C', ['\x06'], 'did not answer block 2 of f'],
  ['cancels', 'C', ['\x06', '\x18\x18'], 'The device cancelled'],
])('sending to a device that %s fails clearly, and frees the line', async (_name, greeting, replies, message) => {
  const app = await startWithDevice(greeting);
  scripted(app.device, replies);
  await expect(quickly(() => sendOne(app))).rejects.toThrow(message);
  await app.run('source.send', { id: 'dev', text: 'next' });
  expect(app.device.heard.endsWith('next\n')).toBe(true);
});

test('nothing else writes during a transfer, until it is cancelled', async () => {
  const app = await startWithDevice();
  const outcome = receive(app).catch(({ message }) => message);
  await soon(() => app.device.heard).toBe('C');
  for (const [name, input] of [
    ['source.send', { text: 'x' }],
    ['terminal.type', { text: 'x' }],
    ['terminal.paste', { text: 'x' }],
    ['terminal.reset', { by: 'dtr' }],
    ['source.break', {}],
  ])
    await expect(app.run(name, { id: 'dev', ...input })).rejects.toThrow('busy with a transfer');
  await app.run('transfer.cancel', { id: 'dev' });
  expect(await outcome).toBe('It was cancelled.');
  expect(app.device.heard.replace(/^C+/, '')).toBe(CANCEL);
});

test('a raw file goes at the pace of the line, and stops at an unplug', async () => {
  const app = await startWithDevice();
  const bytes = noise(100_000);
  const send = () => app.run('transfer.send', { id: 'dev', protocol: 'raw', files: [given('f', bytes)] });
  const tookMs = await quickly(async () => {
    const startMs = performance.now();
    await send();
    return performance.now() - startMs;
  });
  // Ten bits a byte, at a million a second.
  expect(tookMs / 1000).toBeCloseTo(1, 1);
  expect(app.device.heard).toBe(bytes.toString('latin1'));
  app.device.heard = '';
  app.device.onWrite = app.device.unplug;
  await expect(quickly(send)).rejects.toThrow('unplugged');
  expect(app.device.heard.length).toBeLessThan(10_000);
});
