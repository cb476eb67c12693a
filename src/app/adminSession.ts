import { createStore } from 'zustand/vanilla';
import type { AdminRecord, AdminService, AdminState } from '../commands/adminService';
import type { Gate } from '../commands/registry';
import type { Services } from '../commands/services';
import { isSame } from '../core/isSame';
import type { Database } from '../storage/database';
import type { Admin } from './admin';

/** How tabs tell each other that the record has `changed`, or to `lock`. */
export type AdminChannel = Pick<BroadcastChannel, 'postMessage' | 'addEventListener'>;

/** The little of the admin's lock that the first screen needs. The rest loads with the first command. */
export class AdminSession implements AdminService {
  readonly store = createStore<AdminState>(() => ({ record: {}, isUnlocked: false }));
  private loaded: Promise<Admin> | undefined;

  constructor(
    readonly database: Database,
    readonly channel: AdminChannel,
    readonly services: () => Services,
  ) {
    channel.addEventListener('message', ({ data }) => void this.desk().then((desk) => desk.hear(data)));
  }

  readonly gate: Gate = async (...call) => (await this.desk()).admit(...call);

  /** Who is at the keyboard, as far as can be known. */
  readonly person = (): string => {
    const { record, isUnlocked } = this.store.getState();
    return record.lock?.isOperating ? 'Operator' : isUnlocked ? 'Admin' : 'User';
  };

  async refresh(): Promise<void> {
    const record = ((await this.database.get('settings', 'admin')) as AdminRecord | undefined) ?? {};
    if (!isSame(record, this.store.getState().record)) this.store.setState({ record });
  }

  desk(): Promise<Admin> {
    return (this.loaded ??= import('./admin').then((module) => new module.Admin(this)));
  }
}
