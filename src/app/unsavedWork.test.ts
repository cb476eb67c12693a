import { expect, onTestFinished, test, vi } from 'vitest';
import { newProject } from '../core/project/project';
import { Shelf } from '../storage/shelf';
import { Alerts } from '../ui/shell/alerts';
import { freshDatabase } from './testing/harness';
import { UnsavedWork } from './unsavedWork';

test('a project that a full disk refused is said once, cannot be left, and is saved with no further edit', async () => {
  const database = await freshDatabase();
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(vi.useRealTimers);
  const alerts = new Alerts();
  const shown = vi.spyOn(alerts, 'show');
  const unsaved = new UnsavedWork(alerts);
  const shelf = new Shelf(database, unsaved.warn);
  const disk = vi.spyOn(IDBObjectStore.prototype, 'put').mockImplementation(() => {
    throw new DOMException('', 'QuotaExceededError');
  });

  await shelf.save('Late', newProject('Late'));
  await expect(shelf.startNew()).rejects.toThrow('not saved yet');
  await vi.advanceTimersByTimeAsync(10_000);
  expect([shown.mock.calls, unsaved.isAny]).toEqual([[[expect.stringContaining('The disk is full')]], true]);

  disk.mockRestore();
  while (unsaved.isAny) await vi.advanceTimersByTimeAsync(1000);
  expect(alerts.store.getState()).toEqual([]);
  expect((await new Shelf(database, expect.unreachable).reopen()).name).toBe('Late');
});
