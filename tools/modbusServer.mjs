// pymodbus as an independent Modbus device for tests.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';

export const PYMODBUS_PREFIX = path.resolve(import.meta.dirname, '../.cache/pymodbus');
export const PYMODBUS_PYTHON = process.env.PYMODBUS_PYTHON ?? path.join(PYMODBUS_PREFIX, 'bin/python');

/** It listens on loopback in either framing. `plugInto` wires it to a port of the serial rig. */
export async function startModbusServer(framing) {
  const child = spawn(PYMODBUS_PYTHON, [path.join(import.meta.dirname, 'modbus_server.py'), framing], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: child.stdout });
  const nextLine = async () => JSON.parse((await once(lines, 'line'))[0]);
  const port = await nextLine();
  return {
    port,
    /** What pymodbus makes of the values that can be written. */
    written() {
      child.stdin.write('\n');
      return nextLine();
    },
    plugInto(device, { echoes }) {
      const socket = connect(port, '127.0.0.1').on('error', () => {});
      socket.on('data', (bytes) => device.write(bytes));
      device.fromBrowser.on('data', (bytes) => {
        if (echoes) device.write(bytes);
        socket.write(bytes);
      });
    },
    close: () => child.kill(),
  };
}
