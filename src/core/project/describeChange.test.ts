import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeChange } from './describeChange';
import { differences } from './differences';
import { newProject } from './project';

const linesFor = (from, to, shown?) => {
  const [before, after] = [from, to].map((part) => ({ ...newProject(), ...part }));
  return describeChange({ before, after, shown: shown ?? before.widgets }, []).map(({ kind, subject, details }) =>
    [kind, subject, ...details].join(' | '),
  );
};
const told = (before, after) => differences(before, after, (id) => id);
const overview = { name: 'Overview', automatic: true };
const gauge = { kind: 'gauge', channel: 'a.v', workspace: 'rig', box: { x: 0, y: 0, w: 3, h: 4 } };

test('workspaces, their widgets and groups are told while Overview stays automatic', () => {
  const workspaces = { overview, rig: { name: 'Rig', automatic: false, position: 1 } };
  const after = {
    workspaces,
    widgets: { g: { ...gauge, title: 'Bus', max: 5 } },
    groups: { p: { name: 'Power', channels: ['a.v', 'a.i'] } },
  };
  expect(linesFor({}, after, { auto: { ...gauge, workspace: 'overview' } })).toEqual([
    'add | Workspace Rig',
    'add | Gauge "Bus" of a.v | in Rig | max: 5',
    'add | Group Power | channels: adds a.v | channels: adds a.i',
  ]);
  expect(linesFor({ workspaces }, { workspaces: { ...workspaces, overview: { ...overview, position: 2 } } })).toEqual([
    'change | Workspaces | in the order Rig, Overview',
  ]);
});

test('a word that is special for a source or a widget is an ordinary setting elsewhere', () => {
  const poll = { name: 'Poll', source: 'a', period: 1, box: 'x' };
  expect(
    linesFor({ senders: { poll } }, { senders: { poll: { ...poll, source: 'b', period: 0.01, box: 'y' } } }),
  ).toEqual(['change | Sender Poll | source: a → b | period: 1 → 0.01 | box: x → y']);
});

test("a picture's bytes are only counted", () => {
  const images = (text) => ({ images: { p: { name: 'Plan', mediaType: 'image/png', base64: btoa(text) } } });
  expect(linesFor({ images: {} }, images('12345'))).toEqual(['add | Image Plan | media type: image/png | 5 bytes']);
  expect(linesFor(images('12345'), images('54321'))).toEqual(['change | Image Plan | replaced by 5 bytes']);
});

test('lists and code show what differs, and where', () => {
  const [tank, pump] = [
    { id: 'tank', levelChannel: 'a.l' },
    { id: 'pump', x: 1 },
  ];
  expect(told({ symbols: [tank, pump] }, { symbols: [{ id: 'fan', x: 2 }, tank, { ...pump, x: 3 }] })).toEqual([
    'symbol fan (new, as number 1, x: 2)',
    'symbol pump (x: 1 → 3)',
  ]);
  expect(told({ pipes: { P1: { to: 'a' }, P2: {} } }, { pipes: { P1: { to: 'b' }, P3: { to: 'c' } } })).toEqual([
    'pipe P1 (to: a → b)',
    'pipe P2 (removed)',
    'pipe P3 (new, to: c)',
  ]);
  expect(told(tank, { ...tank, levelChannel: 'a.m' })).toEqual(['level channel: a.l → a.m']);
  expect(told({ code: 'a();\nb();\nc();\nd();' }, { code: 'a();\n send();\nc();\nd();' })).toEqual([
    'code:\n- 2 | b();\n+ 2 |  send();',
  ]);
  expect(told({ text: 'on' }, { text: 'on ' })).toEqual(['text: on → "on "']);
});

test('no difference between two settings goes untold, and each new text is in what is told', () => {
  const key = fc.constantFrom('name', 'id', 'channels', 'xChannel', 'messages', 'bands', 'code');
  const { settings } = fc.letrec((tie) => ({
    settings: fc.dictionary(key, tie('value'), { maxKeys: 3, noNullPrototype: true }),
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('a.1', 'a.2', 'p\nq\nr\ns', 0, true),
      fc.array(fc.constantFrom('a.1', 'a.2'), { minLength: 1, maxLength: 3 }),
      tie('settings'),
      fc.array(tie('settings'), { minLength: 1, maxLength: 3 }),
    ),
  }));
  const leavesOf = (tree, path = []) =>
    typeof tree === 'object'
      ? Object.entries(tree).flatMap(([step, inner]) => leavesOf(inner, [...path, step]))
      : [path];
  fc.assert(
    fc.property(settings, settings, fc.nat(), fc.boolean(), (other, before, pick, isRelated) => {
      const after = JSON.parse(JSON.stringify(before));
      const leaves = leavesOf(after);
      fc.pre(leaves.length > 0);
      const path = leaves[pick % leaves.length];
      path.slice(0, -1).reduce((tree, step) => tree[step], after)[path.at(-1)] = 'b.sneaky';
      expect(told(isRelated ? before : other, after).join()).toContain('b.sneaky');
    }),
    { seed: 5, numRuns: 2000 },
  );
});
