import { LIMITS } from '../limits';
import type { Project } from './project';

/** An edit that has been worked out and checked. The documents share all that it left alone. */
export interface Change {
  before: Project;
  after: Project;
  /** The widgets on show before, which an automatic dashboard does not store. */
  shown: Project['widgets'];
}

export interface Entry extends Change {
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
