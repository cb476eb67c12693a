import { freePort, startServer, WEBSOCKIFY } from '../../tools/networkServers.mjs';

/** Real websockify in front of a TCP port of loopback. */
export async function startWebsockify(targetPort) {
  const port = await freePort();
  const close = await startServer(WEBSOCKIFY, [`127.0.0.1:${port}`, `127.0.0.1:${targetPort}`], /proxying from/);
  return { url: `ws://127.0.0.1:${port}`, close };
}
