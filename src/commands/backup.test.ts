import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { DONE, GO } from '../agent/testing/replies';
import { Backups } from '../app/backups';
import { startHarness } from '../app/testing/harness';
import { newEntry } from '../core/capture/library';
import { FrameWriter } from '../storage/backup/frames';
import { STORE_RULES } from '../storage/backup/stores';
import { Attached, decoded, encoded } from '../storage/backup/values';
import { KeyStore } from '../storage/keyStore';
import { asAssistant } from './testing/asAssistant';

const API_KEY = 'sk-0123456789abcdefghijklmnWXYZ';
const SEGMENTS = {
  'c1/0-0.seg': Buffer.alloc(300, 'first'),
  'c1/4-300.seg': Buffer.alloc(200, 'second'),
  'c2/0-0.seg': Buffer.from('other'),
};
const SERVER = {
  id: 'docs',
  name: 'Docs',
  url: 'https://docs.test/mcp',
  hasToken: true,
  isOn: true,
  tools: [{ name: 'find', description: '', use: 'mode' }],
  skipped: 0,
  protocolVersion: '',
  listedMs: 1,
  revision: 1,
};
const PROGRESS = { report() {}, signal: new AbortController().signal };

/** A browser, with its capture files in `disk`. */
async function start(text = null) {
  const harness = await startHarness(text);
  const disk = {};
  const pathsOf = (id) => Object.keys(disk).filter((path) => path.startsWith(`${id}/`));
  const files = {
    list: async (id) => pathsOf(id).map((path) => ({ name: path.split('/')[1], bytes: disk[path].length })),
    read: async (id, name, from, to) => disk[`${id}/${name}`].subarray(from, to),
    async create(id, name) {
      const parts = [];
      const close = async () => void (disk[`${id}/${name}`] = Buffer.concat(parts));
      return { write: async (bytes) => void parts.push(bytes), close, abort: async () => {} };
    },
    remove: async (id) => pathsOf(id).forEach((path) => delete disk[path]),
  };
  const preferences = createStore(() => ({ lineEndings: {}, terminals: {} }));
  const { database, services } = harness;
  const backups = new Backups(database, preferences, services.audit, () => services.providers.load(), files);
  services.backups = async () => backups;
  const restore = (bytes) => harness.run('backup.restore', { name: 'b', file: new Blob([bytes]) });
  const dump = async () => {
    const names = [...database.objectStoreNames].filter((name) => name !== 'audit');
    const rows = async (name) => [name, [await database.getAllKeys(name), await database.getAll(name)]];
    return { ...Object.fromEntries(await Promise.all(names.map(rows))), disk: { ...disk } };
  };
  return { ...harness, disk, files, preferences, backups, restore, dump };
}

async function usedBrowser() {
  const browser = await start('temp:20\ntemp:21\n');
  const { run, database, replies } = browser;
  await run('project.rename', { name: 'Kiln' });
  await run('widget.add', { id: 'go', kind: 'button', source: 'dev', payload: { kind: 'text', template: 'go' } });
  await run('provider.add', {
    protocol: 'chat',
    baseUrl: 'https://a.test/v1',
    model: 'm',
    apiKey: API_KEY,
    local: true,
  });
  for (const verdict of ['allow', 'block']) await run('permission.add', { verdict, pattern: `${verdict} *` });
  await run('assistant.mode', { mode: 'smart' });
  await run('assistant.macros', { on: true });
  await run('assistant.outsideAgents', { on: true });
  replies.push(DONE);
  await run(...GO);
  await browser.assistant.chat.update({
    isFull: true,
    consent: ['p'],
    waitingCall: 'c',
    searchingProfile: 'p',
    rules: [{ key: 'k', label: '', verdict: 'allow' }],
  });
  const notes = await run('attachment.add', { name: 'notes.txt', base64: btoa('the notes') });
  await browser.services.attachments.briefingOf([notes.id], 1000);
  await database.put('toolServers', SERVER, SERVER.id);
  await database.put('results', new Float64Array([1.5, NaN]), ['digest', 0]);
  const info = { name: 'Run', notes: '', source: 'dev', kind: 'stream', startS: 0, periods: [], markers: [] };
  for (const id of ['c1', 'c2', 'empty']) await database.put('captures', newEntry(id, info), id);
  Object.assign(browser.disk, SEGMENTS);
  browser.preferences.setState({ theme: 'dark', lineEndings: { dev: 'cr' } });
  return { ...browser, file: await browser.exported('backup.create') };
}

async function forged(...frames) {
  const parts = [];
  const writer = new FrameWriter(async (bytes) => void parts.push(bytes));
  await writer.start(4);
  for (const frame of [{ kind: 'start', createdMs: 0, preferences: 5 }, ...frames, { kind: 'end' }])
    await writer.add(frame);
  return Buffer.concat(parts);
}
const records = (store, key, value) => ({ kind: 'records', store, records: [[key, value]] });

test('every store is in a backup, or is named as left out', async () => {
  const { database } = await start();
  expect(Object.keys(STORE_RULES).toSorted()).toEqual([...database.objectStoreNames].toSorted());
  expect(Object.keys(STORE_RULES).filter((name) => STORE_RULES[name].leftOut)).toEqual(['keys', 'arming']);
});

test('whatever IndexedDB can hold comes back the same', async () => {
  const anything = fc.anything({
    withBigInt: true,
    withDate: true,
    withMap: true,
    withSet: true,
    withTypedArray: true,
    key: fc.constantFrom('$', 'at', '__proto__', 'a'),
  });
  const comesBack = async (value) => {
    const attached = new Attached();
    const json = JSON.stringify([encoded(value, attached)]);
    expect(decoded(JSON.parse(json), new Uint8Array(await new Blob(attached.parts).arrayBuffer()))).toEqual([value]);
  };
  await fc.assert(fc.asyncProperty(anything, comesBack), { seed: 8, numRuns: 200 });
});

test('a new browser gets everything, but no key and nothing allowed', async () => {
  const old = await usedBrowser();
  const before = await old.dump();
  expect(before.arming[0]).not.toEqual([]);
  expect(old.file.toString('latin1')).toContain('a.test/v1');
  expect(old.file.toString('latin1')).not.toMatch(/WXYZ|ciphertext/);
  const { run, restore, dump, preferences, ...harness } = await start();
  await expect(asAssistant(harness)('backup.create')).rejects.toThrow('Only the user');
  await harness.database.clear('audit');
  expect(await run('file.open', { name: 'renamed.bin', file: new Blob([old.file]) })).toMatchObject({ isBackup: true });
  await restore(old.file);

  const after = await dump();
  for (const name of ['projects', 'contents', 'versions', 'results', 'captures', 'entries', 'requests']) {
    expect(before[name][0], name).not.toEqual([]);
    expect(after[name], name).toEqual(before[name]);
  }
  expect(after.disk).toEqual(SEGMENTS);
  expect(await after.attachments[1][0].body.text()).toBe('the notes');
  expect(preferences.getState()).toMatchObject({ theme: 'dark', lineEndings: { dev: 'cr' } });
  expect([after.keys[0], after.arming[0]]).toEqual([[], []]);
  expect(after.conversations[1]).toMatchObject([{ consent: [], isFull: false, rules: [] }]);
  expect(Object.keys(after.conversations[1][0]).join()).not.toMatch(/waitingCall|searchingProfile/);
  expect(after.toolServers[1]).toEqual([
    { ...SERVER, isOn: false, hasToken: false, tools: [{ ...SERVER.tools[0], use: 'off' }] },
  ]);
  expect(after.profiles[1]).toMatchObject([
    { baseUrl: 'https://a.test/v1', hasKey: false, isLocal: false, isEnabled: false },
  ]);
  expect(after.profiles[1][0].consentMs).toBeUndefined();
  expect(after.settings).toEqual([
    ['assistant'],
    [{ isOn: true, mode: 'ask', rules: [expect.objectContaining({ verdict: 'block' })] }],
  ]);
});

test('the audit log goes only into an empty one, and the restore is logged after it', async () => {
  const old = await usedBrowser();
  const { head, entries } = await old.run('audit.verify');
  const fresh = await start();
  await fresh.restore(old.file);
  expect(await fresh.run('audit.verify', { head })).toMatchObject({ isIntact: true, entries: entries + 1 });
  expect((await fresh.run('audit.list')).entries[0].what).toBe('backup.restore');

  const used = await start();
  await used.run('project.rename', { name: 'Mine' });
  expect((await used.restore(old.file)).notes.join()).toContain('audit log of its own');
  expect((await used.run('audit.list')).entries.map(({ what }) => what)).toEqual(['backup.restore', 'project.rename']);
});

test('what has changed since stays, and the saved project comes back beside it, once', async () => {
  const { run, restore, file, dump, database } = await usedBrowser();
  await run('widget.remove', { id: 'go' });
  const [entry] = await database.getAll('projects');
  await database.put('projects', { ...entry, savedMs: entry.savedMs + 1 }, entry.id);
  const before = await dump();
  expect((await restore(file)).items[0]).toEqual({ label: 'Projects', added: 0, copied: 1, kept: 0 });
  const after = await dump();
  for (const name of ['profiles', 'settings', 'conversations', 'entries', 'captures', 'disk'])
    expect(after[name]).toEqual(before[name]);
  const [mine, copy] = after.contents[1];
  expect(mine).toEqual(before.contents[1][0]);
  expect(copy).toMatchObject({ name: 'Kiln (restored)', widgets: { go: { kind: 'button' } } });
  expect(copy.sources.dev.instance).not.toBe(mine.sources.dev.instance);
  await restore(file);
  expect(await dump()).toEqual(after);
});

test('a file that is cut, changed, invalid or newer changes nothing', async () => {
  const { file } = await usedBrowser();
  const { restore, dump } = await start();
  const before = await dump();
  const flipped = (at) => file.map((byte, i) => (i === at ? byte ^ 16 : byte));
  for (const at of fc.sample(fc.nat(file.length - 1), { seed: 1, numRuns: 12 })) {
    await expect(restore(file.subarray(0, at))).rejects.toThrow(/cut short|damaged/);
    await expect(restore(flipped(at))).rejects.toThrow(/cut short|damaged|newer/);
  }
  for (const at of [8, 12]) await expect(restore(flipped(at))).rejects.toThrow('newer Sonde');
  await expect(restore(Buffer.concat([file, file]))).rejects.toThrow('damaged');
  const sound = records('skills', 'a', {});
  await expect(restore(await forged(sound, records('profiles', 'p', { id: 'p' })))).rejects.toThrow(
    'profiles is not valid',
  );
  await expect(restore(await forged(sound, records('devices', null, {})))).rejects.toThrow('not valid');
  await expect(restore(await forged(sound, { kind: 'piece', capture: '../x', name: '0-0.seg' }))).rejects.toThrow(
    'damaged',
  );
  expect(await dump()).toEqual(before);
});

test('a made-up backup sets no lock, allows nothing, and moves no key', async () => {
  const { restore, dump, database } = await usedBrowser();
  const before = await dump();
  const [profile] = before.profiles[1];
  const moved = { ...profile, baseUrl: 'https://elsewhere.test' };
  await restore(
    await forged(
      records('settings', 'admin', { keys: 'tab' }),
      records('settings', 'models/options', { priceListUrl: moved.baseUrl }),
      records('arming', 'address https://elsewhere.test', {}),
      records('keys', 'other', {}),
      records('profiles', profile.id, moved),
      records('contents', before.projects[0][0], {}),
      records('entries', [before.conversations[0][0], 99], { kind: 'user' }),
    ),
  );
  expect(await dump()).toEqual(before);
  await expect(restore(await forged(records('profiles', 'new', moved)))).rejects.toThrow('not its own');
  expect(await new KeyStore(database).load(profile.id, profile.baseUrl)).toBe(API_KEY);
});

test.each(['killed', 'cancelled'])(
  'a restore that is %s lists nothing unfinished as whole, and can be finished',
  async (fate) => {
    const old = await usedBrowser();
    const whole = await old.dump();
    const { backups, files, restore, dump } = await start();
    const { create } = files;
    const stop = new AbortController();
    const reached = new Promise((resolve) => {
      files.create = (id, name) => {
        if (name === '4-300.seg' && fate === 'killed') return new Promise(() => resolve());
        stop.abort(fate === 'cancelled' ? new Error('It was cancelled.') : undefined);
        return create(id, name);
      };
    });
    const restoring = backups.restore(
      new Blob([old.file]),
      fate === 'killed' ? PROGRESS : { ...PROGRESS, signal: stop.signal },
    );
    await (fate === 'killed' ? reached : expect(restoring).rejects.toThrow('cancelled'));
    const halfway = await dump();
    expect([halfway.projects[0], halfway.conversations[0]]).toEqual([[], []]);
    expect(halfway.captures[1].map(({ name }) => name)).toEqual(fate === 'killed' ? ['Run (partly restored)'] : []);
    if (fate === 'cancelled') expect([halfway.disk, halfway.entries[0]]).toEqual([{}, []]);

    files.create = create;
    await restore(old.file);
    const after = await dump();
    for (const name of ['projects', 'contents', 'captures', 'entries', 'disk'])
      expect(after[name]).toEqual(whole[name]);
  },
);
