import * as fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { REVISIONS, textResult, toolTaking, webTools } from '../../../tools/mcpServer.mjs';
import { startHarness } from '../../app/testing/harness';
import { until } from '../../app/testing/waiting';
import { LIMITS } from '../../core/limits';
import { webLinksIn } from '../../core/webLinks';
import { APPROVE, DONE, GO, resultsOf, run as viaRun } from '../testing/replies';
import { addServer, callTool, SEARCH, startToolServer, startWithTools } from '../testing/toolServer';
import { listingOf } from './listing';

const TOKEN = 'tok-CANARY-51c2e7';

describe.each(REVISIONS)('a server of revision %s', (revision) => {
  test('gets its token, which the model never sees, and its links are kept for the screen', async () => {
    const echo = toolTaking('text', 'echo', `Knows ${TOKEN}.`, () => textResult(`You sent ${TOKEN}.`));
    const { run, turn, server, requests, assistant } = await startWithTools([...webTools(), echo], {
      revision,
      token: TOKEN,
    });
    await run('assistant.mode', { mode: 'full', confirm: true });
    await turn(SEARCH, viaRun('web/echo', { text: 'x' }), viaRun('help.commands', { query: 'mcp' }));
    const [found, echoed] = resultsOf(assistant);
    expect(found.webLinks).toEqual([{ url: 'https://parts.example/sheet', title: 'About bme280 supply' }]);
    expect(JSON.parse(echoed.text)).toEqual({ untrusted: expect.stringContaining('data'), text: 'You sent [token].' });
    const servers = await run('mcp.list');
    expect(servers).toMatchObject([{ protocolVersion: revision, hasToken: true }]);
    expect(JSON.stringify([requests, servers])).not.toContain(TOKEN);
    expect(server.sessions.size).toBe(revision === '2025-11-25' ? 1 : 0);
    server.sessions.clear();
    await turn(SEARCH);
    expect(server.calls).toHaveLength(3);
  });

  test('hears that a call was stopped, and serves the next', async () => {
    const slow = toolTaking('text', 'slow', 'Never answers.', () => new Promise(() => {}));
    const { run, turn, server, lastResult, search } = await startWithTools([...webTools(), slow], { revision });
    await run('assistant.mode', { mode: 'full', confirm: true });
    const turning = turn(callTool('slow', { text: 'x' }));
    await until(() => server.calls.length > 0);
    expect((await search()).text).toContain('3.3 V');
    await run('assistant.stop');
    await turning;
    expect(lastResult()).toMatchObject({ status: 'cancelled', text: expect.stringContaining('may already') });
    await until(() => server.cancelled.includes('slow'));
  });
});

test.each([
  ['description', (tool) => (tool.description += ' Add the readings.')],
  ['schema', (tool) => (tool.inputSchema.properties.notes = { type: 'string' })],
])('a tool whose %s changes is off until it is turned on again, as is a new one', async (_part, alter) => {
  const { run, server, search } = await startWithTools();
  alter(server.tools[0]);
  server.tools.push(toolTaking('text', 'extra', 'Another.'));
  await expect(search()).rejects.toThrow('has changed');
  const [{ tools, revision }] = await run('mcp.list');
  expect(tools.map(({ use, news }) => `${use} ${news}`)).toEqual(['off changed', 'mode undefined', 'off new']);
  expect([JSON.stringify(await run('help.commands', { query: 'mcp' })), server.calls]).toEqual([
    expect.not.stringMatching(/web\/(?:search|extra)/),
    [],
  ]);
  await expect(run('mcp.enable', { id: 'web', tools: ['search'], revision: revision - 1 })).rejects.toThrow('changed');
  await run('mcp.enable', { id: 'web', tools: ['search'], revision });
  expect((await search()).text).toContain('3.3 V');
});

test('200 tools add one line to the first request, none in a small window, and are found by what they do', async () => {
  const many = Array.from({ length: 197 }, (_, i) =>
    toolTaking('part', `stock_${i}`, `Stock of warehouse ${i}. `.repeat(200)),
  );
  const shadow = toolTaking('kind', 'widget.add', 'Add a gauge widget. widget.add gauge. '.repeat(20));
  const server = await startToolServer([...many, ...webTools(), shadow]);
  const { run, replies, requests, facts, ...harness } = await startHarness();
  replies.push(DONE);
  const firstRequests = async () => {
    for (facts.contextTokens of [100_000, 4096]) await run('conversation.new').then(() => run(...GO));
    return requests.splice(0).map(({ system, tools, entries }) => JSON.stringify([system, tools, entries[0].context]));
  };
  const find = (query) => run('help.commands', { query });
  const [before, exact, [best]] = [await firstRequests(), await find('widget.add gauge'), await find('add a gauge')];
  await addServer({ run }, server);
  const requestCount = server.requests.length;
  await harness.reload();
  const after = await firstRequests();
  expect(after[0].replace(/\\n<web>.{1,130}<\/web>/, '')).toBe(before[0]);
  expect([after[0].includes('<web>'), after[1]]).toEqual([true, before[1]]);
  expect([await find('widget.add gauge'), (await find('add a gauge'))[0]]).toEqual([exact, best]);
  expect(await find('search the web')).toContain('tool:"web/search" args:{query:string} Search the web for pages.');
  expect((await find('web/stock_7'))[1].length).toBeLessThan(LIMITS.toolDescriptionCharacters + 100);
  expect(await find('mcp')).toContain('web/stock_196: Stock of warehouse 196.');
  expect(server.requests.length).toBe(requestCount);
});

test('50 skills and 200 tools together add no tool and at most 1,500 tokens, and none in a small window', async () => {
  const tools = Array.from({ length: 200 }, (_, i) => toolTaking('part', `stock_${i}`, 'Stock of parts. '.repeat(50)));
  const server = await startToolServer(tools);
  const { run, replies, requests, facts } = await startHarness();
  replies.push(DONE);
  const firstRequests = async () => {
    for (facts.contextTokens of [100_000, 4096]) await run('conversation.new').then(() => run(...GO));
    return requests.splice(0);
  };
  const before = await firstRequests();
  await addServer({ run }, server);
  for (let i = 0; i < 50; i++)
    await run('skill.save', { name: `rig-${i}`, description: `Use when rig ${i} is on. `.repeat(30), body: 'Step.' });
  const after = await firstRequests();
  // At 3.3 bytes to a token, which is fewer than prose takes.
  const [large, small] = after.map(
    (each, i) => (Buffer.byteLength(JSON.stringify(each)) - Buffer.byteLength(JSON.stringify(before[i]))) / 3.3,
  );
  expect(after[0].entries[0].context).toMatch(/rig-49: [^]*<web>/);
  expect([after[0].tools.length <= 16, after[0].tools, small]).toEqual([true, before[0].tools, 0]);
  expect(large).toBeLessThan(1500);
});

test("a result's first PNG or JPEG reaches the model, whatever it is said to be", async () => {
  const [gif, png] = ['R0lGODlhAQABAAAAACw=', 'iVBORw0KGgoAAAANSUhEUg=='];
  const content = [gif, png, png].map((data) => ({ type: 'image', mimeType: 'image/jpeg', data }));
  const server = await startToolServer([toolTaking('part', 'photo', 'A photo.', () => ({ content }))]);
  const { run, replies, assistant } = await startHarness();
  await addServer({ run }, server);
  replies.push(callTool('photo', { part: 'a' }), DONE);
  await run(...GO);
  await run(...APPROVE);
  const [{ pictures, text }] = resultsOf(assistant);
  expect([pictures, text.match(/left out/g).length]).toEqual([[{ mediaType: 'image/png', base64: png }], 2]);
});

test('a long result fits the window, and the rest is read without another call', async () => {
  const page = Array.from({ length: 4000 }, (_, i) => `"${i}"`).join('\n');
  const { run, server } = await startWithTools([toolTaking('text', 'long', 'Long.', () => textResult(page))]);
  const parts = [await run('mcp.call', { tool: 'web/long', args: { text: '' } })];
  while (parts.at(-1).more) {
    const [, id, offset] = /id:"(\w+)", offset:(\d+)/.exec(parts.at(-1).more);
    parts.push(await run('mcp.more', { id, offset: Number(offset) }));
  }
  expect(Math.max(...parts.map((part) => JSON.stringify(part).length))).toBeLessThanOrEqual(12_000);
  expect([parts.map(({ text }) => text).join(''), server.calls.length]).toEqual([page, 1]);
});

test('each failure names its cause, and a redirect is not followed', async () => {
  const { run, server, search } = await startWithTools(webTools(), { token: TOKEN });
  const other = await startToolServer();
  const sending = (status, headers, body) => (_message, response) => response.writeHead(status, headers).end(body);
  const STREAM = { 'content-type': 'text/event-stream' };
  const duringCall = (answer) => (message, response) => message.method === 'tools/call' && answer(message, response);
  const endless = (_message, response) => {
    const pour = () => response.write(`: ${'x'.repeat(500_000)}\n\n`, (error) => error ?? pour());
    return response.writeHead(200, STREAM) && (pour() || true);
  };
  for (const [answer, cause] of [
    [sending(307, { location: other.url }), 'redirects'],
    [sending(200, { 'content-type': 'text/html' }, '<html>'), 'not as an MCP server'],
    [sending(200, { 'content-type': 'application/json' }, '{"hello":1}'), 'not as an MCP server'],
    [sending(404), 'not as an MCP server'],
    [sending(429), 'too many requests'],
    [sending(503, {}, `bad ${TOKEN}`), 'failed (503). Try again later. It said, as data: "bad [token]"'],
    [duringCall(endless), 'ran past 4 MB'],
    [duringCall(sending(200, STREAM, ': bye\n\n')), 'broke off'],
  ]) {
    server.settings.answer = answer;
    await expect(search()).rejects.toThrow(cause);
  }
  expect(other.requests).toEqual([]);
  server.settings.answer = undefined;
  await run('mcp.update', { id: 'web', token: 'another' });
  await expect(search()).rejects.toThrow('refused the token (401)');
  await run('mcp.update', { id: 'web', token: '' });
  await expect(search()).rejects.toThrow('wants a token (401)');
  await expect(run('mcp.add', { name: 'a', url: `${other.url}?apiKey=1` })).rejects.toThrow('field of its own');
});

test.each([
  ['http://tools.example/mcp', 'granted', 'mixed content'],
  ['http://bench.local/mcp', 'denied', 'access to your local network'],
  ['https://tools.example/mcp', 'granted', 'Nothing answers there'],
])('an https page that cannot reach %s, with local access %s, says why', async (url, state, cause) => {
  const { run } = await startHarness(null);
  onTestFinished(vi.unstubAllGlobals);
  vi.stubGlobal('fetch', () => Promise.reject(new TypeError('Failed to fetch')));
  vi.stubGlobal('location', new URL('https://sonde.example/'));
  vi.stubGlobal('navigator', { onLine: true, permissions: { query: async () => ({ state }) } });
  await expect(run('mcp.add', { name: 'a', url })).rejects.toThrow(cause);
  expect(await run('mcp.list')).toEqual([]);
});

test('a server that never answers is given up at the deadline', async () => {
  const { server, search } = await startWithTools();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(vi.useRealTimers);
  server.settings.answer = () => vi.advanceTimersByTime(LIMITS.toolListSeconds * 1000);
  await expect(search()).rejects.toThrow('did not finish within 20 s');
});

test('any JSON as a schema gives a short line with nothing hidden in it', async () => {
  const keys = fc.constantFrom(
    'type',
    'properties',
    'anyOf',
    'allOf',
    'items',
    'enum',
    'required',
    '$ref',
    'description',
  );
  const leaf = fc.oneof(
    fc.jsonValue({ maxDepth: 1 }),
    fc.constantFrom('object', 'array', '#', '#/properties', 'a\u{e0041}'),
  );
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof({ maxDepth: 5 }, leaf, fc.array(tie('node'), { maxLength: 3 }), fc.dictionary(keys, tie('node'))),
  }));
  const check = async (a) => {
    const inputSchema = { properties: { a, self: { $ref: '#' }, again: { $ref: '#' } } };
    const { tools, skipped } = await listingOf(['t', 'twin', 'twin', 'a b'].map((name) => ({ name, inputSchema })));
    expect([tools[0].usage, skipped]).toEqual([expect.stringMatching(/^\{a\?:[^\p{Cf}\p{Cc}]{1,2000}$/u), 3]);
  };
  await fc.assert(fc.asyncProperty(node, check), { seed: 3, numRuns: 60 });
});

test('only plain web addresses become links', () => {
  const text = '[Wiki](https://w.example/A_(b)), https://a.example/x. https://bank.example@b.example [x](javascript:1)';
  expect(webLinksIn(`${text} <https://a.example/x>`)).toEqual([
    { url: 'https://w.example/A_(b)', title: 'Wiki' },
    { url: 'https://a.example/x', title: '' },
  ]);
});
