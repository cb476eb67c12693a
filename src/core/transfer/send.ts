import { bytesOf, grouped, textOf } from '../text';
import {
  ACK,
  ANSWER_MS,
  blockOf,
  cancellingOnFailure,
  controlReader,
  EOT,
  LONG_BLOCK,
  NAK,
  PADDING,
  QUIET_MS,
  SHORT_BLOCK,
  START_MS,
  TRIES,
  WANTS_CRC,
} from './blocks';
import type { SendProtocol, TransferFile } from './files';
import { plainName } from './files';
import type { Wire } from './wire';
import { writeSteadily } from './wire';

/** A request that crossed the first block on the line is followed by that block's answer within this. */
const CROSSING_MS = 1500;
const SILENT_TRIES = 5;
/** A C that ends a word or a temperature is not a request. */
// oxlint-disable-next-line no-control-regex -- NAK is one
const ENDS_IN_REQUEST = /(?:\x15|(?:^|[^\w °-]|\.\.\. )C+)$/;

export async function sendFiles(wire: Wire, protocol: SendProtocol, files: TransferFile[]): Promise<void> {
  const total = files.reduce((sum, { bytes }) => sum + bytes.length, 0);
  let doneBytes = 0;
  const report = (count: number): void => wire.report((doneBytes + count) / total);
  if (protocol === 'raw') return writeSteadily(wire, files[0]!.bytes, report);

  await cancellingOnFailure(wire, async () => {
    const usesCrc = (await firstRequest(wire)) === WANTS_CRC;
    // A receiver that knows no CRC knows no long blocks either.
    const size = protocol === 'xmodem' || !usesCrc ? SHORT_BLOCK : LONG_BLOCK;
    for (const { name, bytes } of files) {
      if (protocol === 'ymodem') {
        const header = bytesOf(`${plainName(name)}\0${bytes.length}\0`);
        await deliver(wire, blockOf(0, header, 0, usesCrc), `the name of ${name}`, 'first');
        await nextRequest(wire);
      }
      for (let at = 0, number = 1; at < bytes.length; at += size, number++) {
        const block = blockOf(number, bytes.subarray(at, at + size), PADDING, usesCrc);
        await deliver(wire, block, `block ${grouped(number)} of ${name}`, number === 1 ? 'first' : 'later');
        report(Math.min(bytes.length, at + size));
      }
      await deliver(wire, Uint8Array.of(EOT), `the end of ${name}`, 'later');
      doneBytes += bytes.length;
      if (protocol === 'ymodem') await nextRequest(wire);
    }
    if (protocol !== 'ymodem') return;
    // Every file has been acknowledged, and some receivers leave without answering the empty name that ends a batch.
    for (let tries = 0; tries < TRIES; tries++)
      if ((await offer(wire, blockOf(0, new Uint8Array(0), 0, usesCrc), CROSSING_MS, 'later')) !== NAK) break;
  });
}

const isRequest = (byte: number | undefined): boolean => byte === WANTS_CRC || byte === NAK;

/** The receiver was started first, so its request may be there already. Its greeting may have a C in it too. */
async function firstRequest(wire: Wire): Promise<number> {
  let heard = textOf(wire.before);
  for (const endMs = wire.nowMs() + START_MS; wire.nowMs() < endMs;) {
    const byte = await controlReader(wire, QUIET_MS)();
    // Some bootloaders ask so often that there is no pause.
    if (heard.endsWith('CCCC') || (byte === undefined && ENDS_IN_REQUEST.test(heard)))
      return heard.charCodeAt(heard.length - 1);
    heard = byte === undefined ? '' : heard.slice(-16) + String.fromCharCode(byte);
  }
  throw new Error('The device did not ask for a file within a minute. Start its receiver first, such as loady or rb.');
}

async function nextRequest(wire: Wire): Promise<void> {
  const next = controlReader(wire, START_MS);
  for (let byte = await next(); !isRequest(byte); byte = await next())
    if (byte === undefined) throw new Error('The device stopped asking for data. Check that it receives by YMODEM.');
}

type Place = 'first' | 'later';

async function deliver(wire: Wire, block: Uint8Array, what: string, place: Place): Promise<void> {
  for (let tries = 1, silences = 0; ; tries++) {
    const answer = await offer(wire, block, ANSWER_MS, place);
    if (answer === ACK) return;
    if (answer === undefined && ++silences === SILENT_TRIES)
      throw new Error(`The device did not answer ${what}. Check the cable, and that its receiver is still running.`);
    if (tries === TRIES)
      throw new Error(`The device refused ${what} ${TRIES} times. Check the protocol, or lower the baud rate.`);
  }
}

/** Resolves to ACK, to NAK, or to nothing if neither came. */
async function offer(wire: Wire, block: Uint8Array, timeoutMs: number, place: Place): Promise<number | undefined> {
  wire.discard();
  await wire.write(block);
  const onLineMs = block.length * wire.byteMs;
  let next = controlReader(wire, onLineMs + timeoutMs);
  let isAskedAgain = false;
  for (let byte = await next(); byte !== undefined; byte = await next()) {
    if (byte === ACK || byte === NAK) return byte;
    if (byte !== WANTS_CRC || place !== 'first' || isAskedAgain) continue;
    isAskedAgain = true;
    next = controlReader(wire, onLineMs + CROSSING_MS);
  }
  return isAskedAgain ? NAK : undefined;
}
