import { expect, test } from 'vitest';
import { PICTURE, recorded, startWire, USER } from './testing/scripted';

const chunks = (...deltas) => ({
  chunks: [
    ...deltas.map((delta) => ({ choices: [{ delta }] })),
    { choices: [{ finish_reason: 'stop' }] },
    { choices: [] },
  ],
});
const fragment = (id, index, name, args) => ({ tool_calls: [{ id, index, function: { name, arguments: args } }] });

test.each([
  [
    'no index',
    [
      fragment('x', undefined, 'a', '{"n"'),
      fragment(undefined, undefined, undefined, ':1}'),
      fragment('y', undefined, 'b', '{}'),
    ],
  ],
  [
    'empty ids and names later on',
    [fragment('x', 0, 'a', ''), fragment('', 0, '', '{"n":1}'), fragment('y', 1, 'b', '{}')],
  ],
  ['no ids at all', [fragment('', 0, 'a', '{"n":1}'), fragment('', 1, 'b', '{}')]],
  ['one id for both', [fragment('x', 0, 'a', '{"n":1}'), fragment('x', 1, 'b', '{}')]],
  ['one index for both', [fragment('x', 0, 'a', '{"n":1}'), fragment('y', 0, 'b', '{}')]],
  [
    'a last fragment at the next index',
    [fragment('x', 0, 'a', '{"n"'), fragment(undefined, 1, undefined, ':1}'), fragment('y', 2, 'b', '{}')],
  ],
  [
    'interleaved fragments',
    [fragment('x', 0, 'a', '{"n"'), fragment('y', 1, 'b', '{}'), fragment(undefined, 0, undefined, ':1}')],
  ],
  [
    'interleaved fragments and only ids',
    [
      fragment('x', undefined, 'a', '{"n"'),
      fragment('y', undefined, 'b', '{}'),
      fragment('x', undefined, undefined, ':1}'),
    ],
  ],
])('tool calls with %s are kept apart, and can be sent back', async (_, deltas) => {
  const { ask, server } = await startWire('chat');
  const reply = await ask(chunks(...deltas));
  expect(reply.calls.map(({ name, arguments: args }) => `${name} ${args}`)).toEqual(['a {"n":1}', 'b {}']);
  await ask({ text: 'fine' }, { entries: [USER, ...recorded(reply)] });
  expect(server.refusals).toEqual([]);
});

test.each([
  ['\n<think>a <b> c</think>\n\nHello </think>', 'a <b> c', 'Hello </think>'],
  ['<think>never closed', 'never closed', ''],
  ['<thin ice', '', '<thin ice'],
  ['<thi', '', '<thi'],
  ['Say <think>', '', 'Say <think>'],
])('%j gives the same reasoning and text however it is cut', async (content, reasoning, text) => {
  const { ask } = await startWire('chat');
  for (const size of [1, 2, 3, 5, 99]) {
    const pieces = content.match(new RegExp(`[^]{1,${size}}`, 'g'));
    expect(await ask(chunks(...pieces.map((piece) => ({ content: piece }))))).toMatchObject({ reasoning, text });
  }
});

test("Gemini gets its own signature back, and a waiver for another model's call", async () => {
  const { ask, sent } = await startWire('chat', 'gemini');
  const reply = await ask({ calls: [['a', {}]] });
  const signatureFor = async (author) => {
    await ask({ text: 'ok' }, { entries: [USER, ...recorded(reply, {}, author)] });
    return sent().messages[2].tool_calls[0].extra_content.google.thought_signature;
  };
  expect(await signatureFor({ profile: 'p', model: 'm' })).toMatch(/=$/);
  expect(await signatureFor({ profile: 'p', model: 'older' })).toBe('skip_thought_signature_validator');
});

test.each([
  ['deepseek', 'm', 'why'],
  [undefined, 'deepseek-v4', 'why'],
  ['groq', 'deepseek-r1-distill', undefined],
  [undefined, 'm', undefined],
])('with the preset %s and the model %s, the reasoning that goes back is %s', async (vendor, model, expected) => {
  const { ask, sent } = await startWire('chat', vendor, { model: { id: model } });
  const reply = await ask({ reasoning: 'why', calls: [['a', {}]] });
  await ask({ text: 'ok' }, { entries: [USER, ...recorded(reply, {}, { profile: 'p', model })] });
  expect(sent().messages[2].reasoning_content).toBe(expected);
});

test("tools' pictures come in one user message after all the results", async () => {
  const { ask, sent } = await startWire('chat');
  const reply = await ask({
    calls: [
      ['a', {}],
      ['a', {}],
    ],
  });
  await ask({ text: 'ok' }, { entries: [USER, ...recorded(reply, { pictures: [PICTURE] })] });
  const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,aGk=' } };
  expect(sent().messages.slice(3)).toMatchObject([
    { role: 'tool' },
    { role: 'tool' },
    { role: 'user', content: [{ type: 'text' }, image, image] },
  ]);
});

test("OpenAI's models get tools here once their reasoning is turned off", async () => {
  const { ask, sent } = await startWire('chat', 'openai');
  await ask({ text: 'ok' }, { sampling: { outputTokens: 50, reasoning: 'high' } });
  expect(sent()).toMatchObject({ reasoning_effort: 'none', max_completion_tokens: 50 });
});
