// A control script that asks and fills tables, as an OBD-II poller does. Values come only from a capture, so a copy of
// the script is the parser, and is played the captured replies.
import { LIMITS } from '../limits';
import type { DecoderConfig } from '../project/decoding';
import { bytesOf, hexOf } from '../text';
import { textOfConstant } from './code';
import { survey, suspending } from './suspending';

export const TABLE_CALLS = ['tableGet', 'tableSet', 'dashboardTick', 'refreshDashboard'];
const ASK = 'deviceWriteAndWait';

const PLAYER = `
// What follows plays it the replies. A frame is a question and its reply.
let [playing, due, first, isRow] = [];
const ignore = () => ({ ok: true });
const [delay, deviceWrite, SerialStudio] = [ignore, ignore, {}];
const io = { writeData: ignore, ble: { writeCharacteristic: ignore } };
const dashboardTick = () => void (isRow = true);
const refreshDashboard = dashboardTick;
function* deviceWriteAndWait(data) {
  const reply = (yield typeof data === 'string' ? data : new TextDecoder().decode(Uint8Array.from(data))) ?? '';
  return { ok: reply !== '', data: reply, bytesRead: reply.length, timedOut: reply === '' };
}
function* finish(call) {
  if (call?.next) yield* call;
}
function parse(frame) {
  const [question, reply] = JSON.parse(frame);
  // The sender starts from its top each time that it is armed.
  if (!playing || (question !== due && question === first)) first = due = (playing = script()).next().value;
  if (question !== due) return [];
  isRow = false;
  due = playing.next(reply).value;
  return isRow ? [0] : [];
}
`;

/** Nothing, unless every value comes from a table and all replies end in the same text. `tables` is for the sender. */
export function pollingParts(
  code: string,
  decoder: DecoderConfig,
): { decoder: DecoderConfig; tables: string } | undefined {
  const studio = decoder.kind === 'script' ? decoder.studio : undefined;
  if (!studio?.tables || studio.datasets.some(({ index }) => index !== undefined)) return undefined;
  const { calls, starts } = survey(code);
  const [end, ...otherEnds] = new Set(
    calls.filter(({ name }) => name === ASK).map(({ args }) => textOfConstant(code, args[2] ?? '')),
  );
  const played = suspending(code, [ASK], 'yield*');
  if (!end || otherEnds.length > 0 || !played || !calls.some(({ name }) => name === 'tableSet')) return undefined;
  const running = [
    starts.has('setup') && 'yield* finish(setup());',
    starts.has('loop') && 'for (;;) yield* finish(loop());',
  ];
  const parser = `function* script() {\n${played}\n\n${running.filter(Boolean).join('\n')}\n}\n${PLAYER}`;
  if (parser.length > LIMITS.scriptLength) return undefined;
  const { start: _start, checksum: _checksum, ...kept } = studio;
  return {
    decoder: {
      kind: 'script',
      code: parser,
      studio: { ...kept, carrier: 'dialogue', end: hexOf(bytesOf(end)), input: 'text' },
    },
    tables: `const tables = JSON.parse(${JSON.stringify(JSON.stringify(studio.tables))});
const tableGet = (table, name) => tables[table]?.[name]?.value;
const tableSet = (table, name, value) => tables[table]?.[name]?.isConstant === false && (tables[table][name].value = value);
const [dashboardTick, refreshDashboard] = [() => {}, () => {}];
`,
  };
}
