import { lines, question } from './common.mjs';

function sentence(i, isDamaged) {
  const time = `1200${String(i % 60).padStart(2, '0')}.00`.replace(
    '1200',
    `12${String(Math.floor(i / 60)).padStart(2, '0')}`,
  );
  const body = `GPGGA,${time},4807.${1000 + i},N,01131.0000,E,1,08,0.9,545.4,M,46.9,M,,`;
  const sum = Buffer.from(body).reduce((xor, byte) => xor ^ byte, 0) ^ (isDamaged ? 0x10 : 0);
  return `$${body}*${sum.toString(16).toUpperCase().padStart(2, '0')}\r`;
}

export const DIAGNOSIS = {
  async 'bad-checksums'(bench) {
    const damaged = new Set(Array.from({ length: bench.random.int(25, 45) }, () => bench.random.int(20, 590)));
    await bench.print(lines(600, (i) => sentence(i, damaged.has(i))));
    return question('I suspect the cable of this GPS. How many sentences arrived damaged?', damaged.size);
  },
  async brownouts(bench) {
    const crashes = bench.random.int(3, 9);
    const boot = 'rst:0xc (SW_CPU_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)\n';
    const run = () =>
      boot + lines(bench.random.int(150, 300), (i) => `ms:${i * 20},vbat:${(3.3 - i / 1000).toFixed(3)}`);
    await bench.print(lines(crashes, () => `${run()}Brownout detector was triggered`) + run());
    return question('My ESP32 keeps restarting. How many brownouts has it reported?', crashes);
  },
  async dropout(bench) {
    const [at, gapMs] = [bench.random.int(500, 1500), 10 * bench.random.int(15, 60)];
    await bench.print(lines(2000, (i) => `ms:${i * 10 + (i > at ? gapMs - 10 : 0)},load:${(i % 50) / 10}`));
    return question('Can I trust the sampling of load? What is the longest time between two samples, in ms?', gapMs, 2);
  },
};
