import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { Macro } from '../../core/project/macro';

/** What no saved macro's id can be. */
export const NEW_PREFIX = '+';

export interface Draft extends Macro {
  /** The saved code that it began as. Another project may have another macro with the same id. */
  base?: string | undefined;
}

export interface Desk {
  chosen: string | undefined;
  /** By the macro's id, or by a key that begins with NEW_PREFIX. */
  drafts: Record<string, Draft>;
  limitS: number | undefined;
}

/** What is typed but not saved. It outlasts the panel, and a reload of this tab. */
export const createDesk = (): StoreApi<Desk> =>
  createStore(
    persist((): Desk => ({ chosen: undefined, drafts: {}, limitS: undefined }), {
      name: 'sonde.macros',
      storage: createJSONStorage(() => sessionStorage),
    }),
  );

export const STARTERS: Record<Macro['language'], string> = {
  javascript: `// The RMS of every channel.
const names = [], levels = [];
for (const { id } of await sonde.channels()) {
  try {
    const { values } = await sonde.apply('statistics', id);
    names.push(id);
    levels.push(values.rms);
  } catch (error) {
    print('Left out:', error.message);
  }
}
print(names.length, 'channels measured');
sonde.show(sonde.table({ Channel: names, RMS: levels }));
`,
  python: `# The RMS of every channel. There is no numpy: use sonde.apply.
names, levels = [], []
for channel in await sonde.channels():
    try:
        outcome = await sonde.apply("statistics", channel.id)
        names.append(channel.id)
        levels.append(outcome.values.rms)
    except sonde.Error as error:
        print("Left out:", error)
print(len(names), "channels measured")
sonde.show(sonde.table({"Channel": names, "RMS": levels}))
`,
};
