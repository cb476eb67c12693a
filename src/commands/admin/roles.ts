// For commands whose role depends on their arguments.
import type { Project } from '../../core/project/project';
import { isControl } from '../../core/project/widgets/controls';
import { controlFingerprint } from '../../core/send/fingerprint';
import type { Role } from '../command';
import type { Services } from '../services';
import type { AdminService, Permitted } from '../services/adminService';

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

/** Whether this is a control that the admin permitted, and still sends what it did then. */
export function isPermittedControl(permitted: Permitted | undefined, project: Project, id: string): boolean {
  const widget = project.widgets[id];
  if (!permitted || !widget || !isControl(widget)) return false;
  return permitted.controls[id] === controlFingerprint(project, widget);
}
