// Files that Sonde opens, through the real commands. A refused one must leave everything as it was.
import { isDeepStrictEqual } from 'node:util';
import { crc32 } from '@foxglove/crc';
import { zipSync } from 'fflate';
import { createStore } from 'zustand/vanilla';
import { Backups } from '../../src/app/backups';
import { startHarness } from '../../src/app/testing/harness';
import { joinBytes } from '../../src/core/bytes';
import * as format from '../../src/core/capture/format';
import { readBlocks } from '../../src/core/capture/reader';
import { memoryStorage } from '../../src/core/capture/testing/memoryStorage';
import { parsePack } from '../../src/core/extensions/pack';
import { fileOfSkill, readSkills } from '../../src/core/extensions/skillFiles';
import { jsonIn } from '../../src/core/network/messages';
import { PUMP_STATION } from '../../src/core/studio/testing/projects';
import { checkTemplate } from '../../src/core/templates/template';
import { bytesOf, textOf } from '../../src/core/text';
import { FrameWriter, framesOf } from '../../src/storage/backup/frames';
import { Finding } from '../fuzzer';
import { LAYOUT, LOGS, SKILL, TABLES } from './samples';

async function startApp(text) {
  const app = await startHarness(text);
  const { database, services } = app;
  const preferences = createStore(() => ({ lineEndings: {}, terminals: {} }));
  const files = { list: async () => [], remove: async () => {} };
  services.backups = async () => new Backups(database, preferences, services.audit, async () => {}, files);
  return app;
}

async function stateOf({ database, services, storage }) {
  const stores = [...database.objectStoreNames].filter((name) => name !== 'audit');
  const keys = await Promise.all(stores.map((name) => database.getAllKeys(name)));
  return [services.project.history.project, keys, await storage.entries(), [...storage.files.keys()]];
}

const through = (open) => async (bytes) => {
  const app = await startApp(null);
  const before = await stateOf(app);
  try {
    await open(app, bytes);
  } catch (error) {
    if (isDeepStrictEqual(await stateOf(app), before)) throw error;
    throw new Finding('It was refused, but left something behind.', { cause: error });
  } finally {
    await app.run('project.new');
  }
};
const opened = (name) => through((app, bytes) => app.open(name, bytes));
const restored = through((app, bytes) => app.run('backup.restore', { name: 'a', file: new Blob([bytes]) }));

/** More than a backup's writer can nest. */
const TOO_DEEP = /\[{1000,}|\]{1000,}|(?:\{"a":){1000,}/g;

async function partsOf(backup) {
  const parts = [];
  for await (const { content } of framesOf(new Blob([backup]), Infinity)) parts.push(content);
  return parts;
}

const origin = await startApp(LOGS[0]);
await origin.run('widget.add', { id: 'go', kind: 'button', source: 'dev', payload: { kind: 'text', template: 'go' } });
await origin.run('widget.add', { id: 'plot', kind: 'plot', channels: ['dev.temp'] });
await origin.run('variable.set', { name: 'gain', value: 2 });
const PROJECT = JSON.parse(await origin.exported('project.export'));
const BUNDLE = await origin.exported('bundle.export');
const BACKUP = await origin.exported('backup.create');
await origin.run('source.disconnect', { id: 'dev' });

const HEAD_BYTES = format.headerLength(BUNDLE);
const HEAD = format.decodeHeader(BUNDLE.subarray(0, HEAD_BYTES));
const LEARNED = { auto: { kind: 'header', columns: [{ name: 'a', unit: 'V' }], separator: ',' }, table: 'a\n1\n' };
const CAPTURES_ALONE = { captures: [{ ...HEAD.captures[0], learned: LEARNED, encoding: 'windows-1252' }] };
const TEMPLATE = { sondeTemplate: 1, name: 'Pump', project: PROJECT };
const PACK = {
  sondePack: 1,
  name: 'Lab',
  decoders: [{ name: 'Pump', decoder: LAYOUT, clock: { kind: 'rate', rateHz: 10 } }],
  templates: [TEMPLATE],
  skills: [{ name: 'tune', description: 'Tunes it.', body: 'Read the flow.' }],
};
const SKILLS = zipSync({ 'a/SKILL.md': bytesOf(SKILL), 'a/notes.md': bytesOf('Notes') }, { mtime: '2024-01-01' });

async function recordsIn(bytes) {
  const storage = memoryStorage();
  (await storage.createSegment('c', { sequence: 0, offset: 0 })).write(bytes, { at: 0 });
  const records = [];
  for await (const block of readBlocks(storage, 'c', undefined)) records.push([...format.recordsOf(block)]);
  return records;
}

export const IMPORTS = {
  segment: {
    samples: [joinBytes([format.encodeHeader(format.SEGMENT_MAGIC, {}), BUNDLE.subarray(HEAD_BYTES)])],
    read: recordsIn,
  },
  bundle: { samples: [BUNDLE], read: opened('a.sonde') },
  'bundle-head': {
    samples: [HEAD, CAPTURES_ALONE].map((head) => JSON.stringify(head)),
    seal(json) {
      const preface = Buffer.from(BUNDLE.subarray(0, format.PREFACE_BYTES));
      preface.writeUInt32LE(json.length, 12);
      preface.writeUInt32LE(crc32(json), 16);
      return joinBytes([preface, json, BUNDLE.subarray(HEAD_BYTES)]);
    },
    read: opened('a.sonde'),
  },
  'bundle-records': {
    samples: [BUNDLE.subarray(HEAD_BYTES + format.BLOCK_HEAD_BYTES, -format.BLOCK_HEAD_BYTES)],
    seal(records) {
      const block = Buffer.concat([BUNDLE.subarray(HEAD_BYTES, HEAD_BYTES + format.BLOCK_HEAD_BYTES), records]);
      block.writeUInt32LE(block.length, 8);
      block.writeUInt32LE(crc32(block.subarray(8)), 4);
      return joinBytes([BUNDLE.subarray(0, HEAD_BYTES), block, BUNDLE.subarray(-format.BLOCK_HEAD_BYTES)]);
    },
    read: opened('a.sonde'),
  },
  'backup-records': {
    samples: [JSON.stringify(await partsOf(BACKUP))],
    async read(bytes) {
      const [pieces, parts] = [[], jsonIn(textOf(bytes).replace(TOO_DEEP, '')) ?? []];
      const writer = new FrameWriter(async (piece) => void pieces.push(piece));
      await writer.start(origin.database.version);
      for (const part of [...Object.values(parts), { kind: 'end' }]) await writer.add(part);
      return restored(joinBytes(pieces));
    },
  },
  backup: {
    samples: [BACKUP],
    read: restored,
  },
  project: { samples: [JSON.stringify(PROJECT)], read: opened('a.sonde.json') },
  studio: { samples: [JSON.stringify(PUMP_STATION)], read: opened('a.ssproj') },
  'csv-file': { samples: TABLES, read: opened('a.csv') },
  template: { samples: [JSON.stringify(TEMPLATE)], read: (bytes) => checkTemplate(jsonIn(textOf(bytes))) },
  pack: { samples: [JSON.stringify(PACK)], read: (bytes) => parsePack(textOf(bytes)) },
  skill: { samples: [SKILL, SKILLS], read: (bytes) => readSkills('a.md', bytes).skills.map(fileOfSkill) },
};
