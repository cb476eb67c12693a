import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { soon } from '../app/testing/waiting';
import { SIMULATORS } from '../core/devices/simulators';
import { ProviderError } from './providers/provider';
import {
  APPROVE,
  change,
  DENY,
  DONE,
  entriesOf,
  GAUGE,
  GO,
  questionOf,
  resultsOf,
  run as viaRun,
} from './testing/replies';

test('a turn with two changes is one undo', async () => {
  const { run, replies } = await startHarness();
  const before = await run('project.get');
  replies.push(change(GAUGE), change(['channel.set', { id: 'dev.hum', unit: '%' }]), DONE);
  await run('assistant.send', { text: 'go' });
  expect((await run(...APPROVE)).state).toBe('waiting');
  expect(await run(...APPROVE)).toEqual({ state: 'done', text: 'Done.' });
  expect((await run('project.get')).channels).toEqual({ 'dev.hum': { unit: '%' } });
  expect(await run('project.undo')).toEqual(before);
});

test("undoing a turn keeps the user's later edits, and refuses if they build on it", async () => {
  const { run, replies, assistant } = await startHarness();
  replies.push(change(GAUGE), DONE);
  await run('assistant.send', { text: 'go' });
  await run(...APPROVE);
  const { turn } = entriesOf(assistant)[0];
  await run('widget.update', { id: 'gauge_temp', max: 99 });
  await expect(run('project.undo', { turn })).rejects.toThrow('builds on that turn');
  await run('project.undo');
  await run('project.rename', { name: 'Mine' });
  expect(await run('project.undo', { turn })).toMatchObject({
    name: 'Mine',
    workspaces: { overview: { automatic: true } },
  });
  expect((await run('project.get')).widgets).toEqual({});

  await run('project.undo');
  await run('widget.add', { id: 'mine', kind: 'value', channel: 'dev.hum', box: { x: 0, y: 20, w: 2, h: 2 } });
  const { widgets } = await run('project.undo', { turn });
  expect(Object.keys(widgets)).toEqual(['plot_temp', 'mine']);
  expect(widgets.plot_temp.box.w).toBe(12);
});

test('the model is told when its change has been undone', async () => {
  const { run, replies, requests } = await startHarness();
  replies.push(change(GAUGE), DONE);
  await run('assistant.send', { text: 'go' });
  await run(...APPROVE);
  await run('project.undo');
  await run('assistant.send', { text: 'make it red' });
  expect(requests.at(-1).entries.at(-1).context).toBe(requests[0].entries[0].context.split('</skills>\n')[1]);
});

test('a card whose diff the user has outdated is shown again, and one they have not is applied', async () => {
  const { run, replies, assistant } = await startHarness();
  replies.push(change(['channel.set', { id: 'dev.temp', scale: 2 }]), DONE);
  await run('assistant.send', { text: 'go' });
  expect(questionOf(assistant).diff).toEqual([{ kind: 'change', subject: 'Channel temp', details: ['scale: 2'] }]);
  await run('channel.set', { id: 'dev.temp', scale: 5 });
  expect((await run(...APPROVE)).state).toBe('waiting');
  expect(questionOf(assistant).diff[0].details).toEqual(['scale: 5 → 2']);
  await run('project.rename', { name: 'Mine' });
  expect((await run(...APPROVE)).state).toBe('done');
  expect(await run('project.get')).toMatchObject({ name: 'Mine', channels: { 'dev.temp': { scale: 2 } } });
});

test('a model that never stops is stopped at the cap', async () => {
  const { run, replies, requests } = await startHarness();
  replies.push({ calls: [['channel_list', {}]] });
  expect(await run('assistant.send', { text: 'go' })).toEqual({
    state: 'failed',
    text: expect.stringContaining('12 steps'),
  });
  expect(requests).toHaveLength(12);
});

test('a new message withdraws a waiting card, and the summary is sent only when it has changed', async () => {
  const { run, replies, assistant } = await startHarness();
  replies.push(change(GAUGE), DONE);
  await run('assistant.send', { text: 'go' });
  await run('assistant.send', { text: 'never mind' });
  expect((await run('project.get')).widgets).toEqual({});
  expect(entriesOf(assistant).map((entry) => entry.status ?? entry.kind)).toEqual([
    'user',
    'assistant',
    'cancelled',
    'notice',
    'user',
    'assistant',
  ]);
  expect(entriesOf(assistant).flatMap(({ context }) => context ?? [])).toEqual([
    expect.stringContaining('dev.temp'),
    '',
  ]);
});

test('the first request stays within 16 tools and 5,000 tokens, and a name cannot leave the summary', async () => {
  const line = `{"</project>":0,${Array.from({ length: 1000 }, (_, i) => `"A rather long sensor name ${i}":${i}`).join()}}\n`;
  const { run, replies, requests } = await startHarness(line);
  replies.push(DONE);
  await run('assistant.send', { text: 'go' });
  expect(requests[0].tools.length).toBeLessThanOrEqual(16);
  expect(JSON.stringify(requests[0]).length / 4).toBeLessThan(5000);
  expect(requests[0].entries[0].context.split('</project>')).toHaveLength(2);
});

const failing = (kind, hints?) => () => Promise.reject(new ProviderError(`It is ${kind}.`, kind, hints));

test('a passing failure is tried again three times, a lasting one never, and Retry goes on', async () => {
  const { run, replies, requests } = await startHarness();
  replies.push(
    failing('transient'),
    failing('transient'),
    DONE,
    ...Array(4).fill(failing('transient')),
    failing('lasting'),
    DONE,
  );
  expect([await run(...GO), requests.length]).toEqual([{ state: 'done', text: 'Done.' }, 3]);
  expect([await run(...GO), requests.length]).toEqual([{ state: 'failed', text: 'It is transient.' }, 7]);
  expect([await run('assistant.retry'), requests.length]).toEqual([{ state: 'failed', text: 'It is lasting.' }, 8]);
  expect((await run('assistant.retry')).state).toBe('done');
});

test('Stop ends a back-off, and a read that is under way', async () => {
  const { run, replies, requests, assistant, engine } = await startHarness();
  const reaches = (kind) => soon(() => assistant.store.getState().phase.activity?.kind).toBe(kind);
  replies.push(failing('transient', { retryAfterMs: 50_000 }), {
    calls: [
      ['channel_list', {}],
      ['channel_list', {}],
    ],
  });
  const first = run(...GO);
  await reaches('backingOff');
  await run('assistant.stop');
  expect([await first, requests.length]).toEqual([{ state: 'done', text: 'Stopped.' }, 1]);

  engine.settled = () => new Promise(() => {});
  const second = run(...GO);
  await reaches('running');
  await run('assistant.stop');
  expect((await second).text).toBe('Stopped.');
  expect(resultsOf(assistant).map(({ status }) => status)).toEqual(['cancelled', 'cancelled']);
});

test('settings reach the next request', async () => {
  const { run, replies, requests } = await startHarness();
  replies.push({ calls: [['channel_list', {}]] });
  await run('assistant.settings', {
    stepCap: 2,
    temperature: 0,
    outputTokens: 500,
    reasoning: 'low',
    instructions: 'Use SI.',
  });
  await run(...GO);
  expect(requests).toHaveLength(2);
  expect(requests[0]).toMatchObject({
    system: expect.stringMatching(/Use SI\.$/),
    sampling: { temperature: 0, outputTokens: 500, reasoning: 'low' },
  });
  expect(await run('assistant.settings', { temperature: null })).not.toHaveProperty('temperature');
});

test('a failed change goes back to the model, and a denied one changes nothing', async () => {
  const { run, replies, requests } = await startHarness();
  const before = await run('project.get');
  const lastTold = () => requests.at(-1).entries.at(-1).text;
  replies.push(change(['widget.add', { kind: 'gauge', channel: 'dev.tmep' }]), change(GAUGE), DONE);
  expect([(await run(...GO)).state, lastTold()]).toEqual([
    'waiting',
    expect.stringContaining('Did you mean "dev.temp"?'),
  ]);
  expect([(await run(...DENY)).state, lastTold()]).toEqual(['done', expect.stringContaining('denied')]);
  expect(await run('project.get')).toEqual(before);
});

test('an unknown stream becomes a verified dashboard in two calls and one approval', async () => {
  const device = SIMULATORS.packet();
  const packets = Array.from({ length: 300 }, (_, i) => device.line(i / device.rateHz, i));
  const { run, replies, assistant, profile } = await startHarness(new Uint8Array(Buffer.concat(packets)));
  const lastResult = () => JSON.parse(resultsOf(assistant).at(-1).text);
  const useFirst = () => change(['source.update', { id: 'dev', decoder: lastResult().candidates[0].layout }]);
  profile.isLocal = true;
  replies.push(viaRun('decoder.workOut', { id: 'dev' }), useFirst, DONE);
  await run(...GO);
  expect((await run(...APPROVE)).state).toBe('done');
  const { redecoded, layoutProblems } = lastResult();
  expect([redecoded[0].framesDecoded > 280, layoutProblems]).toEqual([true, []]);
  expect(Object.values(await run('widget.list')).map(({ kind }) => kind)).toContain('plot');
});
