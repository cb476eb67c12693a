import { createServer } from 'node:http';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { listen } from '../../tools/networkServers.mjs';
import { startHarness } from '../app/testing/harness';
import { soon } from '../app/testing/waiting';
import { EventsLink, PollingLink } from '../links/network/httpLinks';
import { WebSocketLink } from '../links/network/webSocketLink';
import { deedsToAsk } from './policy';
import { asAssistant } from './testing/asAssistant';
import '../links/network/testing/withResolvers';

// What a worker has and Node 20 lacks.
vi.stubGlobal('WebSocket', WebSocket);
vi.stubGlobal('location', new URL('http://localhost'));
afterEach(() => void vi.useRealTimers());

const links = { websocket: () => new WebSocketLink(), http: () => new PollingLink(), sse: () => new EventsLink() };
const FULL = { mode: 'full', deviceControl: true };

async function start(answer = (_request, response) => response.end()) {
  const harness = await startHarness(null, { links });
  const seen = [];
  const server = createServer((request, response) => {
    seen.push(request);
    answer(request, response, seen.length);
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket, request) => seen.push(Object.assign(socket, { path: request.url })));
  const host = `127.0.0.1:${await listen(server)}`;
  onTestFinished(async () => {
    await harness.run('project.new');
    server.closeAllConnections();
    server.close();
  });
  const status = () => harness.run('source.status', { id: 'dev' });
  const connect = async (link) => {
    await harness.run('source.add', { id: 'dev', link });
    await harness.run('source.connect', { id: 'dev' });
  };
  return { ...harness, host, seen, status, connect, values: (id) => harness.values(id).catch(() => []) };
}

test('a WebSocket plots messages, comes back after a loss, and stays away after a disconnect', async () => {
  const { run, host, seen, connect, status, values, engine } = await start();
  await connect({ kind: 'websocket', url: `ws://${host}` });
  for (const message of ['t:1', 't:2']) seen[0].send(message);
  await soon(() => values('dev.t')).toEqual([1, 2]);
  const heard = [];
  seen[0].on('message', (data, isBinary) => heard.push([data.toString('hex'), isBinary]));
  await run('source.send', { id: 'dev', text: 'A' });
  await run('source.send', { id: 'dev', hex: 'ff 00' });
  await soon(() => heard).toEqual([
    ['410a', false],
    ['ff00', true],
  ]);
  await expect(run('source.send', { id: 'dev', text: 'A', topic: 'a' })).rejects.toThrow('no topics');

  seen[0].terminate();
  await soon(() => seen.length).toBe(2);
  await soon(async () => (await status()).state).toBe('connected');
  seen[1].send('t:3');
  await soon(() => values('dev.t')).toEqual([1, 2, 3]);
  expect((await run('source.events', { id: 'dev' })).filter(({ kind }) => kind === 'gap')).toMatchObject([
    { text: 'Connection lost' },
  ]);

  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  seen[1].close(1011);
  await soon(async () => (await status()).notices[0]?.message).toMatch(/cannot reach the device.*keeps trying/);
  await run('source.disconnect', { id: 'dev' });
  await vi.advanceTimersByTimeAsync(60_000);
  expect([(await status()).state, engine.connections.get('dev').count]).toEqual(['disconnected', 2]);
});

test('a server that goes silent is given up and tried again, if the link says when', async () => {
  const { host, connect, status, seen } = await start();
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'], shouldAdvanceTime: true });
  await connect({ kind: 'websocket', url: `ws://${host}`, silenceS: 600 });
  await vi.advanceTimersByTimeAsync(400_000);
  seen[0].send('t:1');
  await soon(status).toMatchObject({ bytes: 4 });
  await vi.advanceTimersByTimeAsync(400_000);
  expect(seen).toHaveLength(1);
  await vi.advanceTimersByTimeAsync(201_000);
  await soon(() => seen.length).toBe(2);
});

test('a starter moves to a real address with its widgets, and a capture of its own', async () => {
  const { run, host, seen, print, values } = await start();
  const id = 'telemetry';
  await run('project.starter', { name: id });
  print('{"speed":1}\n');
  const widgets = await run('widget.list');
  await run('source.setLink', { id, link: { kind: 'websocket', url: `ws://${host}` } });
  await run('source.connect', { id });
  seen[0].send('{"speed":2}');
  await soon(() => values('telemetry.speed')).toEqual([2]);
  expect(await run('widget.list')).toEqual(widgets);
  expect(await run('capture.list')).toEqual([expect.objectContaining({ source: id, bytes: 12 })]);
  await expect(run('control.set', { id: Object.keys(widgets).at(-1), value: 5 })).rejects.toThrow('Confirm its bytes');
});

test('polls never overlap, carry the token, and stop at a refusal', async () => {
  let [open, mostOpen] = [0, 0];
  const { run, host, seen, connect, status, values } = await start((_request, response, count) => {
    mostOpen = Math.max(mostOpen, ++open);
    setTimeout(() => {
      open--;
      response.writeHead(count > 3 ? 401 : 200).end(JSON.stringify({ a: { b: count } }, undefined, 2));
    }, 70);
  });
  const url = `http://${host}/now`;
  await run('link.setPassword', { url, password: 'opensesame' });
  await connect({ kind: 'http', url, everyMs: 50 });
  await expect(run('source.send', { id: 'dev', text: 'A' })).rejects.toThrow('only reads');
  await soon(status).toMatchObject({ state: 'failed', notices: [{ code: 'password' }] });
  expect([await values('dev.a_b'), mostOpen]).toEqual([[1, 2, 3], 1]);
  expect(seen.map(({ method, headers }) => `${method} ${headers.authorization}`)).toEqual(
    Array(4).fill('GET Bearer opensesame'),
  );
});

test.each([
  ['http', (response) => response.writeHead(404).end(), 'HTTP 404'],
  ['http', (response) => response.writeHead(302, { location: '/other' }).end(), /redirects/],
  ['http', (response) => response.end('1'.repeat(2 ** 20 + 1)), 'more than 1 MiB'],
  ['http', (response) => response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':'), 'streams events'],
  ['sse', (response) => response.end('{}'), 'Choose HTTP polling'],
])('%s names what is wrong with a reply (%#)', async (kind, answer, problem) => {
  const { host, connect } = await start((_request, response) => answer(response));
  await expect(connect({ kind, url: `http://${host}` })).rejects.toThrow(problem);
});

test('events are named by their type, and may have many lines', async () => {
  const events =
    'event: temp\ndata: 21.5\n\n: ping\n\ndata: {\ndata:  "x": 1\ndata: }\n\nevent: imu\ndata: {"y":2}\n\n';
  const { host, connect, values, seen, run } = await start((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/event-stream' }).write(events.repeat(2)),
  );
  const account = { url: `http://${host}`, username: 'Aladdin' };
  await run('link.setPassword', { ...account, password: 'open sesame' });
  await connect({ kind: 'sse', ...account });
  await soon(() => Promise.all(['dev.temp', 'dev.x', 'dev.imu_y'].map(values))).toEqual([
    [21.5, 21.5],
    [1, 1],
    [2, 2],
  ]);
  // The example of RFC 7617.
  expect(seen[0].headers.authorization).toBe('Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==');
});

test.each(['21.5', '21.5,3', 'temp: 21.5'])('the very first reply, %s, is known to be whole', async (body) => {
  const { host, connect, values, run } = await start((_request, response) => response.end(body));
  await connect({ kind: 'http', url: `http://${host}`, everyMs: 60_000 });
  await soon(async () => values((await run('channel.list'))[0]?.id)).toEqual([21.5]);
});

test('a disconnect does not wait for a server that says nothing', async () => {
  const { run, host, seen, connect, status } = await start(() => {});
  const connecting = connect({ kind: 'http', url: `http://${host}` });
  await soon(() => seen.length).toBe(1);
  await run('project.rename', { name: 'Meanwhile' });
  await run('source.disconnect', { id: 'dev' });
  await connecting;
  expect(await status()).toMatchObject({ state: 'disconnected', notices: [] });
});

test('no address is contacted unseen, and a token stays with its own', async () => {
  const harness = await start();
  const { run, arm, host, seen, status, exported } = harness;
  const cards = [];
  const rules = [];
  const assistant = asAssistant(harness, {
    permissions: () => ({ ...FULL, rules }),
    async approve(card) {
      if (deedsToAsk(card.deeds, { ...FULL, rules }).length === 0) return;
      cards.push(card.title ?? JSON.stringify(card.diff));
      rules.push(...card.deeds.map(({ key }) => ({ key, verdict: 'allow' })));
    },
  });
  const linkTo = (path) => ({ kind: 'websocket', url: `ws://${host}/${path}`, tokenParameter: 'token' });
  await run('link.setPassword', { url: linkTo('own').url, password: 'a&secret' });
  await expect(assistant('link.setPassword', { url: linkTo('own').url, password: 'x' })).rejects.toThrow(
    'Only the user',
  );
  await assistant('source.add', { id: 'dev', link: linkTo('own') });
  await expect(run('source.connect', { id: 'dev' })).rejects.toThrow('have not allowed');
  expect([cards, seen]).toEqual([[], []]);

  await assistant('source.connect', { id: 'dev' });
  await assistant('source.connect', { id: 'dev' });
  const timer = {
    kind: 'timer',
    name: 'Tick',
    source: 'dev',
    everyMs: 60_000,
    payload: { kind: 'text', template: 'x' },
  };
  await run('sender.set', { id: 'tick', sender: timer });
  await arm('tick');
  await assistant('source.setLink', { id: 'dev', link: linkTo('other') });
  expect([(await status()).state, (await run('sender.list'))[0].state]).toEqual(['disconnected', 'disarmed']);
  await assistant('source.connect', { id: 'dev' });
  expect(cards).toEqual(['own', 'own', 'other', 'other'].map((path) => expect.stringContaining(linkTo(path).url)));
  await run('project.undo');
  expect((await status()).state).toBe('disconnected');
  expect(seen.map(({ path }) => path)).toEqual(['/own?token=a%26secret', '/other']);
  expect((await exported('project.export')).toString()).not.toContain('secret');

  await run('link.forget', { url: linkTo('own').url });
  expect(await run('link.addresses')).toEqual([{ url: linkTo('other').url, users: [] }]);
  await expect(run('source.connect', { id: 'dev' })).rejects.toThrow('have not allowed');
});

test('a card, a rule and a forward each name their topic', async () => {
  const harness = await startHarness();
  const { run, written } = harness;
  await run('source.add', { id: 'hub', link: { kind: 'mqtt', url: 'ws://broker.test' } });
  const forward = { kind: 'forward', name: 'Out', source: 'hub', channels: ['dev.temp', 'dev.hum'], everyMs: 60_000 };
  await expect(run('sender.set', { sender: forward })).rejects.toThrow('topic: a message to hub needs one');
  await run('sender.set', { id: 'out', sender: { ...forward, format: 'topics', topic: 'lab' } });
  await run('source.connect', { id: 'hub' });
  const cards = [];
  const assistant = asAssistant(harness, {
    permissions: () => ({ ...FULL, rules: [] }),
    approve: async (card) => cards.push(card),
  });
  for (const topic of ['lamp', 'pump']) await assistant('source.send', { id: 'hub', topic, text: 'ON' });
  expect(cards.map(({ title }) => title)).toEqual(
    ['lamp', 'pump'].map((topic) => `Send to the topic "${topic}" of hub`),
  );
  expect(cards[0].deeds[0].key).not.toBe(cards[1].deeds[0].key);
  expect(Buffer.from(written).toString()).toBe('lamp\tON\npump\tON\n');
  await expect(run('source.send', { id: 'hub', text: 'ON' })).rejects.toThrow('needs a topic');

  const { sends, hash } = await run('sender.preview', { id: 'out' });
  expect(sends.map(({ topic }) => topic)).toEqual(['lab/dev.temp', 'lab/dev.hum']);
  await run('sender.arm', { id: 'out', hash });
  await run('channel.set', { id: 'dev.temp', scale: 2 });
  expect((await run('sender.list'))[0].state).toBe('disarmed');
});
