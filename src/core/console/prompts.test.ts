import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { PasswordGuard } from '../capture/passwordGuard';
import { bytesOf } from '../text';
import { dialectOfPrompt, waitingAt } from './prompts';
import { Screen } from './screen';

const screenOf = (text) => new Screen().write(bytesOf(text));
const LOG = '*Mar  1 00:01:02.003: %LINK-3-UPDOWN: Interface Fa0/1, changed state to up';

test.each(
  Object.entries({
    posix: [
      'pi@raspberrypi:~ $ ',
      'root@OpenWrt:/# ',
      '[root@host tmp]# ',
      'bash-5.2$ ',
      '/ # ',
      '~ $ ',
      '# ',
      '(venv) a@b:~/x$ ',
      '(bookworm)root@box:/# ',
      '127|rk3399:/ # ',
      ':/ $ ',
      'me@gentoo ~ $ ',
      'gentoo /etc # ',
      '[root@milkv-duo]~# ',
      'me@suse:~> ',
      '(initramfs) ',
    ],
    cisco: ['Switch>', 'sw1#', 'sw-1.lab(config-if)#', 'nexus# ', 'RP/0/CPU0:xr#'],
    junos: ['admin@ex2200> ', 'root@srx# '],
    huawei: ['<HUAWEI>', '[~core-GigabitEthernet0/0/1]'],
    uboot: ['=> ', 'U-Boot> ', 'u-boot=> '],
    micropython: ['>>> '],
    other: [
      'uart:~$ ',
      'esp32> ',
      'switch: ',
      'barebox@My board:/ ',
      '(gdb) ',
      'root@:RE:0% ',
      '[2.7.2-RELEASE][root@fw.lan]/root: ',
      '[admin@MikroTik] <SAFE> ',
      'me@mac ~ % ',
      'root@fish ~# ',
      '> ',
      '... ',
    ],
    undefined: ['#####', 'Done 50%', '[OK]', 'temp: 21', '<1,2,3>', ''],
  }),
)('prompts of %s', (dialect, prompts) => {
  expect(prompts.map((prompt) => `${prompt}${dialectOfPrompt(prompt)}`)).toEqual(
    prompts.map((prompt) => prompt + dialect),
  );
});

test.each(
  Object.entries({
    question: [
      'Proceed with reload? [confirm]',
      'Save? [yes/no]: ',
      'Reboot the system ? [yes,no] (no) ',
      'Continue? [Y/N]:',
      'Do you want to continue? [Y/n] ',
      'Really scrub this NAND flash? <y/N>\r\n',
      'continue connecting (yes/no/[fingerprint])? ',
      'Destination filename [startup-config]? ',
      "rm: remove regular file 'a'? ",
      'board login: ',
      'Fix<y>? ',
      'replace a? [y]es, [n]o, [A]ll, [N]one, [r]ename: ',
      "Are you sure? (Type 'yes' in capital letters): ",
      `Proceed? [confirm]\r\n${LOG}\r\n`,
      `Erase? (y/n) ${LOG}\r\n`,
      'Erase? (y/n)\r\ntemp:1\r\ntemp:2\r\n',
    ],
    password: [
      'Password: ',
      '[sudo] password for pi: ',
      'Enter PIN:',
      "Password for 'https://a@example.com': ",
      `Password: \r\n${LOG}\r\n`,
      'Enter the password:\r\n',
      'Password: eth0: link becomes ready\r\n',
      'Password: \r\nwifi: connected\r\ntemp:2\r\n',
      `[sudo] password for pi: ${LOG}\r\nbattery low\r\n`,
    ],
    pager: [
      'lines 1-23/50 46%',
      ' --More-- ',
      '--More--(45%)',
      '---(more)---',
      '---(more 12%)---',
      '  ---- More ----',
      '<--- More --->',
      '-- more --, next page: Space, continue: g, quit: ^C',
      '--More-- (q) quit (u) pageup (/) search (n) repeat ',
      'Press <SPACE> to continue or <Q> to quit:',
      '-- [Q quit|D dump|right|down]',
      'CTRL+C ESC q Quit SPACE n Next Page ENTER Next Entry a All',
      '\x1b[7m(END)\x1b[m',
      ':',
      'one\r\n\x1b[7m/etc/services\x1b[27m\x1b[K',
      'one\r\n\x1b[7m Manual page ls(1) line 1 (press h for help or q to quit)\x1b[m',
      '-- MORE --, next page: Space, next line: Enter, quit: Control-C',
      ` --More-- \r\n${LOG}\r\n`,
    ],
    prompt: [
      'Save? [y/n]: n\r\nsw1#',
      `sw1#\r\n${LOG}\r\n`,
      `sw1#${LOG}\r\n`,
      'root@secret:~# ',
      '/ # [   12.345678] eth0: up\r\n',
    ],
    nothing: [
      'What is this?\r\n',
      '<tag>\r\n',
      'Last login: ',
      '-- [Q quit|D dump|C-z pause]',
      'CTRL+C ESC q Quit SPACE n Next Page p Previous Page r Refresh',
      'temp:1\r\ntemp:',
      'sw1#show ?',
      'Password: hunter22\r\nssid: home\r\n',
      'text\r\n\x1b[22;30H\x1b[7m[ Read 3 lines ]\x1b[m',
      'text\r\nstate \x1b[7mOK\x1b[m',
    ],
  }),
)('a console that waits for a %s', (kind, screens) => {
  const kindAt = (screen) => waitingAt(screen.recent(40), 'sw1#', screen.isAtStatusLine).kind;
  expect(screens.filter((text) => kindAt(screenOf(text)) !== kind)).toEqual([]);
});

test.each([
  ['10%\r20%\r100%', ['100%']],
  ['abc\b\bX', ['aXc']],
  ['long line\r\x1b[Kshort', ['short']],
  ['one\r\ntwo\x1b[A\x1b[2Gx\x1b[K', ['ox', 'two']],
  ['old\r\nolder\x1b[H\x1b[2Jnew', ['new', '']],
  ['acd\x1b[2D\x1b[@b\x1b[C\x1b[P', ['abc']],
  ['\x1b]0;title\x07\x1b[1;32mgrün\x1b[0m\x1b(B', ['grün']],
])('%j shows as %j, however it is split', (text, lines) => {
  const bytes = bytesOf(text);
  fc.assert(
    fc.property(fc.nat(bytes.length), (at) => {
      expect(new Screen().write(bytes.subarray(0, at)).write(bytes.subarray(at)).lines).toEqual(lines);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test.each([`Password: ${LOG}\r\n`, 'Password: eth0: link becomes ready\r\n'])(
  'what is typed after %j is kept out of the capture',
  (text) => expect(new PasswordGuard().isSecret(bytesOf('a'), text.length, () => bytesOf(text))).toBe(true),
);
