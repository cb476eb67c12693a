import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { newProject } from '../core/project/project';
import { ConversationStorage } from './conversations';
import { openDatabase } from './database';
import { Shelf } from './shelf';

const PROJECT_1 = {
  version: 1,
  name: 'Bench',
  sources: {
    uno: {
      name: 'Uno',
      instance: 'a',
      link: {
        kind: 'serial',
        usbVendorId: 0x2341,
        usbProductId: 0x43,
        baudRate: 9600,
        dataBits: 8,
        parity: 'none',
        stopBits: 1,
        flowControl: 'none',
        dtr: true,
        rts: false,
      },
      decoder: { kind: 'auto', decimalMark: ',' },
      clock: { kind: 'arrival' },
    },
    motor: {
      name: 'Motor',
      instance: 'b',
      link: { kind: 'demo', device: 'motor' },
      decoder: { kind: 'auto' },
      clock: { kind: 'auto' },
    },
  },
  channels: { 'uno.temp': { name: 'Oven', unit: '°C', color: 'red', scale: 2, offset: -1 } },
  computed: { 'uno.temp_avg': { kind: 'movingAverage', input: 'uno.temp', samples: 10 } },
  workspaces: { overview: { name: 'Overview', automatic: false } },
  widgets: {
    plot: {
      kind: 'plot',
      channels: ['uno.temp', 'uno.temp_avg'],
      min: 0,
      workspace: 'overview',
      box: { x: 0, y: 0, w: 9, h: 6 },
    },
    gauge: {
      kind: 'gauge',
      channel: 'uno.temp',
      title: 'Now',
      decimals: 1,
      workspace: 'overview',
      box: { x: 9, y: 0, w: 3, h: 4 },
    },
  },
};

test('a database and a project of version 1 open whole', async () => {
  const stores = ['projects', 'conversations', 'contents', 'devices', 'profiles', 'keys', 'settings'];
  const old = await openDB('sonde', 1, { upgrade: (fresh) => stores.forEach((name) => fresh.createObjectStore(name)) });
  for (const name of stores) await old.put(name, { kept: name }, 'other');
  await old.put('projects', { id: 'p', title: 'Bench', savedMs: 1, revision: 3 }, 'p');
  await old.put('contents', PROJECT_1, 'p');
  await old.put('settings', 'p', 'projects');
  old.close();

  const database = await openDatabase();
  expect(await new Shelf(database, expect.unreachable).reopen()).toEqual({ ...newProject(), ...PROJECT_1, version: 4 });
  for (const name of stores) expect(await database.get(name, 'other')).toEqual({ kept: name });
  expect(await database.getAll('captures')).toEqual([]);
});

test('a conversation of database 2 opens whole, in the tab that it had', async () => {
  globalThis.indexedDB = new IDBFactory();
  const stores = [
    'projects',
    'conversations',
    'contents',
    'devices',
    'profiles',
    'keys',
    'settings',
    'captures',
    'versions',
  ];
  const old = await openDB('sonde', 2, { upgrade: (fresh) => stores.forEach((name) => fresh.createObjectStore(name)) });
  const call = { id: 'abcdefghi', providerId: 'call_1', name: 'channel_measure', arguments: '{"id":"uno.temp"}' };
  const entries = Array.from({ length: 4 }, (_, i) => [
    { kind: 'user', turn: `t${i}`, text: `Measure it ${i}`, context: '<project>{"channels":[]}</project>' },
    { kind: 'assistant', turn: `t${i}`, profile: 'p', text: '', reasoning: 'Hm.', calls: [call] },
    { kind: 'result', turn: `t${i}`, call: call.id, status: 'ok', text: '{"mean":3}', hasDeviceData: true },
  ]).flat();
  await old.put('conversations', { id: 'c', title: 'Measure it', savedMs: 7, revision: 3 }, 'c');
  await old.put('contents', { entries, consent: ['p'] }, 'c');
  await old.put('settings', 'c', 'conversations');
  old.close();

  const storage = new ConversationStorage(await openDatabase());
  const conversation = await storage.read('c');
  expect(conversation).toMatchObject({ title: 'Measure it', savedMs: 7, entries, consent: ['p'], isArchived: false });
  expect(await storage.tabs()).toEqual({ ids: ['c'], shown: 'c' });
  expect(
    await storage.write({ ...conversation, entries: [...entries, entries[0]] }, {}, entries.length),
  ).toBeUndefined();
});
