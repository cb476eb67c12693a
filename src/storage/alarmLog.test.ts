import { expect, test, vi } from 'vitest';
import { freshDatabase } from '../app/testing/harness';
import { AlarmLog } from './alarmLog';

vi.mock('../core/limits', async (original) => ({ LIMITS: { ...(await original()).LIMITS, alarmEvents: 4 } }));

test('a history keeps its newest events in order, even if the clock is set back, and leaves others alone', async () => {
  const log = new AlarmLog(await freshDatabase());
  await log.add('other', [0]);
  await log.add('p', [1, 2, 3]);
  const clock = vi.spyOn(Date, 'now').mockReturnValue(0);
  await log.add('p', [4, 5, 6]);
  clock.mockRestore();
  expect([await log.read('p'), await log.read('other')]).toEqual([[3, 4, 5, 6], [0]]);
});
