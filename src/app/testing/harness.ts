import 'fake-indexeddb/auto';
import { IDBFactory } from 'fake-indexeddb';
import { createStore } from 'zustand/vanilla';
import { Assistant } from '../../agent/assistant';
import { contextFor } from '../../agent/context';
import { ALL_COMMANDS } from '../../commands/all';
import { Registry } from '../../commands/registry';
import { checkProject } from '../../core/project/project';
import { openDatabase } from '../../storage/database';
import { Shelf } from '../../storage/shelf';
import { Engine } from '../../workers/engine';
import { ProjectSession } from '../projectSession';

export function freshDatabase() {
  globalThis.indexedDB = new IDBFactory();
  return openDatabase();
}

const fail = (message) => {
  throw new Error(message);
};

/**
 * The real registry, engine and assistant in one thread, with a source `dev` that has printed `text`.
 * `replies` are the model's, in order; the last one repeats.
 */
export async function startHarness(text = 'temp:20,hum:40\ntemp:22,hum:41\ntemp:24,hum:42\n') {
  const written = [];
  let listener;
  const link = {
    open: async (_config, opened) => void (listener = opened),
    close: async () => {},
    adjust: async () => true,
    write: async (bytes) => void written.push(...bytes),
    sendBreak: async () => void written.push('break'),
    signals: async () => ({}),
  };
  const engine = new Engine(
    () => link,
    async () => {},
  );
  const database = await freshDatabase();
  const project = new ProjectSession(new Shelf(database, 'projects', checkProject, fail), engine, async () => {});
  const registry = new Registry(ALL_COMMANDS, () => services);
  const replies = [];
  const requests = [];
  let callCount = 0;
  const provider = {
    async complete({ entries, tools, system }) {
      requests.push(structuredClone({ entries, tools, system }));
      const { calls = [], ...reply } = replies.length > 1 ? replies.shift() : replies[0];
      const spell = (args) => (typeof args === 'string' ? args : JSON.stringify(args));
      return {
        text: '',
        reasoning: '',
        ...reply,
        calls: calls.map(([name, args]) => ({ id: `c${callCount++}`, name, arguments: spell(args) })),
      };
    },
  };
  const assistant = new Assistant({
    registry,
    shelf: new Shelf(database, 'conversations', (stored) => stored, fail),
    profiles: {
      current: { id: 'p', baseUrl: 'https://model.test/v1', isLocal: false },
      providerFor: async () => provider,
    },
    context: async (entries) => contextFor(project.history.project, await engine.snapshot(), entries),
  });
  const services = {
    project,
    engine,
    assistant,
    view: createStore(() => ({ windowS: 'auto', hidden: [] })),
    devices: { recall: () => undefined },
  };
  const run = (name, args?) => registry.run(name, args);
  const print = (more) => listener.data(new TextEncoder().encode(more), performance.timeOrigin + performance.now());

  await run('source.add', { id: 'dev', link: { kind: 'serial' } });
  await run('source.connect', { id: 'dev' });
  print(text);
  return { run, print, written, replies, requests, assistant };
}
