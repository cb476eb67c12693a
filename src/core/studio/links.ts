// From a bus of Serial Studio's to a link that a browser can open.
import { NETWORK_LIMITS } from '../network/limits';
import type { StudioSettings } from '../project/script';
import { DEFAULT_SERIAL_SETTINGS } from '../project/serialSettings';
import type { LinkConfig } from '../project/source';
import { linkConfig } from '../project/source';
import { firstArgument } from './code';
import type { Fields } from './fields';
import type { Notes } from './notes';

export interface Bus {
  link: LinkConfig;
  carrier?: StudioSettings['carrier'];
  /** What the user must do about the link. Where there is no likely one, a serial port stands in. */
  advice?: string;
}

type Wish = Omit<Bus, 'link'> & { link?: object };

/** What a link needs beside its own settings. */
interface Context {
  notes: Notes;
  controlScript: string;
  /** Of its source, among the file's. */
  position: number;
}

const SERIAL = { kind: 'serial', ...DEFAULT_SERIAL_SETTINGS } as const;
const SLOWEST_BAUD = 50;
const FIRST_BRIDGE_PORT = 8765;

/** Without what may be a user name and a password. */
const hostIn = (connection: Fields, key: string): string =>
  /([\w.-]+)[^@]*$/.exec((connection.text(key) ?? '').replace(/^.*(?:@|:\/\/)/, ''))?.[1] ?? 'localhost';

/** A bridge leads to one device, so each source has its own. */
const bridged = (host: string, port: number, { position }: Context): Wish => ({
  link: { kind: 'websocket', url: `ws://localhost:${FIRST_BRIDGE_PORT + position}`, mode: 'binary' },
  advice: `A browser cannot open TCP. Run "websockify ${FIRST_BRIDGE_PORT + position} ${host}:${port}" on this computer and connect, or choose another link.`,
});

function serial(connection: Fields, { notes }: Context): Wish {
  const setting = <Value>(key: string, choices: Value[], has: Value[]): Value => {
    const wanted = connection.choice(key, choices) ?? has[0]!;
    if (has.includes(wanted)) return wanted;
    notes.add(
      'changed',
      `${connection.noun}: ${key}`,
      `A browser's serial port cannot be set to ${String(wanted)}, so it is set to ${String(has[0])}.`,
    );
    return has[0]!;
  };
  const baudRate = connection.number('baudRate') ?? 9600;
  // Some versions wrote its place in a list.
  const isRate = baudRate >= SLOWEST_BAUD;
  return {
    ...(!isRate && { advice: 'The file gives no real baud rate. Check it in the link.' }),
    link: {
      ...SERIAL,
      ...(isRate && { baudRate }),
      dataBits: setting('dataBitsIndex', [5, 6, 7, 8], [8, 7]),
      parity: setting('parityIndex', ['none', 'even', 'odd', 'space', 'mark'], ['none', 'even', 'odd']),
      stopBits: setting('stopBitsIndex', [1, 1.5, 2], [1, 2]),
      flowControl: setting('flowControlIndex', ['none', 'hardware', 'XON/XOFF'], ['none', 'hardware']),
      dtr: connection.flag('dtr') ?? true,
    },
  };
}

/** What the link does not name, the control script may. */
function bluetooth(connection: Fields, { controlScript }: Context): Wish {
  const uuid = (key: string, call: string): string | undefined =>
    (connection.text(key) || firstArgument(controlScript, call))?.replace(/[{}]/g, '');
  const service = uuid('serviceUuid', 'selectServiceByUuid');
  return {
    link: {
      kind: 'bluetooth',
      service,
      notify: uuid('notifyCharacteristicUuid', 'setNotifyCharacteristic'),
      write: uuid('writeCharacteristicUuid', 'writeCharacteristic'),
    },
    ...(!service && {
      advice:
        'The file names no Bluetooth service, and a browser must be told it beforehand. Give it in the link, unless it is Nordic UART.',
    }),
  };
}

function network(connection: Fields, context: Context): Wish {
  const tcp = bridged(hostIn(connection, 'address'), connection.number('tcpPort') ?? 23, context);
  const port = connection.number('udpLocalPort');
  const [socketUrl, httpUrl] = [connection.text('webSocketUrl'), connection.text('httpUrl')];
  connection.skip('udpRemotePort', 'udpMulticast');
  const kind = connection.choice('socketTypeIndex', ['tcp', 'udp', 'websocket', 'http']) ?? 'tcp';
  if (kind === 'tcp') return tcp;
  if (kind === 'websocket') return { link: { kind, url: socketUrl } };
  if (kind === 'udp')
    return {
      advice: `A browser cannot receive UDP${port ? `, which came to port ${port}` : ''}. Choose another link, such as a WebSocket that sends each datagram as one binary message.`,
    };
  const everyMs = connection.number('httpInterval');
  const isPlain = everyMs !== 0 && !connection.number('httpMethodIndex') && !connection.text('httpHeaders');
  return {
    link: { kind, url: httpUrl, everyMs: everyMs ? Math.max(NETWORK_LIMITS.leastPollMs, everyMs) : undefined },
    ...(!isPlain && {
      advice:
        'Sonde polls at a steady rate, with GET and no headers but a password or token. Check that the server takes that.',
    }),
  };
}

/** Builds of Serial Studio have numbered their buses differently, so a setting that only one bus has counts for more. */
const TELLTALES = {
  registerGroups: 4,
  slaveAddress: 4,
  canFD: 5,
  bitrate: 5,
  executable: 8,
  pipePath: 8,
  topicFilter: 9,
};
const FIRST_RENUMBERED = 3;

function busTypeOf(source: Fields, connection: Fields): number {
  const given = source.number('busType') ?? 0;
  const told = Object.entries(TELLTALES).flatMap(([key, type]) => (connection.has(key) ? type : []));
  return given < FIRST_RENUMBERED || given >= BUSES.length || told.includes(given) ? given : (told[0] ?? given);
}

/** By `busType`. */
const BUSES: ((connection: Fields, context: Context) => Wish)[] = [
  serial,
  network,
  bluetooth,
  () => ({ link: { kind: 'microphone' } }),
  (connection, context) =>
    connection.number('protocolIndex') === 1
      ? { ...bridged(hostIn(connection, 'host'), connection.number('port') ?? 502, context), carrier: 'modbus-tcp' }
      : { ...serial(connection, context), carrier: 'modbus-rtu' },
  () => ({
    carrier: 'slcan',
    advice:
      "A browser cannot use the system's CAN drivers. Choose the serial port of an SLCAN adapter, such as a CANable.",
  }),
  () => ({ link: { kind: 'usb' } }),
  () => ({ link: { kind: 'hid' }, carrier: 'hid' }),
  (connection) => {
    connection.skip('mode', 'executable', 'arguments', 'workingDir', 'pipePath');
    return {
      advice:
        "A browser cannot start a program or read a pipe. Serve the program's output on a WebSocket, as websocketd does, and choose that link.",
    };
  },
  (connection) => {
    const isSecure = connection.flag('sslEnabled');
    connection.skip('port');
    return {
      link: {
        kind: 'mqtt',
        url: `${isSecure ? 'wss' : 'ws'}://${hostIn(connection, 'hostname')}${isSecure ? '' : ':9001'}`,
        topics: [connection.text('topicFilter') || '#'],
        username: connection.text('username') || undefined,
        clientId: connection.text('clientId') || undefined,
        keepAliveS: connection.number('keepAlive') || undefined,
        content: 'binary payloads',
      },
      advice:
        "A browser reaches a broker only on its WebSocket port, which the file does not give. Check the link's address.",
    };
  },
];

export function readBus(source: Fields, connection: Fields, context: Context): Bus {
  if (!source.has('busType'))
    return {
      link: SERIAL,
      advice: 'The file does not say how the device is connected. Check the link and its baud rate.',
    };
  const { link, ...rest } = BUSES[busTypeOf(source, connection)]?.(connection, context) ?? {
    advice: 'Sonde has no driver for its bus. Choose another link that gives the same frames.',
  };
  return {
    ...rest,
    link: (link && context.notes.checked(`The link of ${source.subject}`, linkConfig, link)) ?? SERIAL,
  };
}
