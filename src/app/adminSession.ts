import { createStore } from 'zustand/vanilla';
import type { Gate } from '../commands/registry';
import type { Services } from '../commands/services';
import type { AdminRecord, AdminService, AdminState } from '../commands/services/adminService';
import type { Database } from '../storage/database';
import type { Admin } from './admin';

/** How tabs tell each other that the record has `changed`, to `lock`, or to `restart`. */
export type AdminChannel = Pick<BroadcastChannel, 'postMessage' | 'addEventListener'>;

/** The little of the admin's lock that the first screen needs. The rest loads with the first command, or at once if there is a lock. */
export class AdminSession implements AdminService {
  readonly store = createStore<AdminState>(() => ({ record: {}, isUnlocked: false }));
  loaded: Admin | undefined;
  private loading: Promise<Admin> | undefined;

  constructor(
    readonly database: Database,
    readonly channel: AdminChannel,
    readonly services: () => Services,
  ) {
    channel.addEventListener('message', ({ data }) => void this.desk().then((desk) => desk.hear(data)));
  }

  readonly gate: Gate = async (...call) => (await this.desk()).admit(...call);

  async refresh(): Promise<void> {
    const record = ((await this.database.get('settings', 'admin')) as AdminRecord | undefined) ?? {};
    this.store.setState({ record });
    if (record.lock) await this.desk();
  }

  desk(): Promise<Admin> {
    return (this.loading ??= import('./admin').then((module) => (this.loaded = new module.Admin(this))));
  }
}
