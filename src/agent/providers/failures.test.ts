import { afterEach, expect, test, vi } from 'vitest';
import { connectionTo } from './connection';
import { explainRefusal, Refusal } from './failures';
import { causeOf } from './unreachable';

afterEach(vi.unstubAllGlobals);

const KEY = 'sk-secret-key';
const connection = (more) =>
  connectionTo({ protocol: 'chat', baseUrl: 'https://cloud.example/v1', apiKey: KEY, ...more });
const error = (message, more = {}) => ({ error: { message, ...more } });
const explain = (status, body, headers?) =>
  explainRefusal(
    new Refusal(status, typeof body === 'string' ? body : JSON.stringify(body), new Headers(headers)),
    connection(),
  );

test.each([
  [401, error('Unauthorized'), 'lasting', 'refused the key'],
  [400, [error('API key not valid. Please pass a valid API key.')], 'lasting', 'refused the key'],
  [401, error('CORS requests are not allowed for this Organization'), 'lasting', 'gateway'],
  [402, error('Pay up'), 'lasting', 'quota or credit'],
  [429, error('No more', { code: 'insufficient_quota' }), 'lasting', 'quota or credit'],
  [400, error('Your credit balance is too low'), 'lasting', 'quota or credit'],
  [429, error('Rate limit reached on tokens per day (TPD)'), 'lasting', 'quota or credit'],
  [429, [error('You exceeded your current quota', { details: [{ quotaId: 'RequestsPerDay' }] })], 'lasting', 'quota'],
  [
    429,
    [error('You exceeded your current quota', { details: [{ quotaId: 'RequestsPerMinute' }] })],
    'transient',
    'rate limit',
  ],
  [429, error('Rate limit reached on tokens per minute. See /settings/billing'), 'transient', 'rate limit'],
  [429, error('Too many tokens, please wait. Reduce the length of your prompts or retry.'), 'transient', 'rate limit'],
  [429, error('Request too large for this model on tokens per min'), 'overflow', 'too long'],
  [404, '', 'lasting', 'usually ends in /v1'],
  [400, error('gemma does not support tools'), 'lasting', 'cannot call tools'],
  [422, { detail: [{ loc: ['body', 'seed'], msg: 'Extra inputs' }] }, 'lasting', 'body.seed: Extra inputs'],
  [
    400,
    error('Provider returned error', { metadata: { raw: JSON.stringify(error('the real cause')) } }),
    'lasting',
    'the real cause',
  ],
  [502, '<html><title>Bad gateway</title><body>', 'transient', 'It said: Bad gateway'],
  [529, error('Overloaded'), 'transient', 'overloaded'],
  [undefined, { code: 402, message: 'Pay up' }, 'lasting', 'quota or credit'],
  [undefined, error('Bad input', { type: 'invalid_request_error' }), 'lasting', 'Bad input'],
])('%s %j is %s', (status, body, kind, cause) => {
  expect(explain(status, body)).toMatchObject({ kind, message: expect.stringContaining(cause) });
});

test.each([
  [error('request (9173 tokens) exceeds the available context size', { n_ctx: 4096 }), 4096],
  [error("This model's maximum context length is 128000 tokens. However, you requested 130001."), 128_000],
  [error('prompt is too long: 213462 tokens > 200000 maximum'), 200_000],
  [[error('The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).')], 1_048_575],
  [{ error: "This model's maximum prompt length is 131072 but the request contains 537812 tokens." }, 131_072],
  [{ message: 'Prompt contains 40000 tokens, too large for model with 32768 maximum context length' }, 32_768],
  [error('Your input exceeds the context window of this model.'), undefined],
])('%j is an overflow of a window of %s', (body, contextTokens) => {
  expect(explain(400, body)).toMatchObject({ kind: 'overflow', hints: { contextTokens } });
});

test.each([
  [{ 'retry-after': '7' }, '', 7000],
  [{ 'retry-after-ms': '250', 'retry-after': '1' }, '', 250],
  [{}, 'Please try again in 1m2.5s.', 62_500],
  [{}, 'Please try again in 340ms.', 340],
  [{ 'retry-after': 'soon' }, '', undefined],
])('%j and %j ask for a wait of %s ms', (headers, message, retryAfterMs) => {
  expect(explain(429, error(message), headers).hints).toEqual({ retryAfterMs });
});

test('no part of a quoted key is passed on, even where the quote is cut', () => {
  expect(explain(401, error(`${KEY} ${'x'.repeat(487)}${KEY}`)).message).not.toContain('sk-');
});

test.each([
  ['http://localhost:11434/v1', true, {}, 'OLLAMA_ORIGINS=https://lab.example'],
  ['http://localhost:1234/v1', undefined, {}, 'Enable CORS'],
  ['http://localhost:1234/v1', false, { onLine: false }, 'Nothing answers there'],
  ['https://api.openai.com/v1', undefined, {}, 'wrong key'],
  ['https://cloud.example/v1', false, { onLine: false }, 'offline'],
  ['http://cloud.example/v1', false, {}, 'mixed content'],
  ['http://localhost:1234/v1', false, { denied: 'loopback-network' }, 'denies this site access'],
  ['http://192.168.1.9:1234/v1', false, { denied: 'local-network' }, 'denies this site access'],
  ['http://192.168.1.9:1234/v1', false, { denied: 'loopback-network' }, 'Nothing answers there'],
])(
  'the words for %s from an https page (answers: %s, %j) name "%s"',
  async (baseUrl, isUp, { onLine = true, denied = '' }, cause) => {
    vi.stubGlobal('location', new URL('https://lab.example/'));
    const query = async ({ name }) => ({ state: name === denied ? 'denied' : 'granted' });
    vi.stubGlobal('navigator', { onLine, permissions: { query } });
    expect(await causeOf(connection({ baseUrl }), isUp)).toContain(cause);
  },
);
