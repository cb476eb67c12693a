import { Terminal } from '@xterm/xterm';
import { expect, test } from 'vitest';
import { Decoding } from '../../core/engine/decoding';
import { PageStore } from '../../core/series/pages';
import { tailOf } from '../../core/terminal/tail';
import { Follower } from './follow';

const SIZE = { cols: 120, rows: 40 };
const repeated = (length, each) => Array.from({ length }, (_, i) => each(i)).join('');
const YES = 'y\r\n'.repeat(40_000);
/** More bytes than a glimpse of a flood has, and no line end. */
const picture = (letter) =>
  repeated(38, (y) => `\x1b[${y + 2};1H${repeated(100, (x) => `\x1b[38;5;${(x + y) % 256}m${letter}`)}`);

function screenOf({ buffer: { active }, modes }) {
  const rows = Array.from({ length: SIZE.rows }, (_, y) => {
    const line = active.getLine(active.baseY + y);
    const text = line.translateToString(true);
    return `${text}${repeated(text.length, (x) => ` ${line.getCell(x).getFgColor()}/${line.getCell(x).isBold()}`)}`;
  });
  return { rows, buffer: active.type, cursor: [active.cursorX, active.cursorY], modes };
}

/** The screen of a terminal that finds one more of `arrivals` each time it looks. */
async function followed(arrivals) {
  const periods = [{ offset: 0, decoder: { kind: 'auto' }, clock: { kind: 'auto' } }];
  const decoding = new Decoding({ kind: 'stream' }, periods, { pages: new PageStore() });
  const xterm = new Terminal(SIZE);
  // What the first look finds is history, and so never a flood.
  const waiting = ['', ...arrivals];
  const tail = async (place, most) => {
    if (waiting.length === 0) return undefined;
    decoding.observe({ kind: 'received', bytes: Buffer.from(waiting.shift()), fromS: 0, toS: 1 });
    return tailOf({ decoding, intake: {} }, place, most);
  };
  await new Follower(xterm, tail, { newline: 'strict' }).run(new AbortController().signal);
  return screenOf(xterm);
}

async function givenEveryByte(text) {
  const xterm = new Terminal(SIZE);
  await new Promise((resolve) => xterm.write(text, resolve));
  return screenOf(xterm);
}

test.each([
  ['a colour set before it', ['\x1b[1m\x1b[31m', YES, YES, '$ ']],
  ['a colour and a mode set within it', [YES, `\x1b[31m\x1b[?1h\x1b[32m${YES}\x1b[31m${YES}`]],
  ['a colour ended within it', [`\x1b[31m${YES}`, `\x1b[m${YES}`]],
  ['a full-screen program that follows it', [YES, `${YES}\x1b[?1049h\x1b[Htitle${picture('a')}\x1b[H`]],
  ['a full-screen program that draws it', [`\x1b[?1049htitle${picture('a').repeat(3)}`, picture('b').repeat(3)]],
  ['a full-screen program that ends within it', ['\x1b[?1049h\x1b[2;9r\x1b[?1h', `\x1b[r\x1b[?1l\x1b[?1049l${YES}`]],
])('after a flood, the screen is as if nothing were skipped, with %s', async (_name, arrivals) => {
  expect(await followed(arrivals)).toEqual(await givenEveryByte(arrivals.join('')));
});

test('codes among noise that was skipped switch nothing on', async () => {
  expect(await followed([`\x02\x1b(0\x1b[?1049h\x01${YES}`])).toEqual(await givenEveryByte(YES));
});
