import type { Project } from '../core/project/project';
import { isControl } from '../core/project/widgets/controls';
import { controlFingerprint } from '../core/send/fingerprint';
import type { Permitted } from './adminService';

/** Whether this is a control that the admin permitted, and still sends what it did then. */
export function isPermittedControl(permitted: Permitted | undefined, project: Project, id: string): boolean {
  const widget = project.widgets[id];
  if (!permitted || !widget || !isControl(widget)) return false;
  return permitted.controls[id] === controlFingerprint(project, widget);
}
