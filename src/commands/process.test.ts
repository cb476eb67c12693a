import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { overlap, rectOf } from '../core/process/geometry';
import { SYMBOL_KINDS } from '../core/process/screen';

async function start() {
  const { run } = await startHarness();
  await run('widget.add', { kind: 'process', id: 'plant' });
  const edit = (name, args) => run(name, { widget: 'plant', ...args });
  await edit('symbol.set', { id: 'tank', kind: 'tank', channel: 'dev.hum', max: 50 });
  await edit('symbol.set', { id: 'pump', kind: 'pump' });
  await edit('pipe.set', { from: 'tank', to: 'pump' });
  return { edit, screen: async () => (await run('project.get')).widgets.plant };
}

test('symbols without a place are put where they touch no other', async () => {
  const { edit, screen } = await start();
  for (const kind of SYMBOL_KINDS) await edit('symbol.set', { kind });
  const rects = Object.values((await screen()).symbols).map(rectOf);
  expect(rects).toHaveLength(11);
  expect(rects.filter((a) => rects.some((b) => a !== b && overlap(a, b)))).toEqual([]);
});

test('a change names only what changes, and a symbol takes its pipes with it', async () => {
  const { edit, screen } = await start();
  await edit('symbol.set', { id: 'tank', label: 'Feed', max: null, x: 10, y: 20 });
  await edit('symbol.move', { ids: ['tank'], dx: 5, dy: -5 });
  await edit('pipe.set', { from: 'tank', to: 'pump', channel: 'dev.temp' });
  const { symbols, pipes } = await screen();
  expect(symbols.tank).toEqual({ kind: 'tank', label: 'Feed', channel: 'dev.hum', x: 15, y: 15 });
  expect(pipes).toEqual({ tank_pump: { from: 'tank', to: 'pump', channel: 'dev.temp' } });
  await edit('symbol.remove', { ids: ['pump'] });
  expect((await screen()).pipes).toEqual({});
});

test.each([
  ['symbol.set', { id: 'tnak', x: 1 }, 'Did you mean "tank"?'],
  ['symbol.set', { label: 'New' }, 'a new symbol needs one of tank'],
  ['symbol.set', { id: 'pump', max: 5 }, 'A pump has only'],
  ['symbol.set', { id: 'tank', min: 60 }, 'Full must be above empty'],
  ['symbol.set', { id: 'pump', channel: 'dev.tmp' }, 'Did you mean "dev.temp"?'],
  ['symbol.set', { id: 'pump', workspace: 'nowhere' }, 'no workspace "nowhere"'],
  ['symbol.set', { id: 'channel', kind: 'fan' }, 'An id cannot be'],
  ['symbol.set', { widget: 'plot_temp', kind: 'fan' }, 'is a plot'],
  ['symbol.move', { ids: ['pump'], dx: 1e9, dy: 0 }, '10000'],
  ['pipe.set', { from: 'tank', to: 'tank' }, 'two different symbols'],
  ['pipe.set', { from: 'tank', to: 'drain' }, 'no symbol "drain"'],
])('%s refuses %j', async (name, args, message) => {
  const { edit, screen } = await start();
  const before = await screen();
  await expect(edit(name, args)).rejects.toThrow(message);
  expect(await screen()).toEqual(before);
});
