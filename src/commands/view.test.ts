import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

test('cursors and re-arming say which kind of widget they are for', async () => {
  const { run } = await startHarness();
  await run('widget.add', { id: 's', kind: 'scope', channels: ['dev.temp'] });
  await expect(run('view.cursors', { widget: 's', a: 1 })).rejects.toThrow('s is a scope. This is for a plot.');
  await expect(run('view.rearm', { widget: 'z' })).rejects.toThrow(/no widget "z"/);
});
