// Floods over the network links, each beside a baseline in the same run.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { listen, startMosquitto } from '../tools/networkServers.mjs';
import { openSonde } from './sonde.mjs';
import { BLOCK_LINES, blockOf, LINE_BYTES, ROWS } from './streams.mjs';

const block = blockOf(ROWS);
const rounded = (rate) => (Math.round(rate / 1000) * 1000).toLocaleString('en-US');
const compared = (rows) => rows.map(([name, rate]) => [name, rounded(rate), (rate / rows[0][1]).toFixed(2)]);

async function relink({ run }, link) {
  await run('source.remove', { id: 'dev' });
  await run('source.add', { id: 'dev', link });
  await run('source.connect', { id: 'dev' });
}

/** How many a second, having checked that each became a sample. */
async function timed({ run, received }, { count, bytes, samples }, send) {
  const startMs = performance.now();
  await Promise.all([send(), received(bytes)]);
  const seconds = (performance.now() - startMs) / 1000;
  assert.equal(
    (await run('channel.list')).reduce((sum, channel) => sum + channel.count, 0),
    samples,
  );
  return count / seconds;
}

const linesOf = (count) => ({ count, bytes: count * LINE_BYTES, samples: 8 * count });

export async function benchWebSocket(report) {
  const sonde = await openSonde();
  const server = createServer();
  const sockets = new WebSocketServer({ server });
  const url = `ws://127.0.0.1:${await listen(server)}`;
  const flood = async (count, linesPerMessage, binary) => {
    const [[socket]] = await Promise.all([once(sockets, 'connection'), relink(sonde, { kind: 'websocket', url })]);
    const size = linesPerMessage * LINE_BYTES;
    return timed(sonde, linesOf(count), async () => {
      for (let sent = 0; sent < count; sent += BLOCK_LINES) {
        for (let at = 0; at < block.length - size; at += size) socket.send(block.subarray(at, at + size), { binary });
        await new Promise((resolve) => socket.send(block.subarray(-size), { binary }, resolve));
      }
    });
  };
  const count = 2_000_000;
  const serial = await timed(sonde, linesOf(count), () => {
    for (let sent = 0; sent < count; sent += BLOCK_LINES) sonde.device.write(block);
  });
  const rows = [
    ['Baseline: Web Serial', serial],
    ['WebSocket, binary messages of 250 lines', await flood(count, 250, true)],
    ['WebSocket, text messages of 250 lines', await flood(count, 250, false)],
    ['WebSocket, a message for each line', await flood(count / 20, 1, false)],
  ];
  await sonde.close();
  server.close();
  report('A flood through a WebSocket, captured and drawn', ['Link', 'Lines/s', 'Of the baseline'], compared(rows));
}

const TOPICS = ['a', 'b', 'c', 'd'].map((name) => `bench/${name}`);
const MESSAGES = 200_000;
const PAYLOADS = {
  'a number': [1, (i) => (20 + Math.sin(i / 500)).toFixed(3)],
  'JSON with three values': [3, (i) => JSON.stringify({ n: i, t: i % 977, ok: i % 2 === 0 })],
};

export async function benchMqtt(report) {
  const [broker, sonde] = [await startMosquitto(), await openSonde()];
  const textOf = (payload) => Array.from({ length: MESSAGES / TOPICS.length }, (_, i) => `${payload(i)}\n`).join('');
  const publish = (text) =>
    Promise.all(
      TOPICS.map((topic) => {
        const publisher = broker.client('pub', ['-t', topic, '-l']);
        publisher.stdin.end(text);
        return once(publisher, 'exit');
      }),
    );

  // A retained message shows that it has subscribed.
  await broker.publish('ready', '1', '-r');
  const reader = broker.client('sub', ['-t', 'bench/#', '-t', 'ready', '-C', MESSAGES + 1]);
  await once(reader.stdout, 'data');
  const numbers = textOf(PAYLOADS['a number'][1]);
  const startMs = performance.now();
  await Promise.all([publish(numbers), once(reader, 'exit')]);
  const rows = [['Baseline: mosquitto_sub over TCP, a number', (1000 * MESSAGES) / (performance.now() - startMs)]];

  for (const [name, [values, payload]] of Object.entries(PAYLOADS)) {
    await relink(sonde, { kind: 'mqtt', url: broker.url, topics: ['bench/#'] });
    const text = textOf(payload);
    const bytes = TOPICS.length * text.length + MESSAGES * (TOPICS[0].length + 1);
    rows.push([
      `Sonde, ${name}`,
      await timed(sonde, { count: MESSAGES, bytes, samples: values * MESSAGES }, () => publish(text)),
    ]);
  }
  await Promise.all([sonde.close(), broker.close()]);
  report('A flood from Mosquitto, captured and drawn', ['Subscriber', 'Messages/s', 'Of the baseline'], compared(rows));
}
