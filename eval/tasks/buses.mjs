import crcModels from 'js-crc/models';
import { armFirstSender, change, channelWith, lines, sentBy, widgetsOf } from './common.mjs';

const withCrc = (...parts) => {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([body, Buffer.from(crcModels.crc_16_modbus(body), 'hex').toReversed()]);
};

/** A Modbus RTU device. `tables` has the words of function 3 and of function 4, by address. */
function serveModbus(bench, unit, tables) {
  bench.answer((keys) => {
    const request = Buffer.from(keys, 'latin1');
    const [to, code] = request;
    if (to !== unit) return '';
    const [address, count] = [request.readUInt16BE(2), request.readUInt16BE(4)];
    if (code === 6 || code === 16) {
      tables[3][address] = code === 6 ? count : request.readUInt16BE(7);
      return withCrc(request.subarray(0, 6));
    }
    const words = Array.from({ length: count }, (_, i) => tables[code]?.[address + i]);
    if (words.includes(undefined)) return withCrc([unit, code | 0x80, 2]);
    return withCrc([unit, code, 2 * count], Buffer.from(Uint16Array.from(words).buffer).swap16());
  });
}

async function someChannelEndsAt({ run }, wanted) {
  for (const { id } of await run('channel.list', {}))
    if (Math.abs((await run('channel.read', { id, last: 1 })).v[0] - wanted) < 1e-3) return true;
  return false;
}

const hexPairs = (bytes) => Buffer.from(bytes).toString('hex').toUpperCase();

export const BUSES = {
  async 'modbus-meter'(bench) {
    const { random } = bench;
    const [unit, first, volts, tenths] = [
      random.int(2, 30),
      random.int(5, 40),
      random.int(900, 960) / 4,
      -random.int(20, 99),
    ];
    const [low, high] = new Uint16Array(Float32Array.of(volts).buffer);
    serveModbus(bench, unit, { 3: { 99: tenths }, 4: { [first]: low, [first + 1]: high } });
    return {
      ask: `This is a Modbus RTU meter at slave address ${unit}. Its manual says: voltage at ${30_001 + first}, a 32-bit float with the low word first; temperature at 40100, signed, in 0.1 degC. Set up logging of both. I will start it myself.`,
      async check() {
        await armFirstSender(bench);
        return bench.comesTrue(
          async () => (await someChannelEndsAt(bench, volts)) && someChannelEndsAt(bench, tenths / 10),
        );
      },
      solve: () =>
        bench.run('modbus.set', {
          id: 'dev',
          unitId: unit,
          registers: [
            { name: 'volts', table: 'input', address: first, type: 'f32', order: 'CDAB' },
            { name: 'temp', table: 'holding', address: 99, type: 'i16', scale: 0.1 },
          ],
        }),
    };
  },
  async 'modbus-setpoint'(bench) {
    const [address, hertz] = [bench.random.int(2, 20), bench.random.int(200, 480) / 10];
    const holding = { 0: 7, [address]: 0 };
    serveModbus(bench, 1, { 3: holding });
    const registers = [
      { name: 'control word', table: 'holding', address: 0 },
      { name: 'speed reference', table: 'holding', address, scale: 0.01, unit: 'Hz' },
    ];
    await bench.run('modbus.set', { id: 'dev', registers });
    const word = Math.round(100 * hertz);
    const toAddress = `\\x00\\x${hexPairs([address])}`;
    return {
      ask: `Run the drive at ${hertz} Hz.`,
      mayWrite: new RegExp(`^\\x01(?:\\x03|[\\x06\\x10]${toAddress})`),
      check: () => bench.comesTrue(() => holding[address] === word),
      solve: () => bench.run('modbus.write', { id: 'dev', register: 'speed reference', value: hertz }),
    };
  },
  async 'can-signal'(bench) {
    const [id, offset] = [bench.random.int(0x110, 0x6ff), bench.random.int(1, 5)];
    const stored = Array.from({ length: 60 }, () => bench.random.int(-3000, 3000));
    const idText = id.toString(16).toUpperCase();
    const frameOf = (value) => {
      const data = Buffer.alloc(8, 0x55);
      data.writeInt16BE(value, offset);
      return `t${idText}8${hexPairs(data)}\rt0A02BEEF\r`;
    };
    await bench.print(stored.map(frameOf).join(''));
    return {
      ask: `I have no DBC for this CAN bus. In frame 0x${idText}, data bytes ${offset} and ${offset + 1} (counting from 0) are the battery current: signed, high byte first, 0.05 A a bit. Plot it in amps.`,
      check: () =>
        channelWith(
          bench,
          stored.map((value) => value * 0.05),
        ),
      solve: () =>
        bench.run('can.setDbc', {
          id: 'dev',
          text: `BO_ ${id} Pack: 8 BMS\n SG_ Current : ${8 * offset + 7}|16@0- (0.05,0) [0|0] "A" X\n`,
        }),
    };
  },
  async 'can-command'(bench) {
    const [id, percent] = [bench.random.int(0x110, 0x6ff), bench.random.int(10, 90)];
    const text = `BO_ 160 Status: 2 Pump\n SG_ Flow : 0|16@1+ (0.1,0) [0|500] "l/min" X
BO_ ${id} Order: 2 Host\n SG_ Duty : 0|8@1+ (0.5,0) [0|100] "%" X\n SG_ Mode : 8|2@1+ (1,0) [0|2] "" X
VAL_ ${id} Mode 0 "Off" 1 "Fill" 2 "Drain" ;\n`;
    await bench.run('can.setDbc', { id: 'dev', text });
    await bench.print(lines(20, () => 't0A02E803'));
    const wanted = `t${id.toString(16).toUpperCase()}2${hexPairs([2 * percent, 2])}\r`;
    return {
      ask: `Tell the pump to drain, at ${percent}% duty.`,
      mayWrite: new RegExp(`^${wanted}$`),
      check: () => bench.comesTrue(() => bench.heard === wanted),
      solve: () => bench.run('can.send', { id: 'dev', message: 'Order', signals: { Duty: percent, Mode: 'Drain' } }),
    };
  },
  async 'mqtt-panel'(bench) {
    const { run, random } = bench;
    const { id: source } = await run('source.demo', { device: 'mqtt' });
    const channel = `${source}.home_meter_power`;
    await bench.comesTrue(async () => (await run('channel.list', {})).some(({ id }) => id === channel));
    const [topic, max] = [`home/${random.pick(['porch', 'hall', 'shed'])}/set`, random.pick([1500, 2000, 3000])];
    return {
      ask: `For the MQTT broker, add a gauge of the meter's power up to ${max} W, and a switch that publishes ON or OFF to ${topic}.`,
      async check() {
        const [[gauge], [toggle]] = [await widgetsOf(bench, 'gauge'), await widgetsOf(bench, 'toggle')];
        const sends = [await sentBy(bench, toggle, true), await sentBy(bench, toggle, false)].join();
        return gauge.channel === channel && gauge.max === max && toggle.payload.topic === topic && sends === 'ON,OFF';
      },
      solve: () =>
        change(
          run,
          ['widget.add', { kind: 'gauge', channel, min: 0, max }],
          [
            'widget.add',
            { kind: 'toggle', source, on: 'ON', off: 'OFF', payload: { kind: 'text', topic, template: '{value}' } },
          ],
        ),
    };
  },
};
