// A control's transmit(value), with what it needs from Serial Studio, as a payload script.
import { callsLacking } from './code';
import type { Target } from './sources';
import { isBus } from './sources';

const BYTES = `const bytesOf = (value, count) => Array.from({ length: count }, (_, i) => Number(BigInt.asUintN(8, BigInt(Math.round(value)) >> BigInt(8 * (count - 1 - i)))));
const packed = (...parts) => String.fromCharCode(...parts.flat());`;

const CAN_FRAME = `function canSendFrame(id, data) {
  const bytes = typeof data === 'string' ? Array.from(data, (byte) => byte.charCodeAt(0)) : [...data];
  return packed(id > 0x7ff ? bytesOf(id | 0x80000000, 4) : bytesOf(id, 2), bytes.length, bytes);
}`;

/** A write to another unit than the link's begins with ff 83 and that unit. */
const MODBUS_WRITE =
  'const modbusWrite = (address, data, unit) => packed(unit >= 1 && unit <= 247 ? [0xff, 0x83, unit] : [], bytesOf(address, 2), data);';

const HELPERS: Record<string, string[]> = {
  modbusWriteRegister: [
    MODBUS_WRITE,
    'const modbusWriteRegister = (address, value, unit) => modbusWrite(address, bytesOf(value, 2), unit);',
  ],
  modbusWriteRegisters: [
    MODBUS_WRITE,
    'const modbusWriteRegisters = (address, values, unit) => modbusWrite(address, values.flatMap((value) => bytesOf(value, 2)), unit);',
  ],
  modbusWriteCoil: [
    MODBUS_WRITE,
    'const modbusWriteCoil = (address, isOn, unit) => modbusWrite(address, [isOn ? 0xff : 0, 0], unit);',
  ],
  modbusWriteFloat: [
    MODBUS_WRITE,
    'const modbusWriteFloat = (address, value, unit) => modbusWrite(address, [...new Uint8Array(Float32Array.of(value).buffer)].reverse(), unit);',
  ],
  canSendFrame: [CAN_FRAME],
  canSendValue: [CAN_FRAME, 'const canSendValue = (id, value, count = 2) => canSendFrame(id, bytesOf(value, count));'],
};

const units = (each: string): string => `made.split('').map((unit) => unit.charCodeAt(0)).flatMap((code) => ${each})`;
const ENCODERS: Record<string, string> = {
  'Latin-1': units('code & 0xff'),
  'UTF-16LE': units('[code & 0xff, code >> 8]'),
  'UTF-16BE': units('[code >> 8, code & 0xff]'),
};

/** The lines that put `bytes` on the bus, as Serial Studio's driver would have. */
function sending({ carrier, modbusUnit }: Target): string {
  if (carrier === 'slcan')
    return `const hex = (from, to) => bytes.slice(from, to).map((byte) => byte.toString(16).padStart(2, '0')).join('').toUpperCase();
  const idBytes = bytes[0] & 0x80 ? 4 : 2;
  bytes[0] &= 0x1f;
  return (idBytes === 4 ? 'T' + hex(0, 4) : 't' + hex(0, 2).slice(1)) + bytes[idBytes] + hex(idBytes + 1, idBytes + 1 + bytes[idBytes]) + '\\r';`;
  if (carrier !== 'modbus-rtu' && carrier !== 'modbus-tcp') return 'return bytes;';
  const request = `const unit = bytes.length % 2 === 1 && bytes[0] === 0xff && bytes[1] === 0x83 ? bytes.splice(0, 3)[2] : ${modbusUnit};
  if (bytes.length < 4 || bytes.length % 2 === 1) throw new Error('A Modbus write is an address and whole registers.');
  const words = bytes.slice(2);
  const request = words.length === 2 ? [unit, 6, ...bytes] : [unit, 16, bytes[0], bytes[1], 0, words.length / 2, words.length, ...words];`;
  if (carrier === 'modbus-tcp') return `${request}\n  return [0, 0, 0, 0, 0, request.length, ...request];`;
  return `${request}
  let crc = 0xffff;
  for (const byte of request) for (let bit = 0; bit < 8; bit++) crc = (crc >> 1) ^ ((crc ^ (byte >> bit)) & 1 ? 0xa001 : 0);
  return [...request, crc & 0xff, crc >> 8];`;
}

/** The token for a reply is always 1, so that the bytes shown are the bytes sent. */
export function transmitScript(code: string, target: Target, encoding: string): string {
  const helpers = new Set(callsLacking(code, Object.keys(HELPERS)).flatMap((name) => HELPERS[name]!));
  // The helpers give a character for each byte.
  const isBinary = helpers.size > 0 || isBus(target);
  const encoder = ENCODERS[isBinary ? 'Latin-1' : encoding] ?? '[...new TextEncoder().encode(made)]';
  return `${code.trimEnd()}

// What follows does what Serial Studio did around transmit.
${[...(helpers.size > 0 ? [BYTES] : []), ...helpers, ''].join('\n')}function payload(value = 1) {
  const made = transmit(value, 1) ?? '';
  const bytes = typeof made === 'string' ? ${encoder} : Array.from(typeof made === 'number' ? new TextEncoder().encode(made) : made);
  ${sending(target)}
}
`;
}
