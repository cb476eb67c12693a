import { produce } from 'immer';
import type { Change, History } from './history';
import { commit } from './history';
import type { Project } from './project';
import { checkEdited } from './projectSchema';

export function draftChange(before: Project, shown: Project['widgets'], edit: (draft: Project) => void): Change {
  const after = produce(before, (draft) => void edit(draft));
  checkEdited(before, after);
  return { before, after, shown };
}

/** One more step, for an edit that is not a command's own. */
export const edited = (history: History, label: string, edit: (draft: Project) => void): History =>
  commit(history, { ...draftChange(history.project, history.project.widgets, edit), label });
