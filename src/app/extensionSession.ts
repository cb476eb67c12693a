import { createStore } from 'zustand/vanilla';
import type { ExtensionService, ExtensionState } from '../commands/services/extensionService';
import type { Database } from '../storage/database';

export function startExtensions(database: Database): ExtensionService {
  const store = createStore<ExtensionState>(() => ({ revision: 0, offers: [] }));
  return {
    store,
    builtInSkills: async () => (await import('../agent/skills/builtIn')).BUILT_IN_SKILLS,
    async read(kind) {
      const records = database.transaction(kind).store;
      const [keys, values] = await Promise.all([records.getAllKeys(), records.getAll()]);
      return new Map(keys.map((key, i) => [key, values[i]]));
    },
    async write(kind, records) {
      const { store: stored, done } = database.transaction(kind, 'readwrite');
      await Promise.all([
        ...records.map(([key, value]) => (value ? stored.put(value, key) : stored.delete(key))),
        done,
      ]);
      store.setState(({ revision }) => ({ revision: revision + 1 }));
    },
  };
}
