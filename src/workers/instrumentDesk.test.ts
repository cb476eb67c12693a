import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { lines } from '../app/testing/lines';
import { BASELINE, joined, PNG, PROGRESSIVE, WITH_THUMBNAIL } from '../core/pictures/testing/pictures';

async function start(text) {
  const harness = await startHarness(text);
  const { instruments } = harness.engine;
  const log = (source, query) => instruments.lines({ source, atS: undefined, filter: '', level: 'debug', ...query });
  const texts = async (source, query) => (await log(source, query)).lines.map((line) => line.text);
  const picture = async (source, atS) => {
    const found = (await instruments.picture({ source, atS })).picture;
    return found && Buffer.from(found.bytes);
  };
  const times = async (id) => (await harness.run('channel.read', { id })).t;
  return { ...harness, instruments, log, texts, picture, times };
}

test('the picture and the lines are those at the time, live and in the stored capture', async () => {
  const { run, print, texts, picture, times, instruments } = await start('n:0\nn:1\nn:2\n');
  const frames = [WITH_THUMBNAIL, PNG, PROGRESSIVE];
  for (const [i, frame] of frames.entries()) {
    print(joined('shot', frame.subarray(0, 200)));
    print(joined(frame.subarray(200), `\nn:${i + 3}\n`));
  }
  const check = async (source) => {
    const t = await times(`${source}.n`);
    expect(await picture(source, t[2])).toBeUndefined();
    for (const [i, frame] of frames.entries()) expect(await picture(source, t[i + 3])).toEqual(frame);
    expect(await texts(source, { atS: t[4] + 1e-9 })).toEqual(['n:0', 'n:1', 'n:2', 'shot', 'n:3', 'shot', 'n:4']);
  };
  await check('dev');
  const { picture: newest } = await instruments.picture({ source: 'dev' });
  expect(newest).toMatchObject({ number: 3, isStale: false });
  await run('source.disconnect', { id: 'dev' });
  const again = await instruments.picture({ source: 'dev', seen: newest.key });
  expect(again.picture).toMatchObject({ bytes: undefined, isStale: true });

  const [{ id }] = await run('capture.list');
  await run('project.new');
  await run('capture.open', { id });
  await check(Object.keys((await run('project.get')).sources)[0]);
});

test('pictures and lines that have left memory are read from the capture', async () => {
  const { print, texts, picture, log } = await start('E (1) early: fault\n');
  print(joined(BASELINE, '\n'));
  for (let i = 0; i < 50; i++) print(`${'word '.repeat(200)}\n`.repeat(60));
  expect(await picture('dev')).toEqual(BASELINE);
  expect(await texts('dev', { level: 'warning' })).toEqual(['E (1) early: fault']);
  expect((await log('dev')).lines).toHaveLength(200);
});

test('following a log gives each line once and none of a picture, however the bytes arrive', async () => {
  const stream = joined(
    'one\r\ntwö\n\n',
    BASELINE,
    'three\r',
    PNG,
    '\n\x1b[32mfour\x1b[0m\n',
    PROGRESSIVE,
    'five\nsix',
  );
  for (const size of [7, 61, 500]) {
    const { print, log } = await start('');
    let [shown, after] = [[], undefined];
    for (let at = 0; at < stream.length; at += size) {
      print(stream.subarray(at, at + size));
      const answer = await log('dev', { after });
      shown = [...(answer.isContinued ? shown : []), ...answer.lines.map(({ text }) => text)];
      after = answer.bookmark;
    }
    expect(shown).toEqual(['one', 'twö', 'three', 'four', 'five']);
  }
});

test('lines are whole across the pieces in which a log is read', async () => {
  const line = (i) => `line ${i} ${'x'.repeat(i % 97)}${i % 50 ? '' : ' mark'}`.trim();
  const { texts } = await start(lines(9000, line));
  expect(await texts('dev', { filter: 'mark' })).toEqual(Array.from({ length: 180 }, (_, i) => line(50 * i)));
});

test.each(['utf8', 'utf16le'])("a %s file's lines are placed by its own uneven times", async (encoding) => {
  const { open, texts } = await start(null);
  const row = (i) => `${i * i},${i % 7}`;
  const text = `${encoding === 'utf8' ? '' : '\uFEFF'}time (s),level\n${lines(99, row)}${row(99)}`;
  await open('run.csv', Buffer.from(text, encoding));
  for (const i of [3, 50, 98, 99]) expect((await texts('run', { atS: i * i + 1 })).at(-1)).toBe(row(i));
});

test('a log file shows the messages and pictures that came before the reading at the time', async () => {
  const { open, texts, picture } = await start(null);
  const readings = (from) => lines(10, (i) => `v:${from + i}`);
  await open('cam.log', joined(readings(0), 'W (9) hot\n', BASELINE, '\n', readings(10), PNG, '\n', readings(20)));
  expect((await texts('cam', { atS: 10 })).slice(-3)).toEqual(['v:9', 'W (9) hot', 'v:10']);
  expect(await Promise.all([9, 10, 19, 20].map((atS) => picture('cam', atS)))).toEqual([
    undefined,
    BASELINE,
    BASELINE,
    PNG,
  ]);
});

test('extremes are exact for any range, and follow a calibration', async () => {
  const { open, run, instruments } = await start(null);
  const values = Array.from({ length: 20_000 }, (_, i) => ((i * 7919) % 1013) + (i % 2 ? i : -i));
  await open('run.csv', `time (s),v\n${lines(values.length, (i) => `${i},${values[i]}`)}`);
  await run('channel.set', { id: 'run.v', scale: -2 });
  for (const [fromS, toS] of [
    [0, 19_999],
    [63, 65],
    [511, 8193],
    [4097, 4160],
    [7, 7],
    [129, 16_383],
  ]) {
    const part = values.slice(fromS, toS + 1).map((value) => -2 * value);
    const [extent] = await instruments.extents(['run.v'], { run: { fromS, toS } });
    expect(extent).toEqual({ min: Math.min(...part), max: Math.max(...part) });
  }
  const none = { min: Infinity, max: -Infinity };
  expect(await instruments.extents(['run.v', 'run.gone'], { run: { fromS: -9, toS: -1 } })).toEqual([none, none]);
});
