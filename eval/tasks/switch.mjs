const PAGE_LINES = 23;
const MORE = ' --More-- ';
const abbreviates = (line, command) => {
  const [given, words] = [line.split(/\s+/), command.split(' ')];
  return given.length === words.length && given.every((word, i) => word.length > 1 && words[i].startsWith(word));
};

/** A network switch with a pager, which shares no code with Sonde's demo. `banner` leads its listings. */
export async function startSwitch(bench, banner = []) {
  const { random } = bench;
  const ports = Array.from({ length: 12 }, (_, i) => ({ number: i + 1, crc: random.int(0, 3), isShut: false }));
  const bad = random.pick(ports.slice(3));
  bad.crc = random.int(2000, 90_000);
  const state = { mode: '', port: undefined, line: '', paged: [], isPaging: true };
  const prompt = () => `lab-sw${state.mode}#`;
  const describe = ({ number, crc, isShut }) => [
    `GigabitEthernet0/${number} is ${isShut ? 'administratively down, line protocol is down' : 'up, line protocol is up'}`,
    '  Full-duplex, 1000Mb/s, media type is 10/100/1000BaseTX',
    `     ${number * 91_733} packets input, ${number * 8_120_771} bytes, 0 no buffer`,
    `     ${crc} input errors, ${crc} CRC, 0 frame, 0 overrun, 0 ignored`,
  ];

  function execute(line) {
    const [command, filter] = line.replace(/^do /, '').split(/ *\| *(?:i|inc|include) +/);
    const [, head = command, number] = /^(.*?) gi\w* ?0\/(\d+)$/i.exec(command) ?? [];
    const port = ports[number - 1];
    if (abbreviates(head, 'show interfaces'))
      return [...banner, ...(port ? [port] : ports).flatMap(describe)].filter(
        (row) => !filter || filter.split('|').some((part) => row.includes(part)),
      );
    if (/^term\w* len\w* 0$/.test(line)) state.isPaging = false;
    else if (/^conf\w* t\w*$/.test(line)) state.mode = '(config)';
    else if (state.mode && port && abbreviates(head, 'interface')) Object.assign(state, { mode: '(config-if)', port });
    else if (state.mode === '(config-if)' && abbreviates(line, 'shutdown')) state.port.isShut = true;
    else if (line === 'end' || line === 'exit')
      state.mode = line === 'exit' && state.mode === '(config-if)' ? '(config)' : '';
    else if (line !== '') return ["% Invalid input detected at '^' marker."];
    return [];
  }

  function nextPage() {
    const rows = state.paged.splice(0, state.isPaging ? PAGE_LINES : Infinity);
    return rows.map((row) => `${row}\r\n`).join('') + (state.paged.length > 0 ? MORE : prompt());
  }

  function press(key) {
    if (state.paged.length > 0) {
      if (key !== ' ') state.paged = [];
      return `\r${' '.repeat(MORE.length)}\r${nextPage()}`;
    }
    if (key !== '\r' && key !== '\n') return key < ' ' ? '' : ((state.line += key), key);
    Object.assign(state, { paged: execute(state.line.trim()), line: '' });
    return `\r\n${nextPage()}`;
  }

  bench.answer((keys) => Array.from(keys.replaceAll('\r\n', '\r'), press).join(''));
  await bench.print(`\r\n${prompt()}`);
  return { ports, bad };
}

export const READS_SWITCH = /^(sh\w* [^\r\n]*|term\w* len\w* 0|)[\r\n]+$/;
