#!/usr/bin/env node
// Serves the built app on this computer alone.
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import sirv from 'sirv';

/** Keys, port grants and projects belong to the address, so a busy port is an error and never a reason to move. */
const PORT = '5273';
const USAGE = `Usage: sonde [--port ${PORT}]\nServes Sonde at http://localhost:${PORT}. Another port has projects and keys of its own.`;

function fail(message) {
  console.error(message);
  process.exit(1);
}

function options() {
  try {
    return parseArgs({ options: { port: { type: 'string', default: PORT }, help: { type: 'boolean', short: 'h' } } })
      .values;
  } catch (error) {
    return fail(`${error.message}\n${USAGE}`);
  }
}

const { port, help } = options();
if (help) console.log(USAGE);
else if (!/^\d+$/.test(port) || Number(port) > 65_535) fail(`--port takes a number up to 65535.\n${USAGE}`);
else {
  const server = createServer(sirv(fileURLToPath(new URL('../dist', import.meta.url)), { dev: true, etag: true }));
  server.on('error', ({ code, message }) =>
    fail(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use. If Sonde is running already, open http://localhost:${port}.`
        : message,
    ),
  );
  server.listen(Number(port), '127.0.0.1', () =>
    console.log(`Sonde is at http://localhost:${server.address().port}. Open it in Chrome or Edge. Ctrl-C stops it.`),
  );
}
