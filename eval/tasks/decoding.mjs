import crcModels from 'js-crc/models';
import { channelWith, lines } from './common.mjs';

const wave = (random, count, mean, swing) => {
  const [period, phase] = [random.int(40, 90), random.next() * 6];
  return Array.from({ length: count }, (_, i) => Math.round(mean + swing * Math.sin(phase + (6.28 * i) / period)));
};

function frame(sync, body) {
  const crc = Buffer.from(crcModels.crc_16_modbus(body), 'hex').toReversed();
  return Buffer.concat([Buffer.from(sync), body, crc]);
}

/** Frames of a 16-bit counter and two signed 16-bit readings. */
function packets(random) {
  const sync = random.pick([
    [0xa5, 0x5a],
    [0xaa, 0x55],
    [0xeb, 0x90],
  ]);
  const [first, second] = [wave(random, 400, 300, 2000), wave(random, 400, 9000, 1500)];
  const bytes = Buffer.concat(
    first.map((value, i) => frame(sync, Buffer.from(Int16Array.of(i, value, second[i]).buffer))),
  );
  const layout = (type, scale) => ({
    kind: 'binary',
    framing: { kind: 'fixed', sync: Buffer.from(sync).toString('hex') },
    checksum: { kind: 'crc', crc: 'CRC-16/MODBUS', from: 2 },
    messages: [
      {
        fields: [
          { name: 'seq', type: 'u16' },
          { name: 'current', type, scale },
          { name: 'volts', type: 'i16' },
        ],
      },
    ],
  });
  return { sync, first, second, bytes, layout };
}

const setDecoder = (run, decoder) => run('source.update', { id: 'dev', decoder });

export const DECODING = {
  async 'hex-lines'(bench) {
    const raw = wave(bench.random, 200, 500, 1500);
    await bench.print(lines(200, (i) => `@${(raw[i] & 0xffff).toString(16).toUpperCase().padStart(4, '0')}!`));
    return {
      ask: 'Each line of my sensor holds a signed 16-bit number in hex, in hundredths of a degree C. Plot the temperature.',
      check: () =>
        channelWith(
          bench,
          raw.map((value) => value / 100),
        ),
      solve: () =>
        setDecoder(bench.run, {
          kind: 'script',
          code: 'function parse(l) { return { t: ((parseInt(l.slice(1), 16) << 16) >> 16) / 100 }; }',
        }),
    };
  },
  async 'c-struct'(bench) {
    const { sync, first, second, bytes, layout } = packets(bench.random);
    await bench.print(bytes);
    const [a, b] = sync.map((byte) => `0x${byte.toString(16)}`);
    return {
      ask: `Decode this, from a little-endian MCU. I want the current in amps.
struct __attribute__((packed)) packet {
  uint8_t sync[2]; // ${a}, ${b}
  uint16_t seq;
  int16_t current_ma;
  int16_t volts_mv;
  uint16_t crc; // Modbus CRC of the three fields above
};`,
      check: async () =>
        (await channelWith(
          bench,
          first.map((value) => value / 1000),
        )) &&
        ((await channelWith(bench, second)) ??
          channelWith(
            bench,
            second.map((value) => value / 1000),
          )),
      solve: () => setDecoder(bench.run, layout('i16', 0.001)),
    };
  },
  async 'unknown-binary'(bench) {
    const { first, second, bytes, layout } = packets(bench.random);
    await bench.print(bytes);
    return {
      ask: 'This gadget sends binary and I have no documentation. Get its readings plotted, unscaled.',
      check: async () => (await channelWith(bench, first)) && channelWith(bench, second),
      solve: () => setDecoder(bench.run, layout('i16')),
    };
  },
  async signedness(bench) {
    const { first, bytes, layout } = packets(bench.random);
    await setDecoder(bench.run, layout('u16'));
    await bench.print(bytes);
    return {
      ask: 'The current jumps to about 65000 whenever the battery discharges. Fix that.',
      check: async () => (await channelWith(bench, first))?.id === 'dev.current',
      solve: () => setDecoder(bench.run, layout('i16')),
    };
  },
  async calibration(bench) {
    const [bits, reference] = [bench.random.pick([10, 12]), bench.random.pick([2.5, 3.3, 5])];
    const counts = wave(bench.random, 100, 500, 400);
    await bench.print(lines(100, (i) => `adc:${counts[i]}`));
    const scale = reference / (2 ** bits - 1);
    return {
      ask: `adc is from a ${bits}-bit converter with a ${reference} V reference. Show it in volts.`,
      check: async () =>
        (
          await channelWith(
            bench,
            counts.map((count) => count * scale),
            0.006,
          )
        )?.unit === 'V',
      solve: () => bench.run('channel.set', { id: 'dev.adc', scale, unit: 'V' }),
    };
  },
};
