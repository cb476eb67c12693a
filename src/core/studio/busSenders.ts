// What Serial Studio's Modbus and CAN drivers send by themselves.
import { checksumOf } from '../decode/binary/checksum';
import { hasSerialLine, secondsPerByte } from '../lineSpeed';
import type { LinkConfig } from '../project/source';
import { CHECKSUMS } from './checksums';
import type { Fields } from './fields';
import type { Bus } from './links';
import type { Notes } from './notes';

/** By the digit after S. */
const SLCAN_BITRATES = [10_000, 20_000, 50_000, 100_000, 125_000, 250_000, 500_000, 800_000, 1_000_000];
/** For holding registers, input registers, coils and discrete inputs. */
const READ_CODES = [3, 4, 1, 2];
const LEAST_REPLY_MS = 50;

const wordOf = (value = 0): number[] => [(value >> 8) & 0xff, value & 0xff];

export const modbusUnit = (connection: Fields): number => (connection.number('slaveAddress') ?? 1) & 0xff;

/** Each is a request without its framing. */
export const modbusReads = (connection: Fields): number[][] =>
  connection
    .list('registerGroups', 'Register group')
    .map((group) => [
      (group.number('slave') ?? 0) & 0xff || modbusUnit(connection),
      group.choice('type', READ_CODES) ?? 3,
      ...wordOf(group.number('start')),
      ...wordOf(group.number('count')),
    ]);

/** How long the reply to a read keeps a serial line busy. */
function replyMs([, code, , , high, low]: number[], link: LinkConfig): number {
  if (!hasSerialLine(link)) return 0;
  const count = 256 * high! + low!;
  return Math.ceil(1000 * secondsPerByte(link) * (5 + (code! <= 2 ? count / 8 : 2 * count)));
}

export function busSender(
  { carrier, link }: Bus,
  reads: number[][],
  connection: Fields,
  notes: Notes,
): object | undefined {
  if (carrier === 'slcan') {
    const speed = SLCAN_BITRATES.indexOf(connection.number('bitrate') ?? 500_000);
    if (speed < 0)
      return void notes.add(
        'missing',
        `${connection.noun}: bitrate`,
        'An SLCAN adapter has no command for this bit rate.',
      );
    const template = String.raw`C\rS${speed}\r${connection.flag('listenOnly') ? 'L' : 'O'}`;
    return { kind: 'onConnect', name: 'Open the CAN bus', payload: { kind: 'text', template, ending: 'cr' } };
  }
  if (carrier !== 'modbus-rtu' && carrier !== 'modbus-tcp') return undefined;
  const { compute } = checksumOf(CHECKSUMS.get('CRC-16-MODBUS')!);
  const framed = (read: number[], i: number): number[] =>
    carrier === 'modbus-tcp'
      ? [...wordOf(i), 0, 0, 0, read.length, ...read]
      : [...read, ...wordOf(compute(Uint8Array.from(read), 0, read.length)).toReversed()];
  if (reads.length === 0)
    return void notes.add(
      'todo',
      connection.noun,
      'The file names no Modbus registers to read. Add a sender that asks for them.',
    );
  const waitMs = Math.max(LEAST_REPLY_MS, Math.round((connection.number('pollInterval') ?? 100) / reads.length));
  const lines = reads.map(
    (read, i) => `  await send([${framed(read, i).join(', ')}]);\n  await sleep(${waitMs + replyMs(read, link)});\n`,
  );
  return { kind: 'script', name: 'Read the Modbus registers', code: `for (;;) {\n${lines.join('')}}\n` };
}
