// Floods over the network links. Beside each, a worker only receives the same messages, which shows whose a miss is.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { WebSocketServer } from 'ws';
import { listen, startMosquitto } from '../tools/networkServers.mjs';
import { BLOCK_LINES, blockOf, LINE_BYTES, ROWS } from './streams.mjs';
import { openUnwatched } from './unwatched.mjs';

const LEAST_SHARE_OF_SERIAL = 0.8;
const LEAST_MESSAGES_PER_S = 20_000;
const LINES = 2_000_000;
const BARE = 'A worker that only receives';

const block = blockOf(ROWS);
const rounded = (rate) => (Math.round(rate / 1000) * 1000).toLocaleString('en-US');

/** How many a second, and the processor time of all the browser's processes for each. */
async function timed(sonde, count, work) {
  const [cpuS, startMs] = [await sonde.cpuS(), performance.now()];
  await work();
  const rate = (1000 * count) / (performance.now() - startMs);
  return { rate, cpuUs: (1e6 * ((await sonde.cpuS()) - cpuS)) / count };
}

/** It checks that each became a sample. */
async function timedInSonde(sonde, { count, bytes, samples }, send) {
  const result = await timed(sonde, count, () => Promise.all([send(), sonde.received(bytes)]));
  assert.equal(
    (await sonde.run('channel.list')).reduce((sum, channel) => sum + channel.count, 0),
    samples,
  );
  await sonde.run('source.remove', { id: 'dev' });
  return result;
}

async function connect({ run }, link) {
  await run('source.add', { id: 'dev', link });
  await run('source.connect', { id: 'dev' });
}

/** Runs in a worker. It sends each greeting after the answer to the one before, and then counts bytes. */
function receiveOnly({ data: { url, subprotocol, greetings = [], bytes } }) {
  const socket = Object.assign(new WebSocket(url, subprotocol), { binaryType: 'arraybuffer' });
  let isCounting = false;
  const greet = () => {
    isCounting = greetings.length === 0;
    if (isCounting) postMessage('ready');
    else socket.send(Uint8Array.from(greetings.shift()));
  };
  socket.addEventListener('open', greet);
  socket.addEventListener('message', ({ data }) => {
    if (!isCounting) greet();
    else if ((bytes -= data.byteLength ?? data.length) <= 0) postMessage('done');
  });
}

/** Resolves once it is ready, to what waits for the last byte. */
async function startBareWorker({ evaluate }, job) {
  const code = JSON.stringify(`onmessage = ${receiveOnly}`);
  const nextMessage = 'new Promise((resolve) => (bare.onmessage = ({ data }) => resolve(data)))';
  await evaluate(`window.bare = new Worker(URL.createObjectURL(new Blob([${code}])))`);
  assert.equal(await evaluate(`bare.postMessage(${JSON.stringify(job)}), ${nextMessage}`), 'ready');
  const done = evaluate(`${nextMessage}.finally(() => bare.terminate())`);
  return async () => assert.equal(await done, 'done');
}

/** Where the bare worker misses it too, the browser or the machine is short of it. */
const verdict = (own, bare, least) => (own.rate >= least ? 'met' : bare.rate < least ? 'MISSED by both' : 'MISSED');
const cellsOf = ({ rate, cpuUs }) => [rounded(rate), cpuUs.toFixed(1)];
const linesOf = (count) => ({ count, bytes: count * LINE_BYTES, samples: 8 * count });

export async function benchWebSocket(report) {
  const sonde = await openUnwatched();
  const server = createServer();
  const sockets = new WebSocketServer({ server });
  const url = `ws://127.0.0.1:${await listen(server)}`;
  const accepted = (opening) => Promise.all([once(sockets, 'connection'), opening]);
  const { usbVendorId, usbProductId } = sonde.device.info;
  await connect(sonde, { kind: 'serial', usbVendorId, usbProductId, baudRate: 3_000_000 });
  const serial = await timedInSonde(sonde, linesOf(LINES), () => {
    for (let sent = 0; sent < LINES; sent += BLOCK_LINES) sonde.device.write(block);
  });
  const rows = [['Baseline: Web Serial', ...cellsOf(serial), '1.00', '', '', '']];
  for (const [name, count, linesPerMessage, binary] of [
    ['Binary messages of 250 lines', LINES, 250, true],
    ['Text messages of 250 lines', LINES, 250, false],
    ['A message for each line', LINES / 20, 1, false],
  ]) {
    const size = linesPerMessage * LINE_BYTES;
    const flood = async (socket) => {
      for (let sent = 0; sent < count; sent += BLOCK_LINES) {
        for (let at = 0; at < block.length - size; at += size) socket.send(block.subarray(at, at + size), { binary });
        await new Promise((resolve) => socket.send(block.subarray(-size), { binary }, resolve));
      }
    };
    const [[toWorker], finished] = await accepted(startBareWorker(sonde, { url, bytes: count * LINE_BYTES }));
    const bare = await timed(sonde, count, () => Promise.all([flood(toWorker), finished()]));
    const [[toSonde]] = await accepted(connect(sonde, { kind: 'websocket', url }));
    const own = await timedInSonde(sonde, linesOf(count), () => flood(toSonde));
    rows.push([
      name,
      ...cellsOf(own),
      (own.rate / serial.rate).toFixed(2),
      ...cellsOf(bare),
      verdict(own, bare, LEAST_SHARE_OF_SERIAL * serial.rate),
    ]);
  }
  await sonde.close();
  server.close();
  report(
    'A flood through a WebSocket, captured and drawn',
    ['Link', 'Lines/s', 'CPU µs each', 'Of serial', BARE, 'CPU µs each', '0.8 of serial'],
    rows,
  );
}

const TOPICS = ['a', 'b', 'c', 'd'].map((name) => `bench/${name}`);
const MESSAGES = 200_000;
const PAYLOADS = {
  'A number': [1, (i) => (20 + Math.sin(i / 500)).toFixed(3)],
  'JSON with three values': [3, (i) => JSON.stringify({ n: i, t: i % 977, ok: i % 2 === 0 })],
};
const sized = (text) => [0, text.length, ...Buffer.from(text)];
const packet = (type, body) => [type, body.length, ...body];
/** CONNECT and SUBSCRIBE, of MQTT 3.1.1. */
const GREETINGS = [
  packet(0x10, [...sized('MQTT'), 4, 2, 0, 0, ...sized('bare')]),
  packet(0x82, [0, 1, ...sized('bench/#'), 0]),
];
/** A PUBLISH has a type, a length and its topic's length, where a capture has a tab and a line end. */
const MORE_ON_THE_WIRE = 2;

export async function benchMqtt(report) {
  const [broker, sonde] = [await startMosquitto(), await openUnwatched()];
  const rows = [];
  for (const [name, [values, payload]] of Object.entries(PAYLOADS)) {
    const text = Array.from({ length: MESSAGES / TOPICS.length }, (_, i) => `${payload(i)}\n`).join('');
    const bytes = TOPICS.length * text.length + MESSAGES * (TOPICS[0].length + 1);
    const publish = () =>
      Promise.all(
        TOPICS.map((topic) => {
          const publisher = broker.client('pub', ['-t', topic, '-l']);
          publisher.stdin.end(text);
          return once(publisher, 'exit');
        }),
      );
    const job = {
      url: broker.url,
      subprotocol: 'mqtt',
      greetings: GREETINGS,
      bytes: bytes + MORE_ON_THE_WIRE * MESSAGES,
    };
    const finished = await startBareWorker(sonde, job);
    const bare = await timed(sonde, MESSAGES, () => Promise.all([publish(), finished()]));
    await connect(sonde, { kind: 'mqtt', url: broker.url, topics: ['bench/#'] });
    const own = await timedInSonde(sonde, { count: MESSAGES, bytes, samples: values * MESSAGES }, publish);
    rows.push([name, ...cellsOf(own), ...cellsOf(bare), verdict(own, bare, LEAST_MESSAGES_PER_S)]);
  }
  await Promise.all([sonde.close(), broker.close()]);
  report(
    'A flood from Mosquitto, captured and drawn',
    ['Payload', 'Messages/s', 'CPU µs each', BARE, 'CPU µs each', '20,000 a second'],
    rows,
  );
}
