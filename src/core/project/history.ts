import type { Patch } from 'immer';
import { applyPatches, enablePatches, produceWithPatches } from 'immer';
import { LIMITS } from '../limits';
import type { Project } from './project';
import { checkProject } from './project';

enablePatches();

/** An edit that has been worked out and checked, but not applied. */
export interface Change {
  before: Project;
  after: Project;
  patches: Patch[];
  inverse: Patch[];
}

interface Entry extends Pick<Change, 'patches' | 'inverse'> {
  label: string;
  /** The assistant's turn that made it. */
  turn: string | undefined;
}

/** A project and the edits around it. Immutable: every function returns the next one. */
export interface History {
  project: Project;
  past: Entry[];
  future: Entry[];
}

export const startHistory = (project: Project): History => ({ project, past: [], future: [] });

export function draftChange(before: Project, edit: (draft: Project) => void): Change {
  const [after, patches, inverse] = produceWithPatches(before, (draft) => void edit(draft));
  checkProject(after);
  return { before, after, patches, inverse };
}

export function commit(history: History, change: Change, label: string, turn?: string): History {
  if (change.before !== history.project) throw new Error('The project changed in the meantime. Try again.');
  if (change.patches.length === 0) return history;
  const last = history.past.at(-1);
  const past =
    turn !== undefined && last?.turn === turn
      ? history.past.with(-1, {
          ...last,
          patches: [...last.patches, ...change.patches],
          inverse: [...change.inverse, ...last.inverse],
        })
      : [
          ...history.past.slice(1 - LIMITS.undoSteps),
          { label, turn, patches: change.patches, inverse: change.inverse },
        ];
  return { project: change.after, past, future: [] };
}

export function undo(history: History): History {
  const entry = history.past.at(-1);
  if (!entry) return history;
  return {
    project: applyPatches(history.project, entry.inverse),
    past: history.past.slice(0, -1),
    future: [...history.future, entry],
  };
}

export function redo(history: History): History {
  const entry = history.future.at(-1);
  if (!entry) return history;
  return {
    project: applyPatches(history.project, entry.patches),
    past: [...history.past, entry],
    future: history.future.slice(0, -1),
  };
}

/** Undoes all that one turn did, and keeps the user's other edits unless they build on it. */
export function undoTurn(history: History, turn: string): History {
  const first = history.past.findIndex((entry) => entry.turn === turn);
  if (first < 0) throw new Error('That turn has nothing left to undo.');
  if (first === history.past.length - 1) return undo(history);
  const own = history.past.filter((entry) => entry.turn === turn);
  const later = history.past.slice(first).filter((entry) => entry.turn !== turn);
  const dependent = later.find(({ patches }) =>
    own.some((entry) => entry.patches.some((a) => patches.some((b) => conflicts(a, b)))),
  );
  if (dependent)
    throw new Error(
      `A later edit ("${dependent.label}") builds on that turn. Use Undo in the toolbar to go back step by step.`,
    );
  const change = draftChange(history.project, (draft) =>
    applyPatches(
      draft,
      own.toReversed().flatMap(({ inverse }) => inverse),
    ),
  );
  const untagged = history.past.map((entry) => (entry.turn === turn ? { ...entry, turn: undefined } : entry));
  return commit({ ...history, past: untagged }, change, `Undo "${own[0]!.label}"`);
}

/** Two edits conflict if they touch the same entry. Any widget depends on its workspace not being automatic. */
function conflicts({ path: earlier }: Patch, { path: later }: Patch): boolean {
  if (earlier[0] === 'workspaces' && later[0] === 'widgets') return true;
  return earlier[0] === later[0] && (earlier.length < 2 || later.length < 2 || earlier[1] === later[1]);
}
