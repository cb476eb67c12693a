import type { Database } from './database';

/** In sessionStorage: the keys that last only as long as the tab. */
export const TAB_KEYS = 'sonde.keys';

const vault = (): Promise<typeof import('./keyVault')> => import('./keyVault');

/**
 * API keys, passwords and tokens, kept as the admin has chosen (see keyVault.ts). That keeps them out of anything that dumps
 * this origin's storage. It does not stop code running on this origin. Only the page can use it, not a worker.
 */
export class KeyStore {
  constructor(private readonly database: Database) {}

  /** `purpose` is authenticated with the secret, which then opens for no other. */
  async save(id: string, purpose: string, secret: string): Promise<void> {
    return (await vault()).saveKey(this.database, id, purpose, secret);
  }

  async load(id: string, purpose: string): Promise<string> {
    return (await vault()).loadKey(this.database, id, purpose);
  }

  async remove(id: string): Promise<void> {
    return (await vault()).removeKey(this.database, id);
  }
}
