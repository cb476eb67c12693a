import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { overlaps } from '../core/project/placement';
import { specFor, WIDGET_KIND_NAMES } from '../core/project/widget';
import { checkLayout } from './dashboard/layoutCheck';

const stepsOf = (...steps) => ({ steps: steps.map(([command, args]) => ({ command, args })) });

test('one channel or a list serves either kind of option, and a group names its widget', async () => {
  const { run } = await startHarness();
  await run('group.set', { name: 'Air', channels: ['dev.hum', 'dev.temp', 'dev.hum'] });
  await run('widget.add', { id: 'a', kind: 'plot', channel: 'dev.hum' });
  await run('widget.add', { id: 'b', kind: 'gauge', channels: ['dev.hum'] });
  await run('widget.add', { id: 'c', kind: 'plot', group: 'air' });
  expect(await run('widget.list')).toMatchObject({
    a: { channels: ['dev.hum'] },
    b: { channel: 'dev.hum' },
    c: { title: 'Air', channels: ['dev.hum', 'dev.temp'] },
  });
});

test('a kind whose channels have roles finds them, and says which it took', async () => {
  const { run } = await startHarness('alt:9,lon:5.8,lat:52.1,pitch:2,roll:1\n'.repeat(3));
  expect((await run('widget.add', { kind: 'map' })).channels).toEqual(['dev.lat', 'dev.lon']);
  expect((await run('widget.add', { kind: 'attitude' })).channels).toEqual(['dev.roll', 'dev.pitch']);
  await expect(run('widget.add', { kind: 'gauge' })).rejects.toThrow('channel: This is required');
});

test.each([
  ['widget.add', { kind: 'gauge', channels: ['dev.temp', 'dev.hum'] }, 'a gauge has no place for dev.hum'],
  ['widget.add', { kind: 'gauge', channel: 'dev.temp', colour: 1 }, 'colour: a gauge has only title,'],
  ['widget.add', { kind: 'gauge', channel: 'dev.temp', workspace: 'overveiw' }, 'Did you mean "overview"?'],
  ['widget.add', { kind: 'plot', group: 'air' }, 'there is no group "air"'],
  ['widget.update', { id: 'plot_temp', min: 'low' }, 'min: Invalid input: expected number'],
  ['widget.update', { id: 'plot_temp', channels: null }, 'a widget needs a channel'],
  ['widget.update', { id: 'plot_temp', channels: ['dev.hmu'] }, 'Did you mean "dev.hum"?'],
  ['widget.update', { id: 'plot_temp', kind: 'gauge' }, 'a widget keeps its kind'],
  ['workspace.add', { id: 'overview', name: 'Again' }, 'there is already a workspace "overview"'],
  ['workspace.remove', { id: 'overview' }, 'Overview is always there'],
  ['group.set', { name: 'Air' }, 'channels: This is required'],
  ['group.set', { name: 'Air', channels: ['dev.tmp'] }, 'Did you mean "dev.temp"?'],
])('%s %j is refused with the reason', async (name, args, message) => {
  const { run } = await startHarness();
  const before = await run('project.get');
  await expect(run(name, args)).rejects.toThrow(message);
  expect(await run('project.get')).toEqual(before);
});

test('widget.kinds names every kind, and spells out the options of those asked for', async () => {
  const { run } = await startHarness(null);
  expect(Object.keys(await run('widget.kinds'))).toEqual(WIDGET_KIND_NAMES);
  const { gauge, toggle } = await run('widget.kinds', { kinds: ['gauge', 'toggle'] });
  expect(toggle.options.slice(1, 3)).toEqual(['on?:number|string=1', 'off?:number|string=0']);
  expect(gauge.options).toEqual(expect.arrayContaining(['channel:string', expect.stringMatching(/^min\?:number/)]));
});

test('Overview stays automatic while another workspace is built, copied, emptied and removed', async () => {
  const { run, print } = await startHarness();
  await run(
    'project.change',
    stepsOf(
      ['workspace.add', { name: 'Rig' }],
      ['widget.add', { kind: 'plot', channel: 'dev.temp', workspace: 'rig' }],
    ),
  );
  await run('widget.update', { id: 'plot_temp_2', min: 0 });
  await run('widget.duplicate', { id: 'plot_temp', workspace: 'rig' });
  expect(await run('workspace.duplicate', { id: 'rig' })).toEqual({ id: 'rig_copy' });
  await run('widget.remove', { id: 'plot_temp_3' });
  await run('workspace.remove', { id: 'rig' });
  print('temp:20,hum:40,wind:30\n'.repeat(5));
  expect(Object.values(await run('widget.list'))).toMatchObject([
    { workspace: 'rig_copy', min: 0, channels: ['dev.temp'] },
    { workspace: 'rig_copy', channels: ['dev.temp', 'dev.hum'] },
    { workspace: 'overview', channels: ['dev.temp', 'dev.hum', 'dev.wind'] },
  ]);
});

test('a tile that moves to another workspace is placed there, and a reset leaves it', async () => {
  const { run } = await startHarness();
  await run('workspace.add', { name: 'Rig' });
  await run('widget.add', {
    id: 'first',
    kind: 'value',
    channel: 'dev.hum',
    workspace: 'rig',
    box: { x: 0, y: 0, w: 3, h: 2 },
  });
  await run('widget.add', { id: 'second', kind: 'value', channel: 'dev.temp', box: { x: 0, y: 0, w: 3, h: 2 } });
  await run('widget.update', { id: 'second', workspace: 'rig' });
  await run('dashboard.reset');
  expect((await run('project.get')).widgets).toEqual({
    first: expect.objectContaining({ box: { x: 0, y: 0, w: 3, h: 2 } }),
    second: expect.objectContaining({ workspace: 'rig', box: { x: 3, y: 0, w: 3, h: 2 } }),
  });
});

test('an arranged tile pushes down those that it covers, in its own workspace only', async () => {
  const { run } = await startHarness();
  const box = { x: 0, y: 0, w: 3, h: 2 };
  await run('workspace.add', { name: 'Rig' });
  await run('widget.add', { id: 'apart', kind: 'value', channel: 'dev.hum', workspace: 'rig', box });
  await run('widget.add', { id: 'moved', kind: 'value', channel: 'dev.hum' });
  await run('dashboard.arrange', { boxes: { moved: box } });
  expect(await run('widget.list')).toMatchObject({ apart: { box }, moved: { box }, plot_temp: { box: { y: 2 } } });
});

test('tiles added in one change all stay in view, apart and readable', async () => {
  const { run } = await startHarness();
  const kinds = ['gauge', 'gauge', 'plot', 'gauge', 'value', 'value'];
  await run('project.change', stepsOf(...kinds.map((kind) => ['widget.add', { kind, channel: 'dev.temp' }])));
  const boxes = Object.values(await run('widget.list')).map(({ box }) => box);
  expect(boxes.filter(({ y, h }) => y + h <= 12)).toHaveLength(7);
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([]);
  expect(await run('dashboard.check')).toEqual([]);
});

test('removing a channel takes it out of groups, and an emptied group goes', async () => {
  const { run } = await startHarness();
  await run('channel.smooth', { id: 'dev.temp', samples: 2 });
  await run('group.set', { name: 'Both', channels: ['dev.temp_avg', 'dev.temp'] });
  await run('group.set', { name: 'One', channels: ['dev.temp_avg'] });
  await run('channel.remove', { id: 'dev.temp_avg' });
  expect((await run('project.get')).groups).toEqual({ both: { name: 'Both', channels: ['dev.temp'] } });
});

test('the layout check finds each problem, quotes no value, and its fixes work', async () => {
  const { run, print, engine } = await startHarness(null);
  await run('source.add', { id: 'dev', link: { kind: 'serial' } });
  const add = (id, args) => run('widget.add', { id, kind: 'gauge', channel: 'dev.temp', ...args });
  await add('fine', { min: 0, max: 1e6 });
  await add('low', { max: 50 });
  await add('high', { min: 900_000 });
  await add('typo', { channel: 'dev.tmep' });
  await run('widget.add', { id: 'partly', kind: 'plot', channels: ['dev.temp', 'dev.gone'] });
  await run('widget.add', { id: 'tiny', kind: 'plot', channel: 'dev.temp', box: { x: 10, y: 40, w: 2, h: 2 } });
  const codes = async () =>
    Object.fromEntries((await run('dashboard.check')).map(({ widget, code }) => [widget, code]));
  expect(await codes()).toEqual({ tiny: 'small' });
  await run('source.connect', { id: 'dev' });
  expect(await codes()).toMatchObject({ fine: 'empty' });

  print('temp:777123\n'.repeat(10));
  expect(await codes()).toEqual({ low: 'range', high: 'range', typo: 'unbound', partly: 'unbound', tiny: 'small' });
  const problems = await run('dashboard.check');
  expect(JSON.stringify(problems)).not.toContain('777');

  const document = await run('project.get');
  document.widgets.high.box = document.widgets.low.box;
  expect(
    await checkLayout({ engine, project: { history: { project: document } } }, (id) => ['low'].includes(id)),
  ).toMatchObject([
    { widget: 'low', code: 'overlap', message: 'It overlaps high.' },
    { widget: 'low', code: 'range', message: 'The data of dev.temp lies above its range. Change its max.' },
  ]);

  for (const { fix } of problems) await run('project.change', { steps: fix.steps });
  expect(await codes()).toEqual({});
  expect(Object.keys(await run('widget.list'))).toEqual(['fine', 'low', 'high', 'partly', 'tiny']);
});

test('a range may cut off a spike, but not half of a recording', async () => {
  const { run, open } = await startHarness(null);
  await open('log.csv', `v\n${Array.from({ length: 10_000 }, (_, i) => (i === 7 ? 1e9 : i)).join('\n')}\n`);
  const [{ id: channel }] = await run('channel.list');
  await run('widget.add', { id: 'all', kind: 'plot', channel, max: 10_000 });
  await run('widget.add', { id: 'half', kind: 'plot', channel, min: 5000 });
  expect(await run('dashboard.check')).toMatchObject([
    { widget: 'half', message: expect.stringMatching(/^Much of .* below/) },
  ]);
});

test('widgets are suggested from the names of channels', () => {
  const names = ['latency', 'max', 'gyro.z', 'gyro.x', 'gyro.y', 'gpsLat', 'gps_lon', 't10', 't2', 't1', 't0', 'mode'];
  const channels = names.map((name) => ({ id: `d.${name.replace('.', '_')}`, source: 'd', name, axis: '' }));
  expect(specFor('trace3d', channels)).toMatchObject({
    xChannel: 'd.gyro_x',
    yChannel: 'd.gyro_y',
    zChannel: 'd.gyro_z',
  });
  expect(specFor('map', channels)).toMatchObject({ latitudeChannel: 'd.gpsLat', longitudeChannel: 'd.gps_lon' });
  expect(specFor('heatmap', channels).channels).toEqual(['d.t0', 'd.t1', 'd.t2', 'd.t10']);
  expect(specFor('states', channels).channels).toEqual(['d.mode']);
  for (const kind of ['map', 'heatmap', 'trace3d']) expect(specFor(kind, channels.slice(0, 2))).toBeUndefined();
});
