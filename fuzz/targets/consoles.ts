// What a console prints, and what is typed to one.
import { DIALECTS } from '../../src/core/console/dialects';
import { judge } from '../../src/core/console/judge';
import { allows, blocks } from '../../src/core/console/patterns';
import { RECENT_LINES, waitingAt } from '../../src/core/console/prompts';
import { Screen } from '../../src/core/console/screen';
import { LIMITS } from '../../src/core/limits';
import { ScreenText } from '../../src/core/terminal/screenText';
import { typedBytes } from '../../src/core/terminal/typing';
import { textOf } from '../../src/core/text';

const PRINTED = [
  'sw1#show version\r\n*Mar  1 00:01:02.123: %LINK-3-UPDOWN: up\r\n --More-- \b\b\b\x1b[K\r\nsw1(config)#',
  '\x1b]0;title\x07\x1b[2J\x1b[3;4H\x1b[7mfile\x1b[0m\x1b[2D\x1b[1P\x1b[A\r\n[ 1.000000] usb\r\npi@host:~ $ ',
  'Erase flash? [y/N] \r\nPassword: ',
];
const TYPED = [
  `sudo -u pi cat "/etc/a b" | grep -i 'x' && echo $(id) >/tmp/a; ls \\; 2>&1\r`,
  'show running-config | include ntp\rwr er\r',
  'import os; os.listdir("/")\r',
  'AT+CSQ;+CFUN=1,1\r',
  ':MEAS:VOLT? (@1);*RST\n',
];
const ofLine = (samples, read) => ({ samples, read: (bytes) => read(textOf(bytes.subarray(0, LIMITS.sendBytes))) });

export const CONSOLES = {
  'console-screen': {
    samples: PRINTED,
    read(bytes) {
      const screen = new Screen().write(bytes);
      return waitingAt(screen.recent(RECENT_LINES), 'sw1#', screen.isAtStatusLine);
    },
  },
  'console-command': ofLine(TYPED, (keys) => DIALECTS.map((dialect) => judge('', keys, dialect))),
  'console-rule': ofLine(TYPED, (line) => [allows('cat * | grep *', line), blocks('* erase *', line)]),
  'terminal-text': {
    samples: PRINTED,
    read(bytes) {
      const text = new ScreenText({ newline: 'any', timestamps: true, localEcho: true }, String, 0);
      const [notes, timesS] = [[{ offset: 3, timeS: 0, sent: bytes }], new Map([[0, 0]])];
      return text.of({ bytes, notes, timesS, offset: 0, originMs: 0, next: { offset: bytes.length } }, true);
    },
  },
  'typed-escapes': ofLine([String.raw`a\x1b\r\n\\µ`], (text) => typedBytes({ text, syntax: 'escapes', ending: 'lf' })),
  'typed-hex': ofLine(['a5 0x01,ff:0203'], (text) => typedBytes({ text, syntax: 'hex', ending: 'lf' })),
};
