// What the shim's libudev reads, and a device that the browser reaches through a socket.
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { PassThrough } from 'node:stream';

export const hex4 = (n) => n.toString(16).padStart(4, '0');

export function writeRecord(folder, properties, files = {}) {
  const uevent = Object.entries(properties)
    .map(([key, value]) => `${key}=${value}\n`)
    .join('');
  fs.mkdirSync(folder, { recursive: true });
  for (const [name, content] of Object.entries({ uevent, ...files }))
    fs.writeFileSync(path.join(folder, name), content);
}

/** A subclass has `describe(folder, node)`, and `take(bytes, socket)`, which returns how many bytes it has dealt with. */
export class SocketDevice {
  /** Bytes the browser wrote. */
  fromBrowser = new PassThrough();
  sockets = new Set();
  #dir;
  #index;
  #server;
  #plugs = 0;

  constructor(dir, index, options) {
    this.#dir = dir;
    this.#index = index;
    this.info = {
      name: `Rig device ${index}`,
      usbVendorId: 0x1209,
      usbProductId: index + 1,
      serialNumber: `RIG${index}`,
      ...options,
    };
  }

  #file(folder) {
    return path.join(this.#dir, folder, `${this.#index}-${this.#plugs}`);
  }

  async plug() {
    if (this.#server) return;
    this.#plugs++;
    const node = `${this.#file('lines')}.rig-${this.info.kind}`;
    this.#server = net.createServer((socket) => this.#serve(socket));
    if (!this.info.forbidden) await once(this.#server.listen(node), 'listening');
    this.describe(this.#file('records'), node);
    fs.writeFileSync(this.#file('present'), '');
  }

  async unplug() {
    this.#server?.close();
    this.#server = undefined;
    for (const socket of this.sockets) socket.destroy();
    fs.rmSync(this.#file('present'), { force: true });
  }

  #serve(socket) {
    let bytes = Buffer.alloc(0);
    this.sockets.add(socket);
    socket.on('close', () => this.sockets.delete(socket));
    socket.on('error', () => {}); // A write may race a close.
    socket.on('data', (chunk) => {
      bytes = Buffer.concat([bytes, chunk]);
      for (let used; (used = this.take(bytes, socket)) > 0;) bytes = bytes.subarray(used);
    });
  }
}
