import { expect, test } from 'vitest';
import { startHarness } from '../../../app/testing/harness';
import { Switch } from '../../devices/switch';
import { byName, decodeAll } from '../testing/decodeAll';

const COUNTERS = '  12 packets input, 3400 bytes\r\n  errors: 7\r\n'.repeat(20);

test.each([
  ['sw1#show interfaces', 'sw1#'],
  ['sw1(config)#do sh int', 'sw1(config)#'],
  ['ops@mx> show interfaces', 'ops@mx> '],
  ['<core-1>display interface', '<core-1>'],
])('the reply to %s is not plotted, and what follows its prompt is', async (command, prompt) => {
  const { run, values } = await startHarness(
    `temp:1\r\ntemp:2\r\n${command}\r\ntemp:9\r\n${COUNTERS}${prompt}\r\ntemp:3\r\n`,
  );
  expect((await run('channel.list')).map(({ id }) => id)).toEqual(['dev.temp']);
  expect(await values('dev.temp')).toEqual([1, 2, 3]);
});

test("a firmware's own shell is plotted as ever", async () => {
  const { values } = await startHarness(
    'uart:~$ show temp\r\ntemp:1\r\n> show all\r\ntemp:2\r\ncli> show x\r\ntemp:3\r\n',
  );
  expect(await values('dev.temp')).toEqual([1, 2, 3]);
});

const FILES = Array.from({ length: 12 }, (_, i) => `-rw-r--r-- 1 root root ${100 + i} Jan 1 00:00 a\r\nsize: ${i}\r\n`);

test.each([
  ['/ # ', 'ls -l'],
  ['# ', 'df'],
  ['$ ', 'ps -ef | grep pump'],
  ['root@OpenWrt:/tmp# ', 'free'],
  ['[pi@lab ~]$ ', 'sudo du -s *'],
  ['\x1b[?2004h\x1b]0;pi@lab: ~\x07\x1b[01;32mpi@lab\x1b[00m:\x1b[01;34m~ $\x1b[00m ', 'ps aux'],
])("a shell's listing after %j is not plotted, and what its next command prints is", (prompt, command) => {
  const text = `temp:1\r\ntemp:2\r\n${prompt}${command}\r\n${FILES.join('')}${prompt}./read\r\ntemp:3\r\n`;
  expect(byName(decodeAll(text))).toEqual({ temp: [1, 2, 3] });
});

test.each(['# free heap', '# df = 3', '# date', '/ # ls; ./read', '/ # free -s 1', 'uart:~$ ps', '/ # cat /dev/ttyS1'])(
  'readings after %j are plotted',
  (line) => expect(byName(decodeAll(`${line}\r\ntemp:1\r\ntemp:2\r\ntemp:3\r\n`)).temp).toEqual([1, 2, 3]),
);

const PAGES = ' '.repeat(9);

test.each([
  ['its prompt came before the port was opened', `show interfaces\r${PAGES}`],
  ['the command was corrected', `\rsj\bhow interfaces\r${PAGES}`],
  ['the pager was quit', '\rshow interfaces\rq'],
  ['a configuration is pasted', `\rconf t\r${'vlan 100\r'.repeat(30)}end\r`],
])('a switch makes no channels when %s, and later readings do', (_, keys) => {
  const text = `${new Switch().type(`${keys}\r`)}\r\nAir temp = 1 °C\r\nAir temp = 2 °C\r\n`;
  expect(byName(decodeAll(text))).toEqual({ 'Air temp [°C]': [1, 2] });
});

test.each([
  'sh int | i errors',
  'Vlan1 is administratively down, line protocol is down',
  'Physical interface: ge-0/0/0, Enabled, Physical link is Up',
  'GigabitEthernet0/0/1 current state : UP',
  'ls -l /tmp',
])('with no prompt before %j, the listing lasts until a prompt or a terse reading', (first) => {
  for (const end of ['edge#\r\nT = 1\r\nT = 2', '/ # \r\nT = 1\r\nT = 2', 'T:1\r\nT:2'])
    expect(byName(decodeAll(`${first}\r\n${COUNTERS}${end}\r\n`))).toEqual({ T: [1, 2] });
});

test.each(['show temp', 'show version', 'show ip', 'display intensity', 'Motor is up', 'ready\r\nls'])(
  'readings after a bare %j are plotted',
  (line) => expect(byName(decodeAll(`${line}\r\nAir temp = 1\r\nAir temp = 2\r\n`))).toEqual({ 'Air temp': [1, 2] }),
);
