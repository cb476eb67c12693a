import type { StoreApi } from 'zustand/vanilla';
import type { Pack } from '../../core/extensions/pack';
import type { Skill } from '../../core/extensions/skill';
import type { SkillsRead } from '../../core/extensions/skillFiles';

/** A file that has been opened, and waits for the user to read what it holds. */
export type Offer = { name: string; file: Blob } & (({ kind: 'skills' } & SkillsRead) | { kind: 'packs'; pack: Pack });

export interface ExtensionState {
  /** Counts this tab's changes, so that lists on screen can follow them. */
  revision: number;
  offers: Offer[];
}

export type ExtensionKind = Offer['kind'];

/** Skills and packs belong to this browser, and serve every project. */
export interface ExtensionService {
  readonly store: StoreApi<ExtensionState>;
  builtInSkills(): Promise<Skill[]>;
  read(kind: ExtensionKind): Promise<Map<string, unknown>>;
  /** All or nothing. A key with no value is removed. */
  write(kind: ExtensionKind, records: [key: string, value?: object | undefined][]): Promise<void>;
}
