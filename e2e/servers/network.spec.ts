import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { createServer as createWebServer } from 'node:http';
import { createServer } from 'node:net';
import { listen, SERVER_ENV, startMosquitto, TELNETD } from '../../tools/networkServers.mjs';
import { expect, test } from '../support/fixtures';
import { startWebsockify } from '../support/websockify';

const soon = (read) => expect.poll(read, { intervals: [50] });

test('real Mosquitto: signing in, topics, publishing, forwarding, an outage and an import', async ({ app }) => {
  const broker = await startMosquitto({ users: { lab: 'hunter two' }, acl: 'user lab\ntopic readwrite lab/#\n' });
  const listener = broker.client('sub', ['-v', '-t', 'lab/#']);
  let heard = '';
  listener.stdout.on('data', (text) => (heard += text));
  try {
    await broker.publish('lab/temp', '21.5', '-r');
    await app.button('Other links').click();
    await app.getByRole('menuitem', { name: 'MQTT broker' }).click();
    const dialog = app.getByRole('dialog');
    await dialog.getByLabel('Address').fill('mqtt://127.0.0.1');
    await app.button('Connect').click();
    await expect(dialog.getByRole('alert')).toContainText("broker's WebSocket port");
    await dialog.getByLabel('Address').fill(broker.url);
    await dialog.getByLabel('User name').fill('lab');
    await dialog.getByLabel('Password').fill('wrong');
    await app.button('Connect').click();
    await expect(app.getByText('refused the user name or password')).toBeVisible();
    await app.button('Settings…').click();
    await dialog.getByLabel('Password').fill('hunter two');
    await app.button('Save').click();
    const [{ id: temp, source: id }] = await soon(() => app.run('channel.list'))
      .toHaveLength(1)
      .then(() => app.run('channel.list'));
    await broker.publish('lab/plug', '{\n  "power": 12,\n  "state": "ON"\n}');
    await broker.publish('lab/raw', Buffer.of(0xa1, 0x61, 0x74, 0x18, 0x2a));
    await app.run('source.update', {
      id,
      decoder: { kind: 'mqtt', payloads: [{ topic: '+/raw', decoder: { kind: 'cbor' } }] },
    });
    const names = ['temp', 'plug_power', 'plug_state', 'raw_t'];
    const readings = () => Promise.all(names.map((name) => app.values(`${id}.lab_${name}`)));
    await soon(readings).toEqual([[21.5], [12], [1], [42]]);
    await expect(app.tile(/^Time plot/).first()).toBeVisible();

    await soon(() => heard).toContain('lab/temp 21.5');
    await app.getByRole('textbox', { name: 'Topic' }).fill('lab/lamp/set');
    await app.getByRole('textbox', { name: 'Line to send' }).fill('ON');
    await app.button('Send').click();
    await soon(() => heard).toMatch(/lab\/lamp\/set ON\n$/);

    await app.run('source.demo', { device: 'telemetry' });
    await soon(() => app.values('telemetry.throttle')).not.toEqual([]);
    const sender = {
      kind: 'forward',
      name: 'Out',
      source: id,
      channels: ['telemetry.throttle'],
      everyMs: 100,
      topic: 'lab/out',
    };
    await app.run('sender.set', { sender });
    await app.getByRole('tab', { name: 'Senders' }).click();
    await app.button('Arm…').click();
    await expect(dialog).toContainText('To the topic lab/out');
    expect(heard).not.toContain('lab/out');
    await app.button('Arm').click();
    await soon(() => heard).toContain('lab/out {"telemetry.throttle":60}\n');
    await app.button('Stop all').click();
    await expect(app.button('Stop all')).toBeHidden();
    // A broker keeps the order, so whatever was forwarded has come before this.
    await app.run('source.send', { id, topic: 'lab/last', text: 'word' });
    await soon(() => heard).toContain('lab/last word');

    const { link } = (await app.run('project.get')).sources[id];
    await app.run('source.setLink', { id, link: { ...link, version: '5', qos: 1, topics: ['lab/temp'] } });
    await expect(app.run('source.send', { id, topic: 'elsewhere', text: '1' })).rejects.toThrow('publish to elsewhere');
    await soon(() => app.values(temp)).toEqual([21.5, 21.5]);
    await broker.stop();
    await expect(app.getByText('Sonde keeps trying')).toBeVisible();
    await broker.restart();
    await broker.publish('lab/temp', '23', '-r');
    await soon(() => app.values(temp)).toEqual([21.5, 21.5, 23]);

    expect(heard.split('lab/last')[1]).not.toContain('lab/out');

    const live = await readings();
    await app.run('source.disconnect', { id });
    await app.reopen();
    await soon(readings).toEqual(live);
    expect((await app.status(id)).state).toBe('disconnected');
    const { base64 } = await app.run('project.export', { into: 'result' });
    expect(Buffer.from(base64, 'base64').toString()).not.toContain('hunter');
    await app.run('link.forget', { url: broker.url });
    await app.run('file.open', { name: 'shared.json', base64 });
    await app.getByRole('region', { name: 'MQTT', exact: true }).getByRole('button', { name: 'Connect' }).click();
    await expect(app.getByText(`It would contact ${broker.url}`)).toBeVisible();
    await app.button('Allow and connect').click();
    await expect(app.getByText('refused the user name or password')).toBeVisible();
  } finally {
    listener.kill();
    await broker.close();
  }
});

test('real websockify carries Telnet and exact bytes, and failures name their cause', async ({ app }) => {
  // In place of a login, which telnetd gives arguments of its own.
  const program = test.info().outputPath('greeter');
  writeFileSync(program, '#!/bin/sh\necho "$TERM $(stty size)"\nread name\necho "hello $name"\nread more\n', {
    mode: 0o755,
  });
  const telnet = createServer({ pauseOnConnect: true }, (socket) => {
    spawn(TELNETD, ['-h', '-E', program], { env: SERVER_ENV, stdio: [socket, socket, 'ignore'] });
    socket.destroy();
  });
  const echo = createServer((socket) => socket.on('error', () => {}).pipe(socket));
  const web = createWebServer((request, response) =>
    response.writeHead(200, request.url === '/open' ? { 'access-control-allow-origin': '*' } : {}).end('{\n"t": 7\n}'),
  );
  const host = `127.0.0.1:${await listen(web)}`;
  const bridges = await Promise.all([telnet, echo].map(async (server) => startWebsockify(await listen(server))));
  const connect = async (id, link) => {
    await app.run('source.add', { id, link });
    await app.run('source.connect', { id });
  };
  const received = async (id) => {
    const { capture } = await app.status(id);
    return Buffer.from((await app.run('capture.read', { id: capture, offset: 0, length: 4096 })).base64, 'base64');
  };
  try {
    await connect('console', { kind: 'websocket', url: bridges[0].url, mode: 'telnet' });
    await soon(async () => String(await received('console'))).toMatch(/^\s*xterm 24 80\r\n$/);
    await app.run('source.send', { id: 'console', text: 'world', ending: 'cr' });
    await soon(async () => String(await received('console'))).toMatch(/80\r\nworld\r\nhello world\r\n$/);

    const bytes = Buffer.from(Array.from({ length: 256 }, (_, i) => i));
    await connect('tcp', { kind: 'websocket', url: bridges[1].url, mode: 'binary' });
    await app.run('source.send', { id: 'tcp', hex: bytes.toString('hex') });
    await soon(() => received('tcp')).toEqual(bytes);
    await app.run('source.setLink', { id: 'tcp', link: { kind: 'websocket', url: bridges[1].url } });
    await app.run('source.send', { id: 'tcp', text: 'as text' });
    await soon(async () => JSON.stringify(await app.run('source.events', { id: 'tcp' }))).toContain(
      'set the mode to binary',
    );

    await connect('poll', { kind: 'http', url: `http://${host}/open` });
    await soon(async () => (await app.values('poll.t'))[0]).toBe(7);
    await expect(connect('cors', { kind: 'http', url: `http://${host}/closed` })).rejects.toThrow('(CORS)');
    await expect(connect('path', { kind: 'websocket', url: `ws://${host}` })).rejects.toThrow('refuses the WebSocket');
    web.close().closeAllConnections();
    await expect(app.run('source.connect', { id: 'path' })).rejects.toThrow('refuses the connection');
  } finally {
    await Promise.all(bridges.map(({ close }) => close()));
    for (const server of [telnet, echo, web]) server.close();
  }
});
