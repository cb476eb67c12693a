// Seeded devices with random binary layouts. They build their frames without any of Sonde's code.
import { deflateSync } from 'node:zlib';
import jsCrc from 'js-crc';
import crcModels from 'js-crc/models';
import { randomOf } from '../tools/random.mjs';

const SIZES = { u8: 1, i8: 1, u16: 2, i16: 2, u32: 4, i32: 4, f32: 4 };

function encode(value, size, isBig) {
  const bytes = Array.from({ length: size }, (_, i) => Math.floor(value / 256 ** i) & 0xff);
  return isBig ? bytes.toReversed() : bytes;
}

const bitsOfFloat = (value) => new Uint32Array(Float32Array.of(value).buffer)[0];
const sum = (bytes) => bytes.reduce((total, byte) => total + byte, 0);

function fletcher(bytes, modulus) {
  let [low, high] = [0, 0];
  for (const byte of bytes) high = (high + (low = (low + byte) % modulus)) % modulus;
  return high * 256 + low;
}

const SUMS = {
  xor8: [1, (bytes) => bytes.reduce((all, byte) => all ^ byte, 0)],
  sum8: [1, sum],
  sum8neg: [1, (bytes) => -sum(bytes)],
  sum8not: [1, (bytes) => ~sum(bytes)],
  sum16: [2, sum],
  fletcher8: [2, (bytes) => fletcher(bytes, 256)],
  fletcher16: [2, (bytes) => fletcher(bytes, 255)],
  // A zlib stream ends with the Adler-32 of its content.
  adler32: [4, (bytes) => deflateSync(Uint8Array.from(bytes)).subarray(-4).readUInt32BE()],
};
const CRC_NAMES = Object.keys(crcModels).filter((name) => /^crc_(8|16|24|32)_/.test(name));

function randomChecksum({ pick, next, int, chance }) {
  const draw = next();
  if (draw < 0.15) return undefined;
  if (draw < 0.55) {
    const name = pick([...Object.keys(SUMS), 'xor8', 'sum8']);
    return { name, size: SUMS[name][0], compute: SUMS[name][1] };
  }
  const [width, refin] = [pick([8, 16, 16]), chance(0.5)];
  const own = {
    width,
    poly: int(1, 2 ** width - 1) | 1,
    init: int(0, 2 ** width - 1),
    refin,
    refout: refin,
    xorout: 0,
  };
  const name = draw < 0.93 ? pick(CRC_NAMES) : 'unlisted CRC';
  const model = crcModels[name] ?? jsCrc.createModel(own);
  return { name, size: model([]).length / 2, compute: (bytes) => Number.parseInt(model(bytes), 16) };
}

/** A wave or a drift, with noise, as a sensor gives. */
function randomSignal(random, type) {
  const { next, chance, normal, pick } = random;
  const top = type === 'f32' ? pick([2, 20, 360, 2000]) : 256 ** SIZES[type] / (SIZES[type] === 4 ? pick([4, 256]) : 1);
  const swing = top * 0.3 * (SIZES[type] === 1 ? 0.1 + 0.9 * next() : 0.005 ** next());
  const middle = type[0] === 'u' ? swing * 1.3 + (next() * top) / 4 : chance(0.6) ? 0 : ((next() - 0.5) * top) / 4;
  const [period, phase, noise, isWave] = [20 + 400 * next(), 7 * next(), swing * 0.05 * next() ** 2, chance(0.7)];
  let drift = next() - 0.5;
  return (tick) => {
    drift = Math.max(-1, Math.min(1, drift + 0.04 * normal()));
    const value =
      middle + swing * (isWave ? Math.sin(phase + (2 * Math.PI * tick) / period) : drift) + noise * normal();
    return type === 'f32' ? value : Math.round(value);
  };
}

function randomFields(random) {
  const { int, chance, pick } = random;
  const fields = [];
  const add = (type, valueAt) => fields.push({ type, valueAt });
  const addDull = () => {
    const [value, every] = [pick([0, 1, int(0, 255)]), int(30, 600)];
    if (chance(0.5)) add('u8', () => value);
    else add('u8', (tick) => value + (Math.floor(tick / every) % 4));
  };
  if (chance(0.3)) addDull();
  const [count, time, periodMs] = [int(0, 60_000), int(0, 5_000_000), pick([5, 10, 20, 100, 1000])];
  if (chance(0.5)) add(pick(['u8', 'u8', 'u16']), (tick) => count + tick);
  if (chance(0.35)) add('u32', (tick) => time + tick * periodMs + int(0, 1));
  for (let groups = int(1, 3); groups > 0; groups--) {
    const type = pick(['i16', 'i16', 'i16', 'u16', 'u16', 'f32', 'f32', 'i32', 'u32', 'u8', 'i8']);
    for (let left = pick([1, 1, 2, 3, 3, 6]); left > 0; left--) add(type, randomSignal(random, type));
  }
  if (chance(0.3)) addDull();
  return fields;
}

function cobs(bytes) {
  const out = [1];
  let code = 0;
  for (const byte of bytes) {
    if (byte === 0) code = out.push(1) - 1;
    else [out[out.length], out[code]] = [byte, out[code] + 1];
  }
  return [...out, 0];
}

const slip = (bytes) => bytes.flatMap((byte) => ({ 0xc0: [0xdb, 0xdc], 0xdb: [0xdb, 0xdd] })[byte] ?? [byte]);
const hdlc = (bytes) => bytes.flatMap((byte) => (byte === 0x7e || byte === 0x7d ? [0x7d, byte ^ 0x20] : [byte]));

const STUFFINGS = {
  cobs,
  slip: (bytes, opens) => [...(opens ? [0xc0] : []), ...slip(bytes), 0xc0],
  hdlc: (bytes, opens) => [...(opens ? [0x7e] : []), ...hdlc(bytes), 0x7e],
};
const FRAMINGS = [
  'fixed',
  'fixed',
  'fixed',
  'fixed',
  'length',
  'length',
  'length',
  'length',
  'typed',
  'cobs',
  'slip',
  'hdlc',
];
const COMMON_SYNCS = [[0xaa, 0x55], [0xa5, 0x5a], [0xb5, 0x62], [0xaa], [0x55], [0xfe], [0xff, 0xff], [0x02]];

/** `nextFrame` gives a frame before and after stuffing, and where its fields are. */
export function randomDevice(random) {
  const { int, chance, pick, bytes } = random;
  const framing = pick(FRAMINGS);
  const stuff = STUFFINGS[framing];
  const sync = stuff ? [] : chance(0.35) ? pick(COMMON_SYNCS) : bytes(pick([1, 2, 2, 2, 3, 4]));
  const end = stuff || chance(0.75) ? [] : pick([[0x0d, 0x0a], [0x03], [0x0a], bytes(1)]);
  const [isBig, opens, checksum] = [chance(0.35), chance(0.6), randomChecksum(random)];
  const isChecksumBig = chance(0.75) ? isBig : !isBig;
  const typeCount = framing === 'typed' || chance(framing === 'length' ? 0.75 : 0.25) ? int(2, 4) : 1;
  const [firstId, idStep] = [int(1, 120), pick([1, 1, 16])];
  const messages = Array.from({ length: typeCount }, (_, i) => ({
    id: firstId + i * idStep,
    fields: randomFields(random),
    tick: 0,
  }));
  const sizeOf = ({ fields }) => sum(fields.map(({ type }) => SIZES[type]));
  const longest = Math.max(...messages.map(sizeOf));

  const lengthSize = framing === 'length' ? pick([1, 1, 2]) : 0;
  const isTypeFirst = chance(0.5);
  const headerSize = sync.length + lengthSize + (typeCount > 1 ? 1 : 0);
  const trailerSize = (checksum?.size ?? 0) + end.length;
  const counted = pick([0, 0, headerSize - sync.length - lengthSize, checksum?.size ?? 0, headerSize + trailerSize]);
  const from = pick([0, sync.length, sync.length, headerSize]);
  const takesTurns = chance(0.5);

  let sent = 0;
  const nextFrame = () => {
    const message = takesTurns ? messages[sent++ % typeCount] : pick([messages[0], ...messages]);
    const tick = message.tick++;
    const [payload, fields] = [[], []];
    for (const { type, valueAt } of message.fields) {
      const value = valueAt(tick);
      fields.push({ type, offset: headerSize + payload.length });
      payload.push(...encode(type === 'f32' ? bitsOfFloat(value) : value, SIZES[type], isBig));
    }
    if (framing === 'fixed') payload.push(...new Uint8Array(longest - payload.length));
    const [id, length] = [typeCount > 1 ? [message.id] : [], encode(payload.length + counted, lengthSize, isBig)];
    const body = [...sync, ...(isTypeFirst ? [...id, ...length] : [...length, ...id]), ...payload];
    const check = checksum ? encode(checksum.compute(body.slice(from)), checksum.size, isChecksumBig) : [];
    const frame = [...body, ...check, ...end];
    return { frame, wire: stuff ? stuff(frame, opens) : frame, id: message.id, fields };
  };
  const label = `${framing} sync ${Buffer.from(sync).toString('hex')} end ${Buffer.from(end).toString('hex')}, ${typeCount} types, ${checksum?.name ?? 'no checksum'} from ${from}`;
  return { label, framing, checksumSize: checksum?.size ?? 0, isBig, nextFrame };
}

const LOG_LINES = ['I (1042) imu: calibrated\r\n', 'WARN battery low\n', 'dbg: loop 12 ms\r\n'];
const MOST_BYTES = 256 * 1024;

/** It starts within a frame. `sent` holds the whole, undamaged frames, each with its place in the bytes. */
export function randomStream(seed) {
  const random = randomOf(seed);
  const { int, chance, pick } = random;
  const device = randomDevice(random);
  const [count, damageShare, textShare] = [
    pick([20, 40, 100, 300, 1000, 3000, 20_000]),
    pick([0, 0.01]),
    pick([0, 0, 0, 0.03]),
  ];
  const { wire: first } = device.nextFrame();
  const bytes = first.slice(int(1, first.length - 1));
  const sent = [];
  for (let i = 0; i < count && bytes.length < MOST_BYTES - 200; i++) {
    if (chance(textShare)) bytes.push(...Buffer.from(pick(LOG_LINES)));
    const made = device.nextFrame();
    const wire = [...made.wire];
    const at = int(0, wire.length - 1);
    if (!chance(damageShare)) sent.push({ ...made, start: bytes.length });
    else if (chance(0.5)) wire[at] ^= 1 << int(0, 7);
    else wire.splice(at, int(1, 3));
    bytes.push(...wire);
  }
  return { device, bytes: Uint8Array.from(bytes), sent };
}
