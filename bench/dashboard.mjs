// Full dashboards on a steady stream through real Web Serial, each beside a baseline from the same run.
import { setTimeout as sleep } from 'node:timers/promises';
import { channelNames, lineOf, mixedWidgets } from './dashboardWidgets.mjs';
import { countRedraws, openSonde } from './sonde.mjs';

/** Large enough for 30 tiles to be in view at once. */
const SCREEN = { width: 1920, height: 1080 };
const TICK_MS = 4;
/** The first seconds fill the ten-second window, and are not counted. */
const WARM_UP_S = Number(process.env.WARM_UP_S ?? 10);
const MEASURED_S = Number(process.env.MEASURED_S ?? 10);
/** After this long a still dashboard has come to rest, and a silent one has stopped scrolling. */
const SETTLING_S = Math.min(7, WARM_UP_S);
/** The `flag` channel flips this often, which is no multiple of a frame. */
const FLIP_MS = 307;
const WHOLE = { x: 0, y: 0, w: 12, h: 12 };

const nowMs = () => performance.timeOrigin + performance.now();
const percentile = (values, share) => values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
const fixed = (value, decimals = 0) => value?.toFixed(decimals) ?? '–';

/** Prints lines at a steady rate until stopped, and notes when each flip of `flag` was written. */
function startStream(device, names, rateHz) {
  const stream = { lines: 0, bytes: 0, flips: [], isOn: true };
  const startMs = nowMs();
  let flag = 0;
  const done = (async () => {
    for (device.write(`${names.join()}\n`); stream.isOn; await sleep(TICK_MS)) {
      const due = Math.floor(((nowMs() - startMs) / 1000) * rateHz);
      if (due === stream.lines) continue;
      const wanted = Math.floor((nowMs() - startMs) / FLIP_MS) % 2;
      let text = '';
      while (stream.lines < due) text += lineOf(names, stream.lines++ / rateHz, wanted);
      if (wanted !== flag) stream.flips.push({ level: wanted, atMs: nowMs() });
      flag = wanted;
      device.write(text);
      stream.bytes += text.length;
    }
  })();
  return Object.assign(stream, { stop: () => ((stream.isOn = false), done) });
}

/** Runs in the page. Counts frames, and each canvas's redraws. */
function watchFrames(seconds) {
  const redraws = new Map();
  const { prototype } = CanvasRenderingContext2D;
  const { clearRect, reset } = prototype;
  const counted = (clear) =>
    function (...box) {
      if (!box[0] && !box[1] && this.canvas.closest('.tile'))
        redraws.set(this.canvas, (redraws.get(this.canvas) ?? 0) + 1);
      clear.apply(this, box);
    };
  Object.assign(prototype, { clearRect: counted(clearRect), reset: counted(reset) });
  const [startMs, before] = [performance.now(), window.redraws];
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000)).then(() => {
    Object.assign(prototype, { clearRect, reset });
    const perS = (count) => (count * 1000) / (performance.now() - startMs);
    const [[canvas]] = [...redraws].toSorted(([, a], [, b]) => a - b);
    const slowest = canvas.closest('.tile').classList[1];
    return { fps: perS(window.redraws - before), tiles: [...redraws.values()].map(perS), slowest };
  });
}

/** Runs in the page. Notes the end of each frame in which the `flag` plot's newest pixels have reached the other level. */
function watchFlag(seconds) {
  const canvas = document.querySelector('[data-widget="flag"] canvas');
  const { offsetLeft, offsetTop, offsetWidth, offsetHeight: height } = canvas.parentElement.querySelector('.u-over');
  const width = 24;
  /** The levels, of 0 and 1, that the last inked column reaches. */
  const newestLevels = () => {
    const { data } = canvas.getContext('2d').getImageData(offsetLeft + offsetWidth - width, offsetTop, width, height);
    const rows = Array.from({ length: height }, (_, y) => y);
    for (let x = width - 1; x >= 0; x--) {
      const at = (y) => 4 * (y * width + x);
      const inked = rows.filter((y) => data[at(y) + 3] > 60 && Math.abs(data[at(y)] - data[at(y) + 2]) > 60);
      if (inked.length > 0)
        return [0, 1].filter((level) => inked.some((y) => (level ? y < 0.4 * height : y > 0.6 * height)));
    }
    return [];
  };
  const seen = [];
  const endMs = performance.now() + seconds * 1000;
  const afterFrame = new MessageChannel();
  let [settled] = newestLevels();
  return new Promise((resolve) => {
    afterFrame.port1.addEventListener('message', () => {
      const levels = newestLevels();
      const level = 1 - settled;
      if (levels.includes(level) && seen.at(-1)?.level !== level)
        seen.push({ level, atMs: performance.timeOrigin + performance.now() });
      if (levels.length === 1) [settled] = levels;
      // The first may have been on screen already.
      if (performance.now() > endMs) resolve(seen.slice(1));
      else requestAnimationFrame(() => afterFrame.port2.postMessage(0));
    });
    afterFrame.port1.start();
    afterFrame.port2.postMessage(0);
  });
}

/** The CPU time of all the browser's processes over a while, as a percentage of one core. */
async function cpuOver({ context }, seconds) {
  const session = await context.browser().newBrowserCDPSession();
  const usedS = async () =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  const [beforeS, startMs] = [await usedS(), nowMs()];
  await sleep(seconds * 1000);
  return (100_000 * ((await usedS()) - beforeS)) / (nowMs() - startMs);
}

async function withStream(channels, rateHz, initScript, work) {
  const sonde = await openSonde(initScript, { viewport: SCREEN });
  const names = channelNames(channels);
  const stream = startStream(sonde.device, names, rateHz);
  const show = async (widgets) => {
    // The automatic dashboard may regroup at any moment, until an edit takes it over.
    await sonde.run('widget.add', { kind: 'value', channel: 'dev.flag' });
    for (const id of Object.keys(await sonde.run('widget.list'))) await sonde.run('widget.remove', { id });
    for (const widget of widgets) await sonde.run('widget.add', widget);
  };
  try {
    while ((await sonde.run('channel.list')).length < channels) await sleep(100);
    await sleep(WARM_UP_S * 1000);
    return await work({ ...sonde, stream, show, mixed: await mixedWidgets(sonde.run, names) });
  } finally {
    await stream.stop();
    await sonde.close();
  }
}

const FLAG_PLOT = { kind: 'plot', id: 'flag', channels: ['dev.flag'], min: -0.5, max: 1.5 };

/** A row for each dashboard: how smoothly it draws, how soon a command is answered, and how soon a byte is on screen. */
async function measureDrawing(label, { page, run, stream, show, mixed, received, ...sonde }) {
  const rows = [];
  const crowd = [{ ...FLAG_PLOT, box: mixed[0].box }, ...mixed.slice(1)];
  for (const [name, widgets] of [
    ['one plot (baseline)', [{ ...FLAG_PLOT, box: WHOLE }]],
    [`${crowd.length} widgets of ${new Set(crowd.map(({ kind }) => kind)).size} kinds`, crowd],
  ]) {
    await show(widgets);
    await run('view.live', { windowS: 10 });
    await sleep(SETTLING_S * 500);
    const [{ fps, tiles, slowest }, cpu] = await Promise.all([
      page.evaluate(watchFrames, MEASURED_S),
      cpuOver(sonde, MEASURED_S),
    ]);
    const answersMs = [];
    for (let i = 0; i < 40; i++, await sleep(25)) {
      const startMs = nowMs();
      await run('source.status', { id: 'dev' });
      answersMs.push(nowMs() - startMs);
    }
    const seen = await page.evaluate(watchFlag, 2 * MEASURED_S);
    const writtenMs = ({ level, atMs }) =>
      stream.flips.findLast((flip) => flip.level === level && flip.atMs < atMs).atMs;
    const delaysMs = seen.map((flip) => flip.atMs - writtenMs(flip));
    rows.push([
      `${label}, ${name}`,
      fixed(fps, 1),
      `${fixed(percentile(tiles, 0.5))}, ${fixed(Math.min(...tiles))} (${slowest})`,
      fixed(cpu),
      fixed(percentile(answersMs, 0.95)),
      `${fixed(percentile(delaysMs, 0.5))}, ${fixed(percentile(delaysMs, 0.95))}`,
      `${seen.length} of about ${Math.floor((MEASURED_S * 2000) / FLIP_MS) - 1}`,
    ]);
  }
  await stream.stop();
  await received(stream.bytes);
  const lost = stream.lines - Math.min(...(await run('channel.list')).map(({ count }) => count));
  return rows.map((row) => [...row, lost]);
}

/** Nothing of the bench runs in the page here, since counting frames would keep them coming. */
async function measureRest({ run, stream, show, mixed, ...sonde }) {
  const rows = [];
  const measure = async (name, change) => {
    await change();
    await sleep(SETTLING_S * 1000);
    rows.push([name, fixed(await cpuOver(sonde, MEASURED_S), 1)]);
  };
  await measure('Streaming, no widgets (baseline)', () => show([]));
  await measure('Streaming, 30 widgets in view', () => show(mixed));
  await measure('Streaming, 30 widgets, paused', () => run('view.pause'));
  await measure('Streaming, 30 widgets in a hidden workspace', async () => {
    await run('view.live');
    await run('workspace.add', { id: 'empty', name: 'Empty' });
    await run('view.show', { workspace: 'empty' });
  });
  await measure('Silent, no widgets in view (baseline)', () => stream.stop());
  await measure('Silent, 30 widgets in view', () => run('view.show', { workspace: 'overview' }));
  await measure('Disconnected, 30 widgets in view', () => run('source.disconnect', { id: 'dev' }));
  return rows;
}

export async function benchDashboard(report) {
  report(
    `Dashboards at ${SCREEN.width} × ${SCREEN.height}`,
    [
      'Stream and dashboard',
      'Frames drawn/s',
      'Redraws/s of a tile: median, slowest',
      'CPU (% of a core)',
      'A command, 95th percentile (ms)',
      'Byte to painted frame: median, 95th percentile (ms)',
      'Flips seen',
      'Lines lost',
    ],
    [
      ...(await withStream(64, 1000, countRedraws, (sonde) => measureDrawing('64 channels at 1 kHz', sonde))),
      ...(await withStream(500, 100, countRedraws, (sonde) => measureDrawing('500 channels at 100 Hz', sonde))),
    ],
  );
  report(
    'Dashboards at rest, 64 channels at 1 kHz',
    ['State', 'CPU (% of a core)'],
    await withStream(64, 1000, undefined, measureRest),
  );
}
