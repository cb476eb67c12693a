import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { ProviderError } from './providers/provider';
import * as model from './testing/replies';
import { APPROVE, change, DONE, entriesOf, GAUGE, GO, usage } from './testing/replies';

const WIDE = `{${Array.from({ length: 300 }, (_, i) => `"Sensor number ${i}":${i}`).join()},"temp":1}\n`.repeat(2);

/** A server's own count, which is stricter than ours. */
const tokensOf = ({ system, tools, entries }) =>
  Math.round(
    JSON.stringify([
      system,
      tools,
      entries.map(({ text, context, calls }) => [text, context, calls?.map((call) => call.arguments)]),
    ]).length / 3,
  );

/** A model that refuses what does not fit its window, and whose summaries keep the code words that it was given. */
const within =
  (windowTokens, next, hints = {}) =>
  (request) => {
    const tokens = tokensOf(request);
    if (tokens > windowTokens) throw new ProviderError('Too long.', 'overflow', hints);
    const words = [...new Set(request.entries[0].text.match(/code word \w+/g))];
    return {
      ...(request.tools.length === 0 ? { text: `Summary: ${words.join(', ')}` } : next(request)),
      ...usage(tokens),
    };
  };

function expectValid({ entries }) {
  expect(entries[0].kind).toBe('user');
  const calls = entries.flatMap((entry) => entry.calls?.map(({ id }) => id) ?? []);
  expect(entries.flatMap((entry) => entry.call ?? [])).toEqual(calls);
}

test('the small tier starts within 2,000 tokens, and completes a dashboard in a 4k window', async () => {
  const { run, replies, requests, facts } = await startHarness(WIDE);
  facts.contextTokens = 4096;
  const script = [
    model.run('channel.list'),
    { calls: [['help_commands', { query: 'widget.add gauge' }]] },
    model.run('widget.list'),
    model.run('help.search', { query: 'dashboard' }),
    change(GAUGE, ['channel.smooth', { id: 'dev.temp', samples: 5 }]),
    DONE,
  ];
  replies.push(within(4096, () => script.shift()));
  await run('assistant.send', { text: 'Make a dashboard for temp' });
  expect(await run(...APPROVE)).toEqual({ state: 'done', text: 'Done.' });
  expect(tokensOf(requests[0])).toBeLessThan(2000);
  expect(Math.max(...requests.map(tokensOf))).toBeLessThan(0.85 * 4096);
  for (const request of requests.filter(({ tools }) => tools.length > 0)) {
    expectValid(request);
    expect(request.entries[0].text).toBe('Make a dashboard for temp');
  }
});

test('results are trimmed before anything is summarised, and only a compaction rewrites what was sent', async () => {
  const { run, replies, requests, facts, assistant } = await startHarness(WIDE);
  facts.contextTokens = 24_000;
  replies.push(
    within(24_000, ({ entries }) =>
      entries.at(-1).kind === 'user' ? { ...model.run('channel.list'), native: 'signed' } : DONE,
    ),
  );
  for (let i = 0; i < 8; i++) await run(...GO);
  const compactions = entriesOf(assistant).filter(({ kind }) => kind === 'compaction');
  expect(compactions.length).toBeGreaterThan(0);
  expect(compactions.every(({ text, tokens }) => text === '' && tokens.before > 18_000 && tokens.after < 14_400)).toBe(
    true,
  );
  const rewritten = requests
    .slice(1)
    .filter(({ entries }, i) => !JSON.stringify(entries).startsWith(JSON.stringify(requests[i].entries).slice(0, -1)));
  expect(rewritten).toHaveLength(compactions.length);
  expect(JSON.stringify(rewritten)).not.toContain('signed');
  expect(model.resultsOf(assistant).every(({ text }) => text.length > 10_000)).toBe(true);
});

test.each([
  ['is known', 6000, {}],
  ['is stated by the error', undefined, { contextTokens: 6000 }],
  ['is not even stated', undefined, {}],
  ['is smaller than listed', 128_000, {}],
])('a long talk goes on, and keeps its beginning, when the window %s', async (_name, contextTokens, hints) => {
  const { run, replies, requests, facts, assistant } = await startHarness();
  facts.contextTokens = contextTokens;
  replies.push(within(6000, () => ({ text: 'So it is. '.repeat(100) }), hints));
  for (let i = 0; i < 40; i++)
    expect((await run('assistant.send', { text: i === 0 ? 'code word heron' : `and ${i}?` })).state).toBe('done');
  expectValid(requests.at(-1));
  expect(requests.at(-1).entries[0].context).toContain('Summary: code word heron');
  expect(JSON.stringify(requests.at(-1).entries).match(/<project>/g)).toHaveLength(1);
  expect(requests.length).toBeLessThan(55);
  expect(entriesOf(assistant).filter(({ kind }) => kind === 'user')).toHaveLength(40);
});

test('a message that can never fit fails with advice, and the next one works', async () => {
  const { run, replies, requests, facts } = await startHarness();
  facts.contextTokens = 4096;
  replies.push(within(4096, () => DONE, { contextTokens: 4096 }));
  expect(await run('assistant.send', { text: 'word '.repeat(5000) })).toEqual({
    state: 'failed',
    text: expect.stringContaining('Write less'),
  });
  expect(requests.length).toBeLessThanOrEqual(3);
  expect((await run(...GO)).state).toBe('done');
});

test('a click summarises all but the last turn', async () => {
  const { run, replies, requests } = await startHarness();
  replies.push(within(1e6, () => DONE));
  await run('assistant.send', { text: 'code word heron' });
  await run('assistant.send', { text: 'second' });
  await run('assistant.compact');
  await run(...GO);
  expect(requests.at(-1).entries.map(({ text }) => text)).toEqual(['second', 'Done.', 'go']);
  expect(requests.at(-1).entries[0].context).toContain('heron');
});

test('a server that cuts a request without saying so is noticed, and then given less', async () => {
  const { run, replies, requests, assistant } = await startHarness(WIDE);
  replies.push((request) => ({ ...DONE, ...usage(Math.min(tokensOf(request), 2048)) }));
  await run('assistant.send', { text: 'word '.repeat(1000) });
  expect(entriesOf(assistant)[1]).toMatchObject({
    tone: 'warning',
    text: expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
  });
  await run(...GO);
  expect(tokensOf(requests.at(-1))).toBeLessThan(2048);
});

test.each([
  ['states no window', () => DONE],
  ['writes no summary', undefined],
])('a long talk moves to a far smaller model that %s', async (_name, next) => {
  const { run, replies, profile } = await startHarness();
  replies.push({ text: 'So it is. '.repeat(400) });
  for (let i = 0; i < 20; i++) await run(...GO);
  profile.model = 'small';
  const small = within(4096, () => DONE);
  replies[0] = (request) => ({ ...small(request), ...(!next && request.tools.length === 0 && { text: '' }) });
  expect(await run(...GO)).toEqual({ state: 'done', text: 'Done.' });
});
