import type { Account, LinkAccessService } from '../commands/services/linkAccessService';
import type { Database } from './database';
import { startingWith } from './keyRanges';
import { KeyStore } from './keyStore';

const PREFIX = 'link ';

/** A password is sealed to its address and user name, and opens for no other. */
const keyOf = ({ url, username = '' }: Account): string => PREFIX + JSON.stringify([url, username]);

export class LinkAccess implements LinkAccessService {
  private readonly keys: KeyStore;

  constructor(private readonly database: Database) {
    this.keys = new KeyStore(database);
  }

  async list(): Promise<{ url: string; users: string[] }[]> {
    const namesIn = async (store: 'arming' | 'keys'): Promise<string[]> =>
      (await this.database.getAllKeys(store, startingWith(PREFIX))).map((key) => key.slice(PREFIX.length));
    const accounts = (await namesIn('keys')).map((name) => JSON.parse(name) as [url: string, user: string]);
    const urls = new Set([...(await namesIn('arming')), ...accounts.map(([url]) => url)]);
    return Array.from(urls, (url) => ({ url, users: accounts.flatMap(([own, user]) => (own === url ? user : [])) }));
  }

  async isAllowed(url: string): Promise<boolean> {
    return (await this.database.count('arming', PREFIX + url)) > 0;
  }

  async allow(url: string): Promise<void> {
    await this.database.put('arming', { allowedMs: Date.now() }, PREFIX + url);
  }

  async forget(url: string): Promise<void> {
    const { users = [] } = (await this.list()).find((each) => each.url === url) ?? {};
    for (const username of users) await this.setPassword({ url, username }, null);
    await this.database.delete('arming', PREFIX + url);
  }

  setPassword(account: Account, password: string | null): Promise<void> {
    const key = keyOf(account);
    return password === null ? this.keys.remove(key) : this.keys.save(key, key, password);
  }

  async password(account: Account): Promise<string | undefined> {
    const key = keyOf(account);
    return (await this.database.count('keys', key)) > 0 ? this.keys.load(key, key) : undefined;
  }
}
