import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';

test("a stopwatch runs on the timeline's time, and a press in the past replaces later ones", async () => {
  const { run } = await startHarness();
  await run('widget.add', { kind: 'stopwatch', id: 'watch' });
  const press = async (button, to) => {
    await run('view.range', { from: to - 10, to });
    return run('stopwatch.press', { id: 'watch', button });
  };
  await press('start', 100);
  await press('lap', 103);
  expect(await press('stop', 105)).toEqual({ isRunning: false, elapsedS: 5, lapsS: [3] });
  await press('start', 200);
  expect(await press('lap', 202)).toEqual({ isRunning: true, elapsedS: 7, lapsS: [3, 4] });
  expect(await press('stop', 101)).toEqual({ isRunning: false, elapsedS: 1, lapsS: [] });
  expect(await press('reset', 300)).toEqual({ isRunning: false, elapsedS: 0, lapsS: [] });
  await expect(run('stopwatch.press', { id: 'plot_temp', button: 'start' })).rejects.toThrow('not a stopwatch');
});
