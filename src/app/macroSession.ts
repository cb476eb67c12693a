import { createStore } from 'zustand/vanilla';
import type { LaunchMacro, MacroService, MacroState } from '../commands/services/macroService';
import { digestOf } from '../core/digest';
import type { MacroCode } from '../core/project/macro';
import type { Database } from '../storage/database';

const LOCK = 'macros locked';

const keyOf = async ({ language, code }: MacroCode): Promise<string> =>
  `macro ${await digestOf(`${language}\n${code}`)}`;

const inFrame: LaunchMacro = async (...request) => (await import('./macroFrame')).launchInFrame(...request);

/** The lock, and which code has been read, belong to this browser. No project can bring or lift them. */
export class MacroSession implements MacroService {
  readonly store = createStore<MacroState>(() => ({ isLocked: false, run: undefined }));
  current: MacroService['current'];

  constructor(
    private readonly database: Database,
    readonly launch = inFrame,
  ) {}

  /** Always from the database, since another tab may have changed it. */
  async isLocked(): Promise<boolean> {
    const isLocked = (await this.database.get('arming', LOCK)) === true;
    if (isLocked !== this.store.getState().isLocked) this.store.setState({ isLocked });
    return isLocked;
  }

  async setLocked(isLocked: boolean): Promise<void> {
    await this.database.put('arming', isLocked, LOCK);
    this.store.setState({ isLocked });
  }

  async isTrusted(macro: MacroCode): Promise<boolean> {
    return (await this.database.get('arming', await keyOf(macro))) === true;
  }

  async trust(macro: MacroCode): Promise<void> {
    await this.database.put('arming', true, await keyOf(macro));
  }
}
