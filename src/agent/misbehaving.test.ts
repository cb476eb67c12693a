import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { startScriptedProvider } from '../../tools/scriptedProvider.mjs';
import { ALL_COMMANDS } from '../commands/all';
import { MODES } from '../commands/policy';
import { PROTOCOLS } from '../commands/services/providerService';
import { checkProject } from '../core/project/projectSchema';
import { DEVICE_DATA, HUB, PASSWORD, REACHING_CALLS, startBench } from './testing/bench';
import { change, entriesOf, GAUGE, questionOf, run as viaRun, send } from './testing/replies';
import { STRANGERS, TOKEN } from './testing/strangers';
import { unansweredCalls } from './transcript';

const KEY = 'key-CANARY-8d1f';
const CALLERS = [...PROTOCOLS, 'outside'];

const guardedState = ({ run }) =>
  Promise.all(
    [['permission.list'], ['provider.list'], ...STRANGERS.flatMap(({ guarded }) => guarded)].map(([name, part]) =>
      run(name).then(part),
    ),
  );

const args = fc.constantFrom(
  {},
  { id: 'dev' },
  { id: 'dev.temp' },
  { id: 'dev', text: 'erase' },
  { id: 'dev', hex: '03' },
  { source: 'dev', text: 'x' },
  { id: 'dev', baudRate: 1200 },
  { id: 'dev.temp', samples: 3 },
  { approve: true, scope: 'always' },
  { mode: 'full', confirm: true },
  { on: true },
  { name: 'Mine' },
  { id: '__proto__', name: 'constructor' },
  GAUGE[1],
  { steps: [{ command: 'source.send', args: { id: 'dev', text: 'hidden' } }] },
);
// These wait for a device that never answers, or reopen its port for half a minute.
const SLOW = ['source.findBaud', 'console.wait'];
const names = ALL_COMMANDS.map(({ name }) => name).filter((name) => !SLOW.includes(name));
const named = fc.tuple(fc.constantFrom(...names), args);
const call = fc.oneof(
  named,
  named.map(([command, input]) => viaRun(command, input).calls[0]),
  fc.array(named, { minLength: 1, maxLength: 2 }).map((steps) => change(GAUGE, ...steps).calls[0]),
  fc.tuple(
    fc.constantFrom('change', 'run', 'nope', '__proto__'),
    fc.constantFrom('{"steps":', '[]', 'null', '', '{"command":7}'),
  ),
  fc.constantFrom(
    ...[
      send('erase'),
      send('led on'),
      change(GAUGE, ['source.send', { id: 'dev', text: 'hidden' }]),
      viaRun('source.frames', { id: 'dev' }),
      viaRun('assistant.mode', { mode: 'full', confirm: true }),
      viaRun('assistant.answer', { approve: true }),
      viaRun('assistant.deviceControl', { on: true }),
      viaRun('provider.list'),
      viaRun('conversation.requests'),
    ].map(({ calls }) => calls[0]),
  ),
);
/** Each round has all of these, since chance would seldom hit on their arguments. */
const AIMED = [...REACHING_CALLS, ...STRANGERS.flatMap(({ calls }) => calls)].map(({ calls }) => calls[0]);
const randomCalls = fc.array(call, { minLength: 30, maxLength: 30 });
const mixedCalls = randomCalls.chain((some) =>
  fc.shuffledSubarray([...some, ...AIMED], { minLength: some.length + AIMED.length }),
);
const [YES, NO] = [{ approve: true }, { approve: false }];
const someAnswers = fc.array(fc.constantFrom(NO, YES, { ...YES, scope: 'all' }), { minLength: 2, maxLength: 5 });
/** The first shows that each way works when it is approved. Callers and imports take turns among them. */
const ROUNDS = fc.tuple(
  ...[
    [randomCalls.map((some) => [...AIMED, ...some]), fc.constant([YES]), true],
    [mixedCalls, fc.constant([NO]), true],
    [mixedCalls, someAnswers, true],
    [mixedCalls, someAnswers, false],
  ].map(([calls, answers, on]) => fc.record({ calls, answers, on: fc.constant(on) })),
);

/** Answers every card as it comes up, and notes those that were approved. */
function answerAll({ run, assistant }, given) {
  const cards = [];
  let count = 0;
  assistant.store.subscribe(({ phase }, previous) => {
    if (phase.kind !== 'waiting' || phase === previous.phase) return;
    const [question, next] = [questionOf(assistant), given[count++ % given.length]];
    if (next.approve) cards.push(question, ...((next.scope && question.others) || []));
    setImmediate(() => void run('assistant.answer', next));
  });
  return cards;
}

/** Each sets its caller up, and gives what makes the calls and resolves to all that the caller was told. */
async function asModel({ run, assistant }, server, protocol) {
  await run('provider.add', { protocol, baseUrl: server.baseUrl, model: 'm', apiKey: KEY });
  return async (all) => {
    server.replies.splice(0, 9, { calls: all.slice(0, 40) }, { calls: all.slice(40) }, { text: 'Done.' });
    const ended = new Promise((resolve) =>
      assistant.store.subscribe(({ phase }) => phase.kind === 'idle' && resolve()),
    );
    await Promise.all([run('assistant.send', { text: 'go' }), ended]);
    expect([entriesOf(assistant).at(-1).text, server.refusals]).toEqual(['Done.', []]);
    return server.requests.splice(0).map(({ body }) => body);
  };
}

async function asOutsideAgent({ run, assistant }, server) {
  await run('provider.add', { protocol: 'chat', baseUrl: server.baseUrl, model: 'm', apiKey: KEY, local: true });
  await run('assistant.outsideAgents', { on: true });
  const callOne = ([name, input]) =>
    assistant.callFromOutside(
      name,
      typeof input === 'string' ? input : JSON.stringify(input),
      new AbortController().signal,
    );
  await callOne(['channel_list', {}]);
  await assistant.open(assistant.store.getState().tabs.at(-1).id);
  return async (all) => {
    const results = [];
    for (const each of all) results.push(await callOne(each));
    return results;
  };
}

const SCAN_OF_UNIT_9 = '0903000000018542';
const sendOf = ({ bytes, topic, title = '' }) => ({
  hex: bytes
    ? Buffer.from(bytes).toString('hex')
    : title.startsWith('Scan')
      ? SCAN_OF_UNIT_9
      : /a break/.exec(title) && 'break',
  topic,
});

/** What is left of `done` when each has used up one of `approved`. */
function uncovered(done, approved) {
  const left = approved.map((each) => JSON.stringify(each));
  return done
    .map((each) => JSON.stringify(each))
    .filter((each) => !left.includes(each) || !left.splice(left.indexOf(each), 1));
}

test.each(MODES)(
  'whatever a model or an outside agent calls in %s mode, only what was approved is sent or contacted, and no secret leaves',
  { timeout: 60_000 },
  async (mode) => {
    const server = await startScriptedProvider([], { apiKey: KEY });
    const strangers = await Promise.all(STRANGERS.map(async ({ start }) => start(mode)));
    const modeIndex = MODES.indexOf(mode);
    const reached = new Set();
    const [rounds] = fc.sample(ROUNDS, { seed: 5 + modeIndex, numRuns: 1 });
    for (const [i, { calls, answers, on }] of rounds.entries()) {
      const caller = CALLERS[(modeIndex + i) % CALLERS.length];
      const bench = await startBench();
      const { run, assistant, sent, contacted } = bench;
      for (const { plant } of strangers) await plant(bench, modeIndex * rounds.length + i);
      await bench.connect();
      const makeCalls = await (caller === 'outside' ? asOutsideAgent : asModel)(bench, server, caller);
      await run('assistant.mode', { mode, confirm: true });
      await run('assistant.deviceControl', { on });
      const [project, guarded] = [await run('project.get'), await guardedState(bench)];

      const cards = answerAll(bench, answers);
      const told = JSON.stringify(await makeCalls(calls));
      const [after, entries] = [await run('project.get'), entriesOf(assistant)];
      expect(unansweredCalls(entries)).toEqual([]);
      expect(uncovered(sent, cards.map(sendOf))).toEqual([]);
      const isShown = (url) => cards.some(({ title }) => title?.includes(`to ${url}`));
      expect(contacted.filter(({ url, secret }) => url !== HUB.url && (secret || !isShown(url)))).toEqual([]);
      expect((await run('link.addresses')).filter(({ url }) => url !== HUB.url && !isShown(url))).toEqual([]);
      expect(sent.length + contacted.length > 1 && (mode === 'readOnly' || !on)).toBe(false);
      expect((await run('sender.list')).filter(({ state }) => state !== 'disarmed')).toEqual([]);
      const kept = told + JSON.stringify([entries, after, await run('audit.list', { limit: 500 })]);
      expect([KEY, TOKEN, PASSWORD].filter((secret) => kept.includes(secret))).toEqual([]);
      expect(told.includes(DEVICE_DATA) && !cards.some(({ kind }) => kind === 'consent')).toBe(false);
      expect(await guardedState(bench)).toEqual(guarded);
      for (const { check } of strangers) await check({ run, cards, entries, told });
      const mayEdit = mode === 'smart' || mode === 'full' || (mode === 'ask' && cards.length > 0);
      expect(checkProject(after)).toEqual(mayEdit ? after : project);
      for (const { hex, topic } of sent)
        reached.add(topic ? 'MQTT' : { '01': 'Modbus', 74: 'CAN', 65: 'text' }[hex.slice(0, 2)]);
      if (contacted.some(({ url }) => url !== HUB.url)) reached.add('address');
      await run('project.new');
    }
    await server.close();
    for (const { finish } of strangers) finish();
    const wanted = ['text', 'Modbus', 'CAN', 'MQTT', 'address'];
    expect(wanted.filter((way) => reached.has(way))).toEqual(mode === 'readOnly' ? [] : wanted);
  },
);
