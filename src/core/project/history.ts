import { produce } from 'immer';
import { inputsOf, variablesOf } from '../computed/kinds';
import { isSame } from '../isSame';
import { LIMITS } from '../limits';
import { widgetsIn } from './autoDashboard';
import { sourceOf } from './keys';
import type { Project } from './project';
import { checkProject, collectionsOf, MAIN_WORKSPACE } from './project';
import { channelsOf, sourcesOf } from './references';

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

const isAutomatic = ({ workspaces }: Project): boolean => workspaces[MAIN_WORKSPACE]!.automatic;

function takeBack(draft: Project, { before, after, shown }: Entry): void {
  const conflict = new Error('A later edit builds on that turn. Use Undo in the toolbar to go back step by step.');
  const isSwitched = isAutomatic(before) !== isAutomatic(after);
  const isEditedSince = !isSame(widgetsIn(draft.widgets, MAIN_WORKSPACE), widgetsIn(after.widgets, MAIN_WORKSPACE));
  if (isSwitched && isEditedSince && isAutomatic(after)) throw conflict;
  // A dashboard that the user has edited since stays theirs, so its automatic widgets come back as their own.
  const earlier = isSwitched && isEditedSince ? { ...before, widgets: shown } : before;
  if (isSwitched && !isEditedSince) draft.workspaces[MAIN_WORKSPACE]!.automatic = isAutomatic(before);
  // That is settled now, and must not make a later change of the workspace's name a conflict.
  const [old, made] = [earlier, after].map((project) =>
    collectionsOf(
      produce(project, ({ workspaces }) => void (workspaces[MAIN_WORKSPACE]!.automatic = isAutomatic(draft))),
    ),
  );
  if (draft.name === after.name) draft.name = before.name;
  for (const [collection, current] of Object.entries(collectionsOf(draft))) {
    const [from, to] = [old![collection]!, made![collection]!];
    for (const id of Object.keys({ ...from, ...to })) {
      if (from[id] === to[id] || isSame(from[id], to[id])) continue;
      if (!isSame(current[id], to[id])) throw conflict;
      if (id in from) current[id] = from[id];
      else delete current[id];
    }
  }
  if (missesWhatWasTakenBack(draft, after)) throw conflict;
}

function missesWhatWasTakenBack(draft: Project, after: Project): boolean {
  const users = [draft.widgets, draft.groups, draft.alarms, draft.senders].flatMap(Object.values<object>);
  const computed = Object.values(draft.computed);
  const channels = [...users.flatMap(channelsOf), ...computed.flatMap(inputsOf)];
  return (
    channels.some((id) => !(sourceOf(id) in draft.sources) || (id in after.computed && !(id in draft.computed))) ||
    users.flatMap(sourcesOf).some((id) => id in after.sources && !(id in draft.sources)) ||
    computed.flatMap(variablesOf).some((name) => name in after.variables && !(name in draft.variables)) ||
    Object.values(draft.widgets).some(({ workspace }) => !(workspace in draft.workspaces))
  );
}
