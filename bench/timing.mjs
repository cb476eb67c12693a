// Times what a user does: until the frame that shows it, and the longest task on the page meanwhile.
import { mkdirSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** What an action sets off in this time after its frame still counts towards its longest task. */
const SETTLING_MS = 250;
export const MOST_BLOCKED_MS = 100;
/** With this set to a folder, each trace is saved there with a profile, for the browser's Performance panel. */
const { TRACES } = process.env;

/** Runs in the page. With no command it starts at the click or key that follows, or with `isLoad` at the navigation. */
async function untilPainted({ command, until = 'body', isLoad }) {
  const input = new Promise((resolve) => {
    for (const type of ['pointerup', 'keydown']) addEventListener(type, resolve, { once: true, capture: true });
  });
  const startMs = isLoad ? 0 : command ? performance.now() : (await input).timeStamp;
  if (command) await window.sonde.run(...command);
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(until));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - startMs;
}

/**
 * Gives `work` a function that times one action: a `command` with its arguments, a `click` on a locator, a `key`, or a
 * reload. It is over when the selector `until` matches. Resolves to the figures by label.
 */
export async function timeActions(page, name, work) {
  const session = await page.context().newCDPSession(page);
  const traceEvents = [];
  session.on('Tracing.dataCollected', ({ value }) => traceEvents.push(...value));
  const includedCategories = ['disabled-by-default-devtools.timeline', 'blink.user_timing'];
  if (TRACES) includedCategories.push('devtools.timeline', 'disabled-by-default-v8.cpu_profiler');
  await session.send('Tracing.start', { traceConfig: { includedCategories, excludedCategories: ['*'] } });

  const figures = new Map();
  const mark = (text) => page.evaluate((label) => void performance.mark(label), text);
  await work(async (label, { command, click, key, isLoad, until, settlingMs = SETTLING_MS }) => {
    // Finding an element by its role is a long task of its own.
    await click?.hover();
    await mark(`start ${label}`);
    if (isLoad) await page.reload({ waitUntil: 'commit' });
    const painted = page.evaluate(untilPainted, { command, until, isLoad });
    if (click || key) await mark('listening');
    if (click) await page.mouse.down().then(() => page.mouse.up());
    if (key) await page.keyboard.press(key);
    const timeout = sleep(120_000, undefined, { ref: false }).then(() => Promise.reject(new Error(`${label} hangs.`)));
    figures.set(label, { frameMs: await Promise.race([painted, timeout]) });
    await sleep(settlingMs);
    await mark(`end ${label}`);
  });

  await Promise.all([
    new Promise((done) => session.once('Tracing.tracingComplete', done)),
    session.send('Tracing.end'),
  ]);
  if (TRACES) {
    mkdirSync(TRACES, { recursive: true });
    writeFileSync(`${TRACES}/${name}.json`, JSON.stringify({ traceEvents }));
  }
  const tasks = traceEvents.filter((event) => event.name === 'RunTask' && event.tdur);
  for (const [label, figure] of figures) {
    const [start, end] = ['start', 'end'].map((edge) => traceEvents.find((event) => event.name === `${edge} ${label}`));
    const own = tasks.filter(({ pid, tid, ts }) => pid === end.pid && tid === end.tid && ts > start.ts && ts < end.ts);
    // The thread's own time, which other programs on the machine do not lengthen.
    figure.taskMs = own.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000;
  }
  return figures;
}

/** The figures of a usual size beside those of ten times that. */
export function reportGrowth(report, title, noun, [usual, large], labels = [...large.keys()]) {
  report(
    title,
    [noun, 'To its frame (ms)', 'At 10×', 'Growth', 'Longest task (ms)', 'At 10×', `Within ${MOST_BLOCKED_MS} ms`],
    labels.map((label) => {
      const [a, b] = [usual.get(label), large.get(label)];
      return [
        label,
        ...[a.frameMs, b.frameMs].map(Math.round),
        `${(b.frameMs / a.frameMs).toFixed(1)}×`,
        ...[a.taskMs, b.taskMs].map(Math.round),
        Math.max(a.taskMs, b.taskMs) <= MOST_BLOCKED_MS ? 'yes' : 'no',
      ];
    }),
  );
}
