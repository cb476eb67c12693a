import { pbkdf2Sync, createDecipheriv } from 'node:crypto';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import * as z from 'zod';
import { change, DONE, GAUGE, GO, resultsOf, send } from '../agent/testing/replies';
import { Admin } from '../app/admin';
import { AdminSession } from '../app/adminSession';
import { SenderSession } from '../app/senderSession';
import { startHarness } from '../app/testing/harness';
import { soon } from '../app/testing/waiting';
import { openDatabase } from '../storage/database';
import { KeyStore } from '../storage/keyStore';
import { LinkAccess } from '../storage/linkAccess';
import { admit } from './admin/adminGate';
import { ALL_COMMANDS } from './all';
import { defineCommand, defineEdit } from './command';
import { Registry } from './registry';
import { asAssistant } from './testing/asAssistant';

const passphrase = 'correct horse battery';
const button = (id, more = {}) => ({
  id,
  kind: 'button',
  source: 'dev',
  payload: { kind: 'text', template: id },
  ...more,
});

/** Gives the page another tab's sessionStorage. */
function newSession() {
  const items = new Map();
  const storage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, value) => items.set(key, value),
    removeItem: (key) => items.delete(key),
  };
  vi.stubGlobal('sessionStorage', storage);
  return items;
}

const channels = [];
let page;
let held;
beforeEach(() => {
  page = new EventTarget();
  vi.stubGlobal('addEventListener', page.addEventListener.bind(page));
  held = newSession();
});
afterEach(() => {
  for (const channel of channels.splice(0)) channel.close();
  vi.useRealTimers();
});
const newChannel = () => channels[channels.push(new BroadcastChannel('admin test')) - 1];

async function start({ hasPassphrase = true } = {}) {
  const harness = await startHarness(undefined, { channel: newChannel() });
  (await harness.services.admin.desk()).iterations = 10;
  if (hasPassphrase) await harness.run('admin.setPassphrase', { newPassphrase: passphrase });
  /** Another tab, or this one after a reload. */
  const openTab = async (commands = ALL_COMMANDS) => {
    const database = await openDatabase();
    const admin = new AdminSession(database, newChannel(), () => services);
    const services = { ...harness.services, admin };
    await admin.refresh();
    const registry = new Registry(
      async () => commands,
      () => services,
      admin.gate,
    );
    return { registry, admin, keys: new KeyStore(database), run: (name, args?) => registry.run(name, args) };
  };
  return { ...harness, openTab, keys: new KeyStore(harness.database) };
}

const stateOf = async ({ run }) => (await run('admin.status')).state;

async function namesWhere(isOpen, { services }, commands) {
  const fates = commands.map((command) =>
    admit(command, { scope: 'always', on: true, baudRate: 1, link: { kind: 'serial' } }, false, services).then(
      () => true,
      () => false,
    ),
  );
  const open = await Promise.all(fates);
  return commands
    .filter((_, i) => open[i] === isOpen)
    .map(({ name }) => name)
    .toSorted();
}

test('what stays open, of all that does more than look', async () => {
  const harness = await start();
  const acting = ALL_COMMANDS.filter(({ effects }) => effects.some((each) => !['read', 'view', 'data'].includes(each)));
  await harness.run('admin.lock');
  const [open, refused] = [await namesWhere(true, harness, acting), await namesWhere(false, harness, acting)];
  await harness.run('admin.unlock', { passphrase });
  await harness.run('operator.enter');
  const toOperator = await namesWhere(true, harness, acting);
  const lists = { 'Open to an operator': toOperator, 'Open while locked': open, 'Refused while locked': refused };
  const text = Object.entries(lists).map(
    ([title, names]) => `${title}\n${names.map((name) => `  ${name}\n`).join('')}`,
  );
  await expect(text.join('\n')).toMatchFileSnapshot('admin/adminGate.snap');
});

test('a command that the gate has never heard of is refused by its effect, alone, nested or as a step', async () => {
  const { run, openTab } = await start();
  const ran = [];
  const input = z.object({});
  const action = (name, ...effects) => defineCommand({ name, summary: '', input, effects, run: () => ran.push(name) });
  const acting = ['edit', 'delete', 'device', 'macro', 'network', 'private'].map((effect) =>
    action(`new.${effect}`, effect),
  );
  const tab = await openTab([
    ...ALL_COMMANDS,
    ...acting,
    action('new.read', 'read'),
    action('source.secret', 'private', 'read'),
    { ...action('new.outer', 'read'), run: (_input, context) => context.run('new.edit', {}) },
    defineEdit({ name: 'new.step', label: '', summary: '', input, effects: ['edit'], apply: () => ran.push('step') }),
  ]);
  for (const name of [...acting.map((each) => each.name), 'source.secret', 'new.outer', 'new.step'])
    await expect(tab.run(name), name).rejects.toThrow('is locked');
  const steps = [{ command: 'project.rename', args: { name: 'Changed' } }, { command: 'new.step' }];
  await expect(tab.run('project.change', { steps })).rejects.toThrow('locked (new.step)');
  expect((await run('project.get')).name).not.toBe('Changed');
  await tab.run('new.read');
  expect(ran).toEqual(['new.read']);
});

test('the passphrase is not stored, and is checked by salted PBKDF2', async () => {
  const { run, database, services } = await start();
  await expect(run('admin.setPassphrase', { newPassphrase: 'another passphrase' })).rejects.toThrow('already');
  await expect(run('admin.setPassphrase', { passphrase, newPassphrase: 'short' })).rejects.toThrow('at least 10');
  await services.audit.read();
  for (const store of database.objectStoreNames)
    expect(JSON.stringify(await database.getAll(store))).not.toMatch(/horse|another pass/);

  const { salt, iterations, check } = (await database.get('settings', 'admin')).lock.verifier;
  const sealed = Buffer.from(check, 'base64');
  const key = pbkdf2Sync(passphrase, Buffer.from(salt, 'base64'), iterations, 32, 'sha256');
  const decipher = createDecipheriv('aes-256-gcm', key, sealed.subarray(0, 12));
  expect(decipher.setAAD(Buffer.from('admin passphrase')).setAuthTag(sealed.subarray(12)).final()).toHaveLength(0);
  // OWASP's figure for PBKDF2 with SHA-256.
  expect(new Admin(services.admin).iterations).toBeGreaterThanOrEqual(600_000);
});

test('wrong tries slow down, also when made at once or in a new tab', async () => {
  const { openTab } = await start();
  vi.useFakeTimers({ toFake: ['Date'] });
  const tab = await openTab();
  const tries = Array.from({ length: 9 }, () => tab.run('admin.unlock', { passphrase: 'wrong' }).catch(String));
  expect((await Promise.all(tries)).filter((error) => error.includes('not the passphrase'))).toHaveLength(3);
  await expect((await openTab()).run('admin.unlock', { passphrase })).rejects.toThrow('Wait 5 seconds');
  vi.setSystemTime(Date.now() + 5000);
  await expect(tab.run('admin.unlock', { passphrase: 'wrong' })).rejects.toThrow('Wait 10 seconds');
  vi.setSystemTime(Date.now() + 10_000);
  await tab.run('admin.unlock', { passphrase });
  expect(await stateOf(tab)).toBe('unlocked');
});

test('it locks after idle time, on demand in every tab, and when the passphrase changes', async () => {
  const first = await start();
  const second = await first.openTab();
  expect([await stateOf(first), await stateOf(second)]).toEqual(['unlocked', 'locked']);
  await second.run('admin.unlock', { passphrase });
  await first.run('admin.lock');
  await soon(() => stateOf(second)).toBe('locked');
  await second.run('admin.unlock', { passphrase });
  await first.run('admin.unlock', { passphrase });
  await first.run('admin.setPassphrase', { passphrase, newPassphrase: 'caf\u00e9 and croissant' });
  await expect(second.run('assistant.mode', { mode: 'smart' })).rejects.toThrow('is locked');
  await second.run('admin.unlock', { passphrase: 'cafe\u0301 and croissant' });

  vi.useFakeTimers({ toFake: ['Date'] });
  const afterMinutes = (minutes) => (vi.setSystemTime(Date.now() + minutes * 60_000), stateOf(first));
  await afterMinutes(9);
  page.dispatchEvent(new Event('keydown'));
  expect([await afterMinutes(9), await afterMinutes(1)]).toEqual(['unlocked', 'locked']);
});

test('the ceiling holds for a conversation in Full, and for a card that already waits', async () => {
  const { run, replies, assistant, written, requests, openTab, ...harness } = await start();
  await run('assistant.mode', { mode: 'full', confirm: true });
  await run('assistant.deviceControl', { on: true });
  await run('admin.settings', { mode: 'ask' });
  replies.push(change(GAUGE), send('go'), DONE);
  expect((await run(...GO)).state).toBe('waiting');
  await expect(run('assistant.mode', { mode: 'smart' })).rejects.toThrow('ruled out that mode');
  await run('admin.lock');
  await expect(run('assistant.answer', { approve: true, scope: 'always' })).rejects.toThrow('is locked');
  expect((await run('assistant.answer', { approve: true })).state).toBe('waiting');

  const other = await openTab();
  await other.run('admin.unlock', { passphrase });
  await other.run('admin.settings', { deviceControl: false, network: false });
  await run('assistant.answer', { approve: true });
  expect(resultsOf(assistant).at(-1)).toMatchObject({ status: 'refused', grants: [] });
  expect(written).toEqual([]);

  const permissions = () => ({ mode: 'full', deviceControl: true, runsMacros: true, rules: [] });
  const agent = asAssistant(harness, { permissions });
  await expect(agent('macro.run', { language: 'javascript', code: '1' })).rejects.toThrow('ruled out');
  const search = { name: 'mcp.call', effects: ['network'] };
  await expect(admit(search, {}, true, harness.services)).rejects.toThrow('network');
  await expect(other.run('assistant.providerSearch', { on: true })).rejects.toThrow('network');
  await other.run('admin.settings', { network: true });
  await admit(search, {}, true, harness.services);

  await other.run('admin.settings', { assistant: false });
  const sent = requests.length;
  await expect(agent('project.get')).rejects.toThrow('ruled out the assistant');
  await expect(run(...GO)).rejects.toThrow('ruled out the assistant');
  await assistant.chat.send('past the registry', []);
  expect(requests).toHaveLength(sent);
});

test('an operator works only what was permitted, in every tab, until the passphrase is given', async () => {
  const { run, written, openTab, ...harness } = await start();
  await run('widget.add', button('hidden'));
  await asAssistant(harness)('widget.add', button('go'));
  const earlier = await openTab();
  await run('operator.enter', { controls: ['go'] });
  await soon(() => earlier.admin.store.getState().record.lock.isOperating).toBe(true);
  for (const tab of [{ run }, earlier, await openTab()]) {
    for (const [name, args] of [
      ['control.set', { id: 'hidden' }],
      ['control.confirm', { id: 'go', hash: '', hex: '00' }],
      ['source.send', { id: 'dev', text: 'x' }],
      ['source.setPort', { id: 'dev', baudRate: 300 }],
      ['widget.remove', { id: 'go' }],
      ['project.undo'],
      ['admin.unlock', { passphrase }],
      GO,
    ])
      await expect(tab.run(name, args), name).rejects.toThrow('Operator mode');
  }
  await expect(asAssistant(harness)('project.get')).rejects.toThrow('Operator mode');
  await run('control.set', { id: 'go' });
  await run('alarm.acknowledge');
  await run('source.connect', { id: 'dev' });
  expect(Buffer.from(written).toString()).toBe('go\n');

  // As in a tab that still has another form of the control.
  const { history } = harness.services.project;
  const project = structuredClone(history.project);
  project.widgets.go.payload.template = 'format';
  await harness.services.project.advance({ ...history, project });
  await expect(run('control.set', { id: 'go' })).rejects.toThrow('Operator mode');

  await expect(run('operator.leave', { passphrase: 'wrong' })).rejects.toThrow('not the passphrase');
  await run('operator.leave', { passphrase });
  expect([await stateOf({ run }), await stateOf(earlier)]).toEqual(['unlocked', 'locked']);
});

test('a key of the released version goes through every move, and is in one place at a time', async () => {
  const { run, database, keys, openTab } = await start();
  const wrapping = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
  const iv = new Uint8Array(12).fill(7);
  const cipher = { name: 'AES-GCM', iv, additionalData: Buffer.from('https://a.test') };
  await database.put('keys', wrapping, 'wrapping key');
  await database.put(
    'keys',
    { iv, ciphertext: await crypto.subtle.encrypt(cipher, wrapping, Buffer.from('sk-old')) },
    'old',
  );

  for (const [i, by] of ['passphrase', 'tab', 'browser', 'tab', 'passphrase', 'browser', 'passphrase'].entries()) {
    await keys.save('new', 'broker', `secret ${i}`);
    await run('admin.protectKeys', { by });
    expect([await keys.load('old', 'https://a.test'), await keys.load('new', 'broker')]).toEqual([
      'sk-old',
      `secret ${i}`,
    ]);
    await expect(keys.load('old', 'https://b.test')).rejects.toThrow('could not be read');
    const stored = await database.get('keys', 'old');
    expect([held.size, stored.ciphertext.byteLength > 0, stored.iv.join() === iv.join()]).toEqual(
      { tab: [1, false, false], browser: [0, true, true], passphrase: [0, true, false] }[by],
    );
  }
  await expect((await openTab()).keys.load('old', 'https://a.test')).rejects.toThrow('only while unlocked');
  await run('admin.setPassphrase', { passphrase, newPassphrase: 'a second passphrase' });
  await run('admin.lock');
  await expect(keys.load('old', 'https://a.test')).rejects.toThrow('only while unlocked');
  await expect(keys.save('old', 'https://a.test', 'plain')).rejects.toThrow('only while unlocked');
  await run('admin.unlock', { passphrase: 'a second passphrase' });
  await run('admin.removePassphrase', { passphrase: 'a second passphrase' });
  expect(await (await openTab()).keys.load('old', 'https://a.test')).toBe('sk-old');
});

test('a key that only another tab holds is stored when keys are stored again', async () => {
  const { run, keys, openTab } = await start({ hasPassphrase: false });
  await expect(run('admin.protectKeys', { by: 'passphrase' })).rejects.toThrow('no admin passphrase');
  await run('admin.protectKeys', { by: 'tab' });
  await keys.save('a', 'purpose', 'secret');
  await keys.save('revoked', 'purpose', 'secret');
  const own = sessionStorage;
  newSession();
  const other = await openTab();
  await expect(other.keys.load('a', 'purpose')).rejects.toThrow('this tab has none');
  await other.keys.remove('revoked');
  channels.at(-1).postMessage = () => {};
  await other.run('admin.protectKeys', { by: 'browser' });
  vi.stubGlobal('sessionStorage', own);
  newChannel().postMessage('changed');
  await soon(() => held.size).toBe(0);
  expect(await other.keys.load('a', 'purpose')).toBe('secret');
  await expect(other.keys.load('revoked', 'purpose')).rejects.toThrow('could not be read');
});

test("a link's password is still found when the tab holds it", async () => {
  const { run, database } = await start();
  const [access, account] = [new LinkAccess(database), { url: 'ws://broker.test', username: 'lab' }];
  await access.setPassword(account, 'secret');
  await run('admin.protectKeys', { by: 'tab' });
  expect(await access.password(account)).toBe('secret');
});

test('while locked, or with the network ruled out, no new address is allowed by typing or by a card', async () => {
  const harness = await start();
  const { run } = harness;
  const ask = asAssistant(harness, { permissions: () => ({ mode: 'ask', deviceControl: true, rules: [] }) });
  const [known, unknown] = ['known', 'unknown'].map((id) => ({
    id,
    link: { kind: 'websocket', url: `ws://${id}.test` },
  }));
  await run('source.add', known);
  await ask('source.add', unknown);
  await run('admin.settings', { network: false });
  await expect(ask('source.connect', { id: 'unknown' })).rejects.toThrow('ruled out');
  await run('admin.settings', { network: true });
  await run('admin.lock');
  await expect(ask('source.connect', { id: 'unknown' })).rejects.toThrow('new address is locked');
  await expect(run('source.add', { ...unknown, id: 'typed' })).rejects.toThrow('new address is locked');
  await expect(run('source.setLink', { ...unknown, id: 'known' })).rejects.toThrow('new address is locked');
  await run('source.add', { ...known, id: 'again' });
  await ask('source.connect', { id: 'again' });
  expect(await run('link.addresses')).toEqual([{ url: known.link.url, users: [] }]);
});

test('an operator can choose a USB device again, and change nothing else about it', async () => {
  const { run, services } = await start();
  const link = { kind: 'usbSerial', usbVendorId: 1, usbProductId: 2, serialNumber: 'A', baudRate: 9600 };
  await run('source.add', { id: 'usb', link });
  const before = (await run('project.get')).sources.usb.link;
  const ways = [{ label: 'Serial', link: { ...before, serialNumber: 'B', baudRate: 115_200 } }];
  const chosen = { name: 'Board', ways, hasTwin: () => false, assignTo: async () => {} };
  services.hardware = { chosen, choose: async () => chosen };
  await run('operator.enter');
  await run('source.pick', { id: 'usb' });
  expect((await run('project.get')).sources.usb.link).toEqual({ ...before, serialNumber: 'B' });
  expect((await run('source.status', { id: 'usb' })).state).toBe('connected');
  for (const other of [{ ...before, baudRate: 300 }, { kind: 'serial' }])
    await expect(run('source.setLink', { id: 'usb', link: other })).rejects.toThrow('Operator mode');
  await expect(run('source.send', { id: 'usb', text: 'x' })).rejects.toThrow('Operator mode');
  await run('operator.leave', { passphrase });
  expect((await run('audit.list', { text: 'source.send was refused' })).entries).toHaveLength(1);
});

test('an operator can resume a sender that was armed before a reload, and arm no other', async () => {
  const { run, arm, database, services } = await start();
  const sender = { kind: 'timer', name: 'Tick', source: 'dev', payload: { kind: 'text', template: 'x' } };
  for (const id of ['armed', 'idle']) await run('sender.set', { id, sender: { ...sender, everyMs: 60_000 } });
  await arm('armed');
  await run('operator.enter');
  await services.engine.senders.reset();
  services.senders = new SenderSession(services.engine.senders, services.project.store, database);
  await expect(arm('idle')).rejects.toThrow('Operator mode');
  await arm('armed');
  await run('sender.stop');
  await expect(arm('armed')).rejects.toThrow('Operator mode');
});
