import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { PROTOCOLS } from '../../commands/services/providerService';
import { PICTURE, recorded, startWire, TOOLS, USER } from './testing/scripted';

const KEY = 'sk-test-0123456789abcdef0123';
const USAGE = { input: 900, output: 40, cacheRead: 600, cacheWrite: 100 };
const VENDORS = [
  ...PROTOCOLS.map((protocol) => [protocol, undefined]),
  ...['gemini', 'mistral', 'deepseek', 'openrouter', 'ollama'].map((vendor) => ['chat', vendor]),
  ['responses', 'openai'],
  ['responses', 'azure'],
  ['messages', 'anthropic'],
  ['messages', 'ollama'],
];

test.each(VENDORS)('%s with the rules of %s makes a round trip, and is never refused', async (protocol, vendor) => {
  const { ask, server } = await startWire(protocol, vendor, { apiKey: KEY });
  server.settings.apiKey = KEY;
  const sampling = { outputTokens: 8000 };
  const calls = [
    ['source_send', { text: 'wörld 🌍' }],
    ['a', {}],
  ];
  const first = await ask({ reasoning: 'Let me see.', text: 'Sending.', calls, usage: USAGE }, { sampling });
  expect(first).toMatchObject({ reasoning: 'Let me see.', text: 'Sending.', usage: USAGE, hitLimit: false });
  expect(first.calls.map((call) => [call.name, JSON.parse(call.arguments || '{}')])).toEqual([
    ['source_send', { text: 'wörld 🌍' }],
    ['a', {}],
  ]);
  const entries = [{ ...USER, pictures: [PICTURE] }, ...recorded(first, { pictures: [PICTURE] })];
  expect((await ask({ text: 'Sent.' }, { entries, sampling })).text).toBe('Sent.');
  const sent = JSON.stringify(server.requests[1].body);
  expect([sent.match(/result of/g).length, sent.match(/aGk=/g).length, server.refusals]).toEqual([2, 3, []]);
});

describe.each([
  ['chat', 'openrouter', 'signature'],
  ['responses', 'openai', 'encrypted_content'],
  ['messages', 'anthropic', 'signature'],
])('signed reasoning of %s', (protocol, vendor, field) => {
  const SIGNED = { reasoning: 'A thought in several pieces.', calls: [['a', {}]] };

  test('goes back to its own profile and model, and to no other', async () => {
    const { ask, sent, server } = await startWire(protocol, vendor);
    const reply = await ask(SIGNED);
    const isReplayed = async (profile, model) => {
      await ask({ text: 'ok' }, { entries: [USER, ...recorded(reply, {}, { profile, model })] });
      return JSON.stringify(sent()).includes(`"${field}":`);
    };
    expect([await isReplayed('p', 'm'), await isReplayed('p', 'n'), await isReplayed('q', 'm')]).toEqual([
      true,
      false,
      false,
    ]);
    expect(server.refusals).toEqual([]);
  });

  test('is left out if the server no longer accepts it', async () => {
    const { ask, server } = await startWire(protocol, vendor);
    const reply = await ask(SIGNED);
    reply.native[0][field] = 'stale';
    expect((await ask({ text: 'ok' }, { entries: [USER, ...recorded(reply)] })).text).toBe('ok');
    expect(server.refusals).toHaveLength(1);
  });
});

const text = fc.constantFrom('', ' \n', 'words', 'half \ud83d');
const callId = fc.constantFrom('abcdefghi', 'bcdefghij', 'c1', 'c00000001', '');
const pictures = fc.constantFrom(undefined, [], [PICTURE]);
const call = fc.record({
  id: callId,
  providerId: fc.constantFrom('', 'functions.a:0', 'x'.repeat(80)),
  name: fc.constantFrom('a', 'no.such tool', '', '9'.repeat(99)),
  arguments: fc.constantFrom('', '{"n":1}', '{"cut', '[]', 'null'),
  extra: fc.constantFrom(undefined, { google: { thought_signature: 'of another model' } }),
});
const entry = fc.oneof(
  fc.record({ kind: fc.constant('user'), text, context: text, pictures }),
  fc.record({
    kind: fc.constant('assistant'),
    profile: fc.constantFrom('p', 'q'),
    model: fc.constantFrom('other', undefined),
    text,
    reasoning: text,
    calls: fc.array(call, { maxLength: 3 }),
    native: fc.constantFrom(undefined, [{ type: 'thinking', thinking: 'x', signature: 'foreign' }]),
  }),
  fc.record({ kind: fc.constant('result'), call: callId, status: fc.constantFrom('ok', 'cancelled'), text, pictures }),
  fc.record({ kind: fc.constantFrom('notice', 'summary'), text }),
);

test.each(VENDORS)('%s with the rules of %s takes any transcript', async (protocol, vendor) => {
  const { ask, server } = await startWire(protocol, vendor);
  const reasoning = fc.constantFrom(undefined, vendor === 'mistral' ? undefined : 'high');
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { maxLength: 10 }), fc.boolean(), reasoning, async (entries, hasTools, level) => {
      await ask({ text: 'ok' }, { entries, tools: hasTools ? TOOLS : [], sampling: { reasoning: level } });
      expect(server.refusals).toEqual([]);
    }),
    { seed: 11, numRuns: 40 },
  );
});

describe.each(PROTOCOLS)('%s', (protocol) => {
  test("reports each request as it left, with no key and none of the SDK's headers", async () => {
    const { ask, server } = await startWire(protocol, undefined, { apiKey: KEY });
    const sent = [];
    await ask({ text: 'ok' }, { entries: [{ ...USER, text: `Is ${KEY} right?` }], onSent: (each) => sent.push(each) });
    const [{ headers, body, path }] = server.requests;
    expect(sent).toEqual([
      { url: new URL(path, server.baseUrl).href, headers: expect.anything(), body: JSON.stringify(body) },
    ]);
    expect(headers).toMatchObject({ ...sent[0].headers, authorization: `Bearer ${KEY}` });
    expect(JSON.stringify(sent)).not.toContain(KEY);
    expect(Object.keys(headers).join()).not.toContain('stainless');
  });

  test('shows progress, and stops with the reason of the signal', async () => {
    const { ask } = await startWire(protocol);
    const stop = new AbortController();
    const onProgress = (partial) => partial.text === 'One two three' && stop.abort('enough');
    await expect(ask({ text: 'One two three', end: 'hang' }, { signal: stop.signal, onProgress })).rejects.toBe(
      'enough',
    );
  });

  test('fails when a stream stops short or stalls', async () => {
    const { ask } = await startWire(protocol);
    await expect(ask({ text: 'half', end: 'cut' })).rejects.toMatchObject({
      kind: 'transient',
      message: expect.stringContaining('before its end'),
    });
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(vi.useRealTimers);
    const onProgress = (partial) => partial.text && vi.advanceTimersByTime(5 * 60_000);
    await expect(ask({ text: 'half', end: 'hang' }, { onProgress })).rejects.toThrow('sent nothing for 5 minutes');
  });

  test('reports the output limit, and never offers a call that was cut before its arguments', async () => {
    const { ask } = await startWire(protocol);
    const reply = await ask({
      calls: [
        ['a', { n: 1 }],
        ['a', ''],
      ],
      end: 'limit',
    });
    expect(reply).toMatchObject({ hitLimit: true, calls: [{ arguments: '{"n":1}' }] });
  });

  test('retries once without a refused parameter, and remembers', async () => {
    const { ask, server } = await startWire(protocol, undefined, { apiVersion: '2023-06-01' });
    const refusal = { status: 400, body: { error: { message: 'Unsupported value.', param: 'temperature' } } };
    const sampling = { temperature: 0.2 };
    await expect(ask(refusal, { sampling })).rejects.toMatchObject({ kind: 'lasting' });
    await ask([refusal, { text: 'ok' }], { sampling });
    await ask({ text: 'ok' }, { sampling });
    expect(server.requests.map(({ body }) => body.temperature)).toEqual([0.2, undefined, 0.2, undefined, undefined]);
  });

  test('tells a model that refuses pictures that one was left out', async () => {
    const { ask, sent } = await startWire(protocol);
    const refusal = { status: 500, body: { error: { message: 'image input is not supported' } } };
    await ask([refusal, { text: 'ok' }], { entries: [{ ...USER, pictures: [PICTURE] }] });
    expect(JSON.stringify(sent()).match(/aGk=|picture was left out/g)).toEqual(['picture was left out']);
  });

  test('takes an unreachable server for a passing fault only once it has answered', async () => {
    const [known, unknown] = [await startWire(protocol), await startWire(protocol)];
    await known.ask({ text: 'ok' });
    await Promise.all([known.server.close(), unknown.server.close()]);
    await expect(known.ask({})).rejects.toMatchObject({ kind: 'transient' });
    await expect(unknown.ask({})).rejects.toMatchObject({ kind: 'lasting' });
  });

  test('explains an answer that is no stream, and an error inside one', async () => {
    const { ask } = await startWire(protocol);
    await expect(ask({ status: 200, body: { ok: true } })).rejects.toThrow('not with a stream');
    const chunks = [{ type: 'error', error: { type: 'overloaded_error', message: 'upstream fell over' } }];
    await expect(ask({ chunks })).rejects.toMatchObject({
      kind: 'transient',
      message: expect.stringContaining('fell over'),
    });
  });
});
