import { expect, test } from 'vitest';
import { LIMITS } from '../limits';
import { draftChange, edited } from './drafting';
import { commit, startHistory } from './history';
import { undoTurn } from './undoTurn';
import { newProject, workspaceOrder } from './project';

const source = {
  name: 'A',
  instance: 'a',
  link: { kind: 'demo', device: 'motor' },
  decoder: { kind: 'auto' },
  clock: { kind: 'auto' },
};
const value = (workspace) => ({ kind: 'value', channel: 'a.v', workspace, box: { x: 0, y: 0, w: 3, h: 2 } });

const afterTurn = (edit) => {
  const history = startHistory({ ...newProject(), sources: { a: source } });
  return commit(history, { ...draftChange(history.project, {}, edit), label: 'Turn', turn: 't' });
};
const addRig = (draft) => {
  draft.workspaces.rig = { name: 'Rig', automatic: false, position: 1 };
  draft.groups.power = { name: 'Power', channels: ['a.v'] };
  draft.widgets.theirs = value('rig');
};

test("a turn's workspace and group are taken back, and the user's later ones stay", () => {
  const history = edited(afterTurn(addRig), 'Mine', (draft) => {
    draft.workspaces.mine = { name: 'Mine', automatic: false, position: 2 };
    draft.widgets.mine = value('mine');
  });
  const { workspaces, widgets, groups } = undoTurn(history, 't').project;
  expect([workspaceOrder(workspaces), Object.keys(widgets), groups]).toEqual([['overview', 'mine'], ['mine'], {}]);
});

test('a turn cannot be taken back from under a widget in its workspace', () => {
  const history = edited(afterTurn(addRig), 'Mine', (draft) => (draft.widgets.mine = value('rig')));
  expect(() => undoTurn(history, 't')).toThrow('builds on that turn');
});

test('Overview is automatic again if only its name and other workspaces were edited since', () => {
  const turn = afterTurn((draft) => {
    draft.workspaces.overview.automatic = false;
    draft.widgets.theirs = value('overview');
  });
  const history = edited(turn, 'Mine', (draft) => {
    draft.workspaces.overview.name = 'Home';
    draft.workspaces.mine = { name: 'Mine', automatic: false };
    draft.widgets.mine = value('mine');
  });
  const { workspaces, widgets } = undoTurn(history, 't').project;
  expect([workspaces.overview, Object.keys(widgets)]).toEqual([{ name: 'Home', automatic: true }, ['mine']]);
});

test('an edit is refused for an entry that it spoils, and for what it does to the whole', () => {
  const widgets = Object.fromEntries(Array.from({ length: LIMITS.widgets }, (_, i) => [`w${i}`, value('overview')]));
  const full = { ...newProject(), widgets };
  const editing = (edit) => () => draftChange(full, widgets, edit);
  expect(editing((draft) => (draft.widgets.w7.box.w = 13))).toThrow('widgets.w7.box');
  expect(editing((draft) => (draft.widgets.more = widgets.w0))).toThrow(`at most ${LIMITS.widgets} widgets`);
  expect(editing((draft) => (draft.widgets.w7.workspace = 'gone'))).toThrow('no workspace "gone"');
  expect(editing((draft) => (draft.variables.gain = undefined))).toThrow('variables.gain');
});
