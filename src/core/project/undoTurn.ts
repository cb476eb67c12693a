import { produce } from 'immer';
import { inputsOf, variablesOf } from '../computed/kinds';
import { isSame } from '../isSame';
import { widgetsIn } from './autoDashboard';
import { draftChange } from './drafting';
import type { Entry, History } from './history';
import { commit, stateOfTurn, undo } from './history';
import { sourceOf } from './keys';
import type { Project } from './project';
import { collectionsOf, MAIN_WORKSPACE } from './project';
import { channelsOf, sourcesOf } from './references';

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
