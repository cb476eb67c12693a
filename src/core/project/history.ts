import { produce } from 'immer';
import { inputsOf, variablesOf } from '../computed/kinds';
import { isSame } from '../isSame';
import { LIMITS } from '../limits';
import { sourceOf } from './keys';
import type { Project } from './project';
import { checkProject } from './project';
import { channelsOf } from './references';

/** An edit that has been worked out and checked. The documents share all that it left alone. */
export interface Change {
  before: Project;
  after: Project;
  /** The widgets on show before, which an automatic dashboard does not store. */
  shown: Project['widgets'];
}

interface Entry extends Change {
  label: string;
  /** The assistant's turn that made it. */
  turn?: string | undefined;
  /** The turn that it takes back. */
  undoes?: string;
}

/** A project and the edits around it. Immutable: every function returns the next one. */
export interface History {
  project: Project;
  past: Entry[];
  future: Entry[];
}

const COLLECTIONS = ['sources', 'channels', 'computed', 'variables', 'widgets', 'alarms', 'senders'] as const;

export const startHistory = (project: Project): History => ({ project, past: [], future: [] });

export function draftChange(before: Project, shown: Project['widgets'], edit: (draft: Project) => void): Change {
  const after = produce(before, (draft) => void edit(draft));
  checkProject(after);
  return { before, after, shown };
}

export function commit(history: History, entry: Entry): History {
  const { project, past } = history;
  if (entry.before !== project) throw new Error('The project changed in the meantime. Try again.');
  if (entry.after === project) return history;
  const last = past.at(-1);
  const isSameTurn = entry.turn !== undefined && last?.turn === entry.turn;
  return {
    project: entry.after,
    past: isSameTurn ? past.with(-1, { ...last, after: entry.after }) : [...past.slice(1 - LIMITS.undoSteps), entry],
    future: [],
  };
}

/** One more step, for an edit that is not a command's own. */
export const edited = (history: History, label: string, edit: (draft: Project) => void): History =>
  commit(history, { ...draftChange(history.project, history.project.widgets, edit), label });

export function undo(history: History): History {
  const entry = history.past.at(-1);
  return entry
    ? { project: entry.before, past: history.past.slice(0, -1), future: [...history.future, entry] }
    : history;
}

export function redo(history: History): History {
  const entry = history.future.at(-1);
  return entry
    ? { project: entry.after, past: [...history.past, entry], future: history.future.slice(0, -1) }
    : history;
}

export function stateOfTurn({ past, future }: History, turn: string): 'applied' | 'undone' | 'none' {
  if (past.some(({ undoes }) => undoes === turn)) return 'undone';
  if (past.some((entry) => entry.turn === turn)) return 'applied';
  return future.some((entry) => entry.turn === turn) ? 'undone' : 'none';
}

/** Undoes all that one turn did, and keeps the user's other edits unless they build on it. */
export function undoTurn(history: History, turn: string): History {
  if (stateOfTurn(history, turn) !== 'applied') throw new Error('That turn has nothing left to undo.');
  const own = history.past.filter((entry) => entry.turn === turn);
  if (own[0] === history.past.at(-1)) return undo(history);
  const change = draftChange(history.project, history.project.widgets, (draft) => {
    for (const entry of own.toReversed()) takeBack(draft, entry);
  });
  return commit(history, { ...change, label: `Undo "${own[0]!.label}"`, undoes: turn });
}

function takeBack(draft: Project, { before, after, shown }: Entry): void {
  const conflict = new Error('A later edit builds on that turn. Use Undo in the toolbar to go back step by step.');
  // A dashboard that the user has edited since stays theirs, so its automatic widgets come back as their own.
  const isEditedSince = !isSame([draft.widgets, draft.workspaces], [after.widgets, after.workspaces]);
  const earlier = isEditedSince && !isSame(before.widgets, after.widgets) ? { ...before, widgets: shown } : before;
  if (!isEditedSince) draft.workspaces = before.workspaces;
  if (draft.name === after.name) draft.name = before.name;
  for (const collection of COLLECTIONS) {
    const [old, made, current] = [earlier, after, draft].map((project): Record<string, unknown> => project[collection]);
    for (const id of Object.keys({ ...old, ...made })) {
      if (isSame(old![id], made![id])) continue;
      if (!isSame(current![id], made![id])) throw conflict;
      if (id in old!) current![id] = old![id];
      else delete current![id];
    }
  }
  const used = [
    ...Object.values(draft.widgets).flatMap(channelsOf),
    ...Object.values(draft.computed).flatMap(inputsOf),
  ];
  if (used.some((id) => !(sourceOf(id) in draft.sources) || (id in after.computed && !(id in draft.computed))))
    throw conflict;
  const variables = Object.values(draft.computed).flatMap(variablesOf);
  if (variables.some((name) => name in after.variables && !(name in draft.variables))) throw conflict;
}
