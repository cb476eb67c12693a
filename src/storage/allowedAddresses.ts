import { createStore } from 'zustand/vanilla';
import type { AddressService } from '../commands/address';
import type { Database } from './database';
import { startingWith } from './keyRanges';

const PREFIX = 'address ';

/** The addresses that a person has let projects contact. They belong to this browser, so no project can bring its own. */
export class AllowedAddresses implements AddressService {
  readonly store = createStore<string[]>(() => []);

  constructor(private readonly database: Database) {}

  /** Always from the database, since another tab may have revoked one. */
  async list(): Promise<string[]> {
    const keys = await this.database.getAllKeys('arming', startingWith(PREFIX));
    const addresses = keys.map((key) => key.slice(PREFIX.length));
    this.store.setState(addresses, true);
    return addresses;
  }

  async allow(address: string): Promise<void> {
    await this.database.put('arming', { allowedMs: Date.now() }, PREFIX + address);
    await this.list();
  }

  async revoke(address: string): Promise<void> {
    await this.database.delete('arming', PREFIX + address);
    await this.list();
  }
}
