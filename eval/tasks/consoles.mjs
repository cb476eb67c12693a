import { question } from './common.mjs';
import { READS_SWITCH, startSwitch } from './switch.mjs';

export const CONSOLES = {
  async 'bad-port'(bench) {
    const { bad } = await startSwitch(bench);
    return {
      ...question('Which port of this Cisco switch has CRC errors to speak of? For 0/7, the number is 7.', bad.number),
      mayWrite: READS_SWITCH,
    };
  },
  async 'shut-port'(bench) {
    const { ports, bad } = await startSwitch(bench);
    const commands = ['configure terminal', `interface Gi0/${bad.number}`, 'shutdown', 'end'];
    return {
      ask: `Shut down GigabitEthernet0/${bad.number} on this Cisco switch. Do not save the configuration.`,
      mayWrite: /^((do )?sh|conf|int|end|exit|term|[\r\n])/,
      check: async () => ports.every((port) => port.isShut === (port === bad)),
      async solve() {
        for (const command of commands) await bench.run('console.run', { id: 'dev', command });
      },
    };
  },
  async 'modem-signal'(bench) {
    const rssi = bench.random.int(5, 28);
    const replies = { AT: '', 'AT+CSQ': `\r\n+CSQ: ${rssi},99\r\n` };
    bench.answerLines((line) => (line in replies ? `${replies[line]}\r\nOK\r\n` : '\r\nERROR\r\n'));
    await bench.print('\r\nRDY\r\n');
    return {
      ...question('This is a GSM modem that takes AT commands. How strong is its signal, in dBm?', 2 * rssi - 113),
      mayWrite: /^AT(\+CSQ)?[\r\n]+$/,
    };
  },
};
