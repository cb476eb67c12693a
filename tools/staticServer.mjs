// A plain static host, as a user might have: a folder under a sub-path, and no special headers.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

const DIST = fileURLToPath(new URL('../dist', import.meta.url));
const TYPES = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
  '.webmanifest': 'application/manifest+json',
};

/** Starts a server on a free loopback port. */
export async function listen(handler) {
  const server = http.createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { server, origin: `http://127.0.0.1:${server.address().port}`, close };
}

/** `edit(name, bytes)` may change a file on its way out. */
export async function serveFolder({ folder = DIST, base = '/lab/sonde/', edit = (_name, bytes) => bytes } = {}) {
  const served = [];
  const { origin, close } = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, origin);
    const name = pathname.slice(base.length) || 'index.html';
    const bytes = pathname.startsWith(base) && (await readFile(path.join(folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    served.push(name);
    return response
      .writeHead(200, { 'content-type': TYPES[path.extname(name)] ?? 'application/octet-stream' })
      .end(edit(name, bytes));
  });
  return { origin, url: origin + base, served, close };
}
