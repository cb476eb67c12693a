// Each operation of analysis, and the imports and exports that no other part times, through the automation API.
import { channelNames, lineOf } from './dashboardWidgets.mjs';
import { openSonde } from './sonde.mjs';
import { MOST_BLOCKED_MS, reportGrowth, timeActions } from './timing.mjs';

const USUAL = { samples: 40_000, lines: 10_000, messages: 50 };
const SLOWEST_SHOWN = 8;
/** For ten times the input. A sort or an FFT grows about twelvefold. */
const MOST_GROWTH = 15;
/** Any other operation takes the tone or the image. */
const SHAPES = {
  stepResponse: ['step'],
  setpointResponse: ['step', 'setpoint'],
  fitStep: ['step'],
  fitExponential: ['step'],
  fitGaussian: ['peak'],
};

/** Runs in the page. Resolves to the ids of a noisy tone, step and peak, and of an image with as many pixels. */
async function addInputs(count) {
  const x = Float64Array.from({ length: count }, (_, i) => i / 1000);
  const noisy = (shape) => x.map((timeS, i) => shape(timeS, i / count) + Math.sin(i * i) / 50);
  const signal = (shape) => ({ kind: 'signal', x, y: noisy(shape) });
  const side = Math.floor(Math.sqrt(count));
  const peak = (_, share) => Math.exp(-((10 * share - 5) ** 2));
  const inputs = {
    signal: signal((timeS) => Math.sin(2 * Math.PI * 7.3 * timeS)),
    step: signal((_, share) => Math.max(0, 1 - Math.exp(2 - 10 * share))),
    setpoint: { kind: 'signal', x, y: x.map((_, i) => Number(i >= count / 5)) },
    peak: signal(peak),
    image: { kind: 'image', width: side, height: side, values: noisy(peak).slice(0, side * side) },
  };
  const ids = {};
  for (const [name, data] of Object.entries(inputs))
    ids[name] = (await window.sonde.run('analysis.add', { name, data })).id;
  return ids;
}

async function timeOperations({ page, run }, time, count) {
  const ids = await page.evaluate(addInputs, count);
  const side = Math.floor(Math.sqrt(count));
  await run('analysis.run', { operation: 'statistics', inputs: [ids.signal] });
  for (const operation of (await run('analysis.operations')).flatMap((family) => family.split(' ').slice(1))) {
    const spelled = (await run('analysis.operations', { query: operation })).find((each) =>
      each.startsWith(`${operation} `),
    );
    const kinds = /inputs:\[(.*?)\]/.exec(spelled)[1].match(/\w+/g) ?? [];
    const generated = spelled.includes('durationS')
      ? { durationS: count / 1000, rateHz: 1000 }
      : { width: side, height: side };
    const args = {
      operation,
      inputs: (SHAPES[operation] ?? kinds).map((name) => ids[name]),
      params: kinds[0] ? {} : generated,
    };
    await time(operation, { command: ['analysis.run', args], settlingMs: 0 });
    // Only so many objects are held, and the inputs must stay among them.
    await run('analysis.remove', { id: (await run('analysis.list')).at(-1).id });
  }
  return ids;
}

function wavOf(count) {
  const header = Buffer.from(
    'RIFF....WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x80\x3e\0\0\x02\0\x10\0data....',
    'latin1',
  );
  header.writeUInt32LE(36 + 2 * count, 4);
  header.writeUInt32LE(2 * count, 40);
  return Buffer.concat([
    header,
    Buffer.from(Int16Array.from({ length: count }, (_, i) => 9000 * Math.sin(i / 9)).buffer),
  ]);
}

function dbcOf(count) {
  const signals = (id) => Array.from({ length: 8 }, (_, i) => ` SG_ S${id}_${i} : ${8 * i}|8@1+ (1,0) [0|255] "V" B\n`);
  const messages = Array.from({ length: count }, (_, id) => `BO_ ${id + 1} M${id}: 8 A\n${signals(id).join('')}`);
  return `VERSION ""\nBU_: A B\n${messages.join('\n')}`;
}

async function timeFiles({ page, run }, time, size, ids) {
  const names = channelNames(8);
  const rows = Array.from({ length: size.lines }, (_, i) =>
    lineOf(names, i / 1000, 0)
      .split(',')
      .map(Number),
  );
  const objects = rows.map((row) => JSON.stringify(Object.fromEntries(row.map((value, i) => [names[i], value]))));
  const labelled = rows.map((row) => row.map((value, i) => `${names[i]}:${value}`).join(' '));
  // A File, since a long argument would itself block the page.
  const open = async (label, name, bytes, command = 'file.open') => {
    const file = await page.evaluateHandle(
      (base64) => new Blob([Uint8Array.fromBase64(base64)]),
      Buffer.from(bytes).toString('base64'),
    );
    await time(label, { command: [command, { name, file }] });
  };
  const save = async (label, command, args) => {
    const [download] = await Promise.all([
      page.waitForEvent('download', { timeout: 0 }),
      time(label, { command: [command, args] }),
    ]);
    return Buffer.concat(await (await download.createReadStream()).toArray());
  };
  await time('Import a DBC', { command: ['can.setDbc', { id: 'dev', text: dbcOf(size.messages) }] });
  await open('Open a WAV file', 'sound.wav', wavOf(8 * size.lines));
  await open('Open JSON lines', 'objects.jsonl', `${objects.join('\n')}\n`);
  await open('Open a serial log', 'labelled.log', `${labelled.join('\n')}\n`);
  await save('Export a result as CSV', 'export.result', { id: ids.signal, format: 'csv' });
  await save('Export a result as PNG', 'export.result', { id: ids.signal, format: 'png' });
  await save('Export a plot', 'export.plot', { widget: Object.keys(await run('widget.list'))[0] });
  await save('Export a report', 'export.report', { results: [ids.signal] });
  const project = await save('Export the project', 'project.export', {});
  const bundle = await save('Export a bundle', 'bundle.export', { secrets: 'keep' });
  await open('Check a backup', 'backup.zip', await save('Back up', 'backup.create', {}), 'backup.inspect');
  await open('Open a project', 'project.sonde.json', project);
  await open('Open a bundle', 'bundle.sonde', bundle);
}

async function timeSession(scale) {
  const size = Object.fromEntries(Object.entries(USUAL).map(([key, count]) => [key, count * scale]));
  const sonde = await openSonde();
  let ids;
  const operations = await timeActions(sonde.page, `operations-${scale}`, async (time) => {
    ids = await timeOperations(sonde, time, size.samples);
  });
  const files = await timeActions(sonde.page, `files-${scale}`, (time) => timeFiles(sonde, time, size, ids));
  await sonde.close();
  return { operations, files };
}

export async function benchOperations(report) {
  const [usual, large] = [await timeSession(1), await timeSession(10)];
  const shown = [...large.operations]
    .toSorted(([, a], [, b]) => b.frameMs - a.frameMs)
    .filter(
      ([name, { frameMs, taskMs }], rank) =>
        rank < SLOWEST_SHOWN || taskMs > MOST_BLOCKED_MS || frameMs > MOST_GROWTH * usual.operations.get(name).frameMs,
    )
    .map(([name]) => name);
  const title = `Of ${large.operations.size} operations, the slowest and any that block or grow over ${MOST_GROWTH}×`;
  reportGrowth(report, title, 'Operation', [usual.operations, large.operations], shown);
  reportGrowth(report, 'Other imports and exports', 'Action', [usual.files, large.files]);
}
