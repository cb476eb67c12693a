// Real servers for tests and benches, each on a free port of loopback. scripts/install-programs.mjs fetches them.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { machine, tmpdir, userInfo } from 'node:os';
import path from 'node:path';

const cached = (name) => path.resolve(import.meta.dirname, '../.cache', name);
export const WEBSOCKIFY_PREFIX = cached('websockify');
export const WEBSOCKIFY = process.env.WEBSOCKIFY ?? path.join(WEBSOCKIFY_PREFIX, 'bin/websockify');
export const DEBIAN_FOLDER = cached('network-servers');
const unpacked = (file) => path.join(DEBIAN_FOLDER, file);
export const MOSQUITTO = unpacked('usr/sbin/mosquitto');
export const TELNETD = unpacked('usr/sbin/telnetd');
export const SERVER_ENV = {
  PATH: process.env.PATH,
  LD_LIBRARY_PATH: ['usr/lib', 'lib'].map((folder) => unpacked(`${folder}/${machine()}-linux-gnu`)).join(':'),
};

/** Resolves to the port that a Node server was given. */
export async function listen(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return server.address().port;
}

export async function freePort() {
  const server = createServer();
  const port = await listen(server);
  await once(server.close(), 'close');
  return port;
}

/** Resolves, once its log matches `ready`, to a function that ends it and its children. */
export async function startServer(program, args, ready) {
  const child = spawn(program, args, { env: SERVER_ENV, detached: true, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(child, 'exit');
  let log = '';
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (text) => ready.test((log = log.slice(-4096) + text)) && resolve());
    ended.then(() => reject(new Error(`${program} did not start: ${log}`)), reject);
  });
  return async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-Number(child.pid), 'SIGKILL');
    await ended;
  };
}

/** `users` maps names to passwords; with any, nobody else gets in. `acl` is the text of an acl_file. */
export async function startMosquitto({ users = {}, acl } = {}) {
  const folder = mkdtempSync(path.join(tmpdir(), 'sonde-mosquitto-'));
  const written = (name, text) => (writeFileSync(path.join(folder, name), text), path.join(folder, name));
  // At once, or the second could be the first again.
  const [port, socketPort] = await Promise.all([freePort(), freePort()]);
  const passwords = written('passwords', '');
  for (const user of Object.entries(users))
    execFileSync(unpacked('usr/bin/mosquitto_passwd'), ['-b', passwords, ...user], { env: SERVER_ENV });
  const [name, password] = Object.entries(users)[0] ?? [];
  const settings = [
    `user ${userInfo().username}`,
    name ? `password_file ${passwords}` : 'allow_anonymous true',
    acl ? `acl_file ${written('acl', acl)}` : '',
    'max_queued_messages 0',
    `listener ${port} 127.0.0.1`,
    `listener ${socketPort} 127.0.0.1`,
    'protocol websockets',
    'socket_domain ipv4',
  ];
  const start = () => startServer(MOSQUITTO, ['-c', written('conf', settings.join('\n'))], / running/);
  let stop = await start();
  /** Mosquitto's own client, as the first user. */
  const client = (program, args) =>
    spawn(
      unpacked(`usr/bin/mosquitto_${program}`),
      ['-h', '127.0.0.1', '-p', port, ...(name ? ['-u', name, '-P', password] : []), ...args],
      { env: SERVER_ENV, stdio: ['pipe', 'pipe', 'inherit'] },
    );
  return {
    url: `ws://127.0.0.1:${socketPort}`,
    client,
    async publish(topic, payload, ...flags) {
      const child = client('pub', ['-t', topic, '-s', '-q', '1', ...flags]);
      child.stdin.end(payload);
      await once(child, 'exit');
    },
    stop: () => stop(),
    restart: async () => void (stop = await start()),
    async close() {
      await stop();
      rmSync(folder, { recursive: true });
    },
  };
}
