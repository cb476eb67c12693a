import 'fake-indexeddb/auto';
import { openDB } from 'idb';
import { expect, test } from 'vitest';
import { checkProject } from '../core/project/project';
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
  expect(await new Shelf(database, 'projects', checkProject, expect.unreachable).reopen()).toEqual({
    ...PROJECT_1,
    version: 3,
    variables: {},
    alarms: {},
    senders: {},
  });
  for (const name of stores) expect(await database.get(name, 'other')).toEqual({ kept: name });
  expect(await database.getAll('captures')).toEqual([]);
});
