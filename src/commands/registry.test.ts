import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

test.each([
  ['widget.ad', {}, 'there is no command "widget.ad". Did you mean "widget.add"?'],
  ['widget.add', { kind: 'gauge', channel: 'dev.tmep' }, 'there is no channel "dev.tmep". Did you mean "dev.temp"?'],
  ['widget.add', { kind: 'gauge' }, 'channel: This is required.'],
  [
    'widget.add',
    { kind: 'gauge', channel: 'dev.temp', min: 5, max: 1 },
    'widgets.gauge_temp.min: The minimum must be below the maximum.',
  ],
  ['widget.update', { id: 'plot_temp', decimals: 2 }, 'decimals: a plot has only title, channels, min, max,'],
  ['source.add', { id: 'dev', link: { kind: 'serial' } }, 'there is already a source "dev"'],
  ['source.add', { id: 'constructor', link: { kind: 'serial' } }, 'That id is reserved.'],
  ['source.status', { id: 'deb' }, 'Did you mean "dev"?'],
  ['source.send', { id: 'dev' }, 'Give either text or hex.'],
  ['channel.read', { id: 'dev.nothing_like_it' }, 'Choose from: dev.temp, dev.hum.'],
])('%s %j is refused in plain words, and changes nothing', async (name, args, message) => {
  const { run } = await startHarness();
  const before = await run('project.get');
  await expect(run(name, args)).rejects.toThrow(message);
  expect(await run('project.get')).toEqual(before);
});

test('a change applies whole or not at all, and is one step to undo', async () => {
  const { run } = await startHarness();
  const before = await run('project.get');
  const steps = [
    { command: 'channel.smooth', args: { id: 'dev.temp', samples: 2 } },
    { command: 'widget.add', args: { kind: 'value', channel: 'dev.temp_avg' } },
  ];
  await expect(
    run('project.change', { steps: [...steps, { command: 'widget.remove', args: { id: 'nope' } }] }),
  ).rejects.toThrow('Step 3 (widget.remove)');
  expect(await run('project.get')).toEqual(before);

  expect(await run('project.change', { steps })).toMatchObject([{ id: 'dev.temp_avg' }, { id: 'value_temp_avg' }]);
  const after = await run('project.get');
  expect(after.widgets.plot_temp.channels).toEqual(['dev.temp', 'dev.temp_avg', 'dev.hum']);
  expect(await run('project.undo')).toEqual(before);
  expect(await run('project.redo')).toEqual(after);
});

test('finding channels is no edit, and removing a source takes only its own widgets', async () => {
  const { run } = await startHarness();
  expect((await run('project.get')).channels).toEqual({});
  await run('source.add', { id: 'later', link: { kind: 'demo', device: 'motor' } });
  await run('channel.smooth', { id: 'dev.temp', samples: 2 });
  await run('widget.add', { id: 'both', kind: 'plot', channels: ['dev.temp_avg', 'later.speed'] });
  await run('source.remove', { id: 'dev' });
  const { widgets, computed } = await run('project.get');
  expect([widgets, computed]).toEqual([{ both: expect.objectContaining({ channels: ['later.speed'] }) }, {}]);
});
