// For commands whose role depends on their arguments.
import type { AdminService, Permitted } from './adminService';
import type { Role } from './command';
import type { Services } from './services';

/** What the admin permitted, in operator mode and in the project that it was for. */
export function permittedIn({ admin, project }: Services): Permitted | undefined {
  const { lock } = admin.store.getState().record;
  return lock?.isOperating && lock.permitted?.project === project.id ? lock.permitted : undefined;
}

export const operatorIf = (isOperators: boolean, services: Services): Role =>
  isOperators && permittedIn(services) ? 'operator' : 'user';

export const anyoneSwitchesOff = ({ on }: { on: boolean }): Role => (on ? 'admin' : 'user');

/** Where keys last only as long as a tab, each new tab needs its own typed in. */
export const roleToEnter = (secret: string | null | undefined, admin: AdminService): Role =>
  secret && admin.store.getState().record.keys === 'tab' ? 'user' : 'admin';
