// Every version opens what each release stored. The values are those that tools/fixtures/session.mjs put in.
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createStore } from 'zustand/vanilla';
import { collectionsOf } from '../core/project/project';
import { ProfileStorage } from '../storage/profileStorage';
import { Backups } from './backups';
import { startHarness } from './testing/harness';
import { keptVersion } from './testing/keptVersion';

const VERSIONS = readdirSync('fixtures');
const TEMPERATURES = Array.from({ length: 20 }, (_, i) => 20 + i);
const RECEIVED = TEMPERATURES.map((temp) => `temp:${temp},fan:${temp % 2}\n`).join('');
/** A later version may add to a document, and have another number. */
const whole = ({ version: _version, ...document }) => document;
const withoutInstances = (json) => JSON.parse(json, (key, value) => (key === 'instance' ? undefined : value));

async function expectOven({ run, values }) {
  expect((await values('oven.temp')).filter((value) => value !== null)).toEqual(TEMPERATURES);
  const { id } = (await run('capture.list')).find(({ source }) => source === 'oven');
  expect(atob((await run('capture.read', { id })).base64)).toBe(RECEIVED);
  expect(JSON.stringify(await run('source.sends', { id: 'oven' }))).toMatch(/heat 0.*heat 10/);
  expect(JSON.stringify(await run('source.events', { id: 'oven' }))).toContain('Door opened');
}

test('this version has its fixtures', () => {
  expect(VERSIONS).toContain(JSON.parse(readFileSync('package.json', 'utf8')).version);
});

describe.each(VERSIONS)('what %s stored', async (version) => {
  const { stores, read, start } = await keptVersion(version);
  const hasExtensions = version !== '0.3.0';

  async function expectProjects({ run, services }) {
    expect(await run('project.list')).toHaveLength(stores.projects.length);
    for (const [id, document] of stores.contents)
      expect(await services.project.read(id)).toMatchObject(whole(document));
  }

  async function expectExtensions({ run }) {
    expect(JSON.stringify(await run('skill.read', { name: 'fire-kiln' }))).toContain('Heat it slowly.');
    expect(JSON.stringify(await run('pack.list'))).toContain('Pottery');
    expect(await run('mcp.list')).toMatchObject([{ name: 'Web' }]);
    await run('project.new');
    await run('template.use', { name: 'Oven', count: 1 });
    expect(Object.values((await run('project.get')).sources)).toMatchObject([{ link: { baudRate: 57600 } }]);
  }

  test('its storage opens whole', async () => {
    const app = await start();
    const { run, values, services, database } = app;
    const project = await run('project.get');
    expect(project.name).toBe('Kiln');
    const [, stored] = stores.contents.find(([, { name }]) => name === 'Kiln');
    for (const [name, entries] of Object.entries(collectionsOf(stored))) expect(entries, name).not.toEqual({});
    await expectProjects(app);
    await expectOven(app);
    expect(await values('table.b')).toEqual([3, 6, 12]);
    const [result] = Object.keys(project.results);
    expect([...(await run('analysis.data', { id: result })).y]).toEqual([1, 2, 4]);
    expect(await run('project.versions')).not.toEqual([]);
    expect(JSON.stringify(await run('alarm.history'))).toContain('hot');
    expect(JSON.stringify(await run('sender.list'))).toContain('paused');

    const { entries, attachments } = services.assistant.chat.conversation;
    expect([entries[0].text, entries.at(-1).text]).toEqual(['Find the peak', 'Its peak is 4.']);
    expect(await (await database.get('attachments', attachments[0])).body.text()).toContain('The notes.');
    const [{ atMs }] = (await run('conversation.requests')).slice(-1);
    expect(JSON.stringify(await run('conversation.request', { atMs }))).toContain('Find the peak');
    expect(await new ProfileStorage(database).keyOf(services.providers.current)).toBe('not-a-real-key');

    if (!hasExtensions) return;
    expect(await run('audit.verify', { head: stores.audit.at(-1)[1].hash })).toMatchObject({ isIntact: true });
    await expectExtensions(app);
  });

  test('its project file and its bundle open in a new browser', async () => {
    const app = await startHarness(null);
    const file = read('project.sonde.json');
    await app.open('project.sonde.json', file);
    expect(await app.run('project.get')).toMatchObject(whole(withoutInstances(String(file))));
    await app.open('bundle.sonde', read('bundle.sonde'));
    await expectOven(app);
  });

  test.runIf(hasExtensions)('its backup and its pack open in a new browser', async () => {
    const app = await startHarness(null);
    const { run, services, database } = app;
    const disk = {};
    const files = {
      list: async () => [],
      remove: async () => {},
      create: async (id, name) => ({
        write: async (bytes) => void (disk[`captures/${id}/${name}`] ??= []).push(...bytes),
        close: async () => {},
      }),
    };
    const backups = new Backups(
      database,
      createStore(() => ({})),
      services.audit,
      async () => {},
      files,
    );
    services.backups = async () => backups;
    await run('backup.restore', { name: 'backup', file: new Blob([read('backup.sonde-backup')]) });
    await expectProjects(app);
    expect(Object.keys(disk)).toHaveLength(3);
    for (const [path, bytes] of Object.entries(disk)) expect(Buffer.from(bytes)).toEqual(read(path));
    expect(await run('conversation.list')).toMatchObject([{ title: 'Find the peak' }]);
    await expectExtensions(app);

    const other = await startHarness(null);
    await other.run('pack.install', { name: 'pack.json', base64: read('pack.json').toString('base64') });
    expect(JSON.stringify(await other.run('pack.list'))).toContain('Pottery');
  });
});
