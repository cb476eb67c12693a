import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { skipAhead } from '../app/testing/machineClock';

describe('a search', () => {
  const search = (app, input) => app.run('capture.search', { source: 'dev', ...input });
  const texts = async (app, input) => (await search(app, input)).hits.map(({ text }) => text);

  test('ignores control codes, and gives the place, time and context of each line', async () => {
    const before = 'é one\r\n\r\ntwo\r';
    const app = await startHarness(`${before}\x1b[31mE\x1b[0mrr\x07or é 7\r\nthree\nfour\nerror 8`);
    const { hits } = await search(app, { query: 'Error é', matchCase: true, context: 2 });
    expect(hits).toEqual([
      {
        offset: Buffer.byteLength(before),
        timeS: expect.any(Number),
        text: 'Error é 7',
        match: [0, 7],
        before: ['é one', 'two'],
        after: ['three', 'four'],
      },
    ]);
    expect(await texts(app, { query: 'ERROR' })).toEqual(['Error é 7', 'error 8']);
    expect(await texts(app, { query: '31m' })).toEqual([]);
    expect(await texts(app, { query: '^(T.O|FOUR)$', kind: 'regex' })).toEqual(['two', 'four']);
    expect(await texts(app, { query: 'e', to: 7 })).toEqual(['é one']);
    await expect(search(app, { query: '(?=a)', kind: 'regex' })).rejects.toThrow('no look-around');
  });

  test('counts the hits that it does not give', async () => {
    const app = await startHarness(`${'boot\nother\n'.repeat(9000)}boot`);
    expect(await search(app, { query: 'boot', limit: 2 })).toMatchObject({ hits: { length: 2 }, total: 9001 });
    expect(await search(app, { query: 'boot', to: 22 })).toMatchObject({ total: 2 });
  });

  test('finds what the platform finds, page by page, in memory and on disk', async () => {
    const line = (i) =>
      `${i % 3 ? '\x1b[32m' : ''}I (${i}) ${['wifi', 'Bätt', 'BOOT'][i % 7] ?? 'app'}: v=${(i * 7919) % 1000}`;
    const lines = Array.from({ length: 9000 }, (_, i) => line(i));
    const bytes = Buffer.from(`${lines.join('\r\n')}\r\n`);
    const app = await startHarness('');
    for (let at = 0; at < bytes.length; at += 7001) app.print(bytes.subarray(at, at + 7001));
    const [{ id: capture }] = await app.run('capture.list');
    const plain = lines.map((each) => each.replace('\x1b[32m', ''));
    const queries = fc.constantFrom(
      'boot: v=9',
      'bätt.*=1\\d$',
      '(wifi|BOOT): v=5',
      '[wb].{4} v=77',
      '^I \\(\\d*00\\)',
    );
    const places = fc.constantFrom({}, { source: undefined, capture });
    await fc.assert(
      fc.asyncProperty(
        queries,
        fc.boolean(),
        places,
        fc.integer({ min: 20, max: 200 }),
        async (query, matchCase, place, limit) => {
          const found = [];
          for (let next = 0, hits; next !== undefined; found.push(...hits))
            ({ hits, next } = await search(app, { ...place, query, kind: 'regex', matchCase, limit, from: next }));
          expect(found.map(({ text }) => text)).toEqual(
            plain.filter((each) => new RegExp(query, matchCase ? '' : 'i').test(each)),
          );
          for (const { offset, text } of found)
            expect(String(bytes.subarray(offset, offset + 60)).split('\r')[0]).toContain(text);
        },
      ),
      { seed: 1, numRuns: 20 },
    );
  });

  test.each([-3, -1, 0])('finds bytes and words that lie %i from a boundary, in data with no lines', async (shift) => {
    const app = await startHarness(null);
    const { sources } = await app.open('a.bin', `${'x'.repeat(65_536 + shift)}needle${'x'.repeat(70_000)}`);
    const { hits } = await search(app, { source: sources[0], query: '6e 65 65 64', kind: 'hex' });
    expect(hits.map(({ offset }) => offset)).toEqual([65_536 + shift]);
    const words = await search(app, { source: sources[0], query: 'needle' });
    expect(words.hits.map(({ text, match }) => text.slice(...match))).toEqual(['needle']);
  });

  test('does not join the last line of one connection to the first of the next', async () => {
    const app = await startHarness('half');
    await app.run('source.disconnect', { id: 'dev' });
    await app.run('source.connect', { id: 'dev' });
    app.print('boot\n');
    const [{ id: capture }] = await app.run('capture.list');
    for (const place of [{}, { source: undefined, capture }])
      expect(await texts(app, { ...place, query: '.', kind: 'regex' })).toEqual(['half', 'boot']);
  });
});

test('a line has the same time in the terminal, in a search of memory and in a search of the disk', async () => {
  const app = await startHarness('one\n');
  skipAhead(20);
  const { timeS: beforeS } = await app.run('terminal.type', { id: 'dev', text: 'x' });
  app.print('two\n');
  skipAhead(20);
  const { timeS: afterS } = await app.run('terminal.type', { id: 'dev', text: 'x' });
  const { timesS, next } = await app.engine.terminals.tail('dev', { offset: 0, note: 0 }, 100);
  const [inMemory, onDisk] = await Promise.all(
    [{ source: 'dev' }, { capture: next.capture }].map(
      async (place) => (await app.run('capture.search', { ...place, query: 'two' })).hits[0].timeS,
    ),
  );
  const [{ timeS: startS }] = await app.run('source.events', { id: 'dev' });
  expect(timesS.get(4)).toBeGreaterThan(beforeS - 0.001);
  expect(timesS.get(4)).toBeLessThan(afterS);
  expect(inMemory).toBeCloseTo(timesS.get(4), 6);
  expect(onDisk + startS).toBeCloseTo(inMemory, 6);
});
