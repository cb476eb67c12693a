// What a console prints, and what is typed to one.
import { DIALECTS } from '../../src/core/console/dialects';
import { judge } from '../../src/core/console/judge';
import { allows, blocks } from '../../src/core/console/patterns';
import { RECENT_LINES, waitingAt } from '../../src/core/console/prompts';
import { Screen } from '../../src/core/console/screen';
import { LIMITS } from '../../src/core/limits';
import { finderFor } from '../../src/core/terminal/finders';
import { matcherOf } from '../../src/core/terminal/matcher';
import { ScreenText } from '../../src/core/terminal/screenText';
import { typedBytes } from '../../src/core/terminal/typing';
import { bytesOf, textOf } from '../../src/core/text';
import { Finding } from '../fuzzer';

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

const SEARCHED = ['Error 12: temp=21.5 µA', 'WARN (a.b) [İ] 😀', 'a'.repeat(60), 'constructor 255 -1'];
const PATTERNS = [
  String.raw`(?:error|WARN) \d{1,3}: t[a-z]+=(?P<v>\S+)\b`,
  String.raw`^\w+ \(a\.b\)|\x{b5}A$|\Q[İ]\E`,
  String.raw`(?i:temp)=2*1.5|\p{Lu}[[:alpha:]]?😀*`,
  'temp=21.5',
];

/** A search first looks for literals, which must never cost it a line. */
function searched(query, kind) {
  // A query's own words are the likeliest to match it.
  const lines = [...SEARCHED, query.toUpperCase(), query.toLowerCase()].map((line) => line.replace(/\p{Cc}/gu, ''));
  for (const matchCase of [true, false]) {
    const pattern = { query, kind, matchCase };
    const matcher = matcherOf(pattern);
    const hits = finderFor(pattern, undefined)
      .find(bytesOf(`\n${lines.join('\n')}\n`))
      .map((find) => find.describe())
      .filter(({ text }) => text);
    if (hits.length !== lines.filter((line) => line && matcher.test(line)).length)
      throw new Finding('It missed a line that matches.', { cause: { pattern, hits } });
    if (!hits.every(({ text, match: [start, end] }) => start >= 0 && start <= end && end <= text.length))
      throw new Finding('A match lies outside its line.');
  }
}
const ofQuery = (kind) =>
  ofLine(PATTERNS, (text) => text && searched(text.slice(0, LIMITS.searchLength).toWellFormed(), kind));

export const CONSOLES = {
  'search-text': ofQuery('text'),
  'search-regex': ofQuery('regex'),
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
