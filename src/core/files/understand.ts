import { KEPT_BYTES, Sniffer } from '../decode/detect/sniffer';
import type { Layout } from '../decode/table/layout';
import { findLayout } from '../decode/table/layout';
import { sampleOf } from '../decode/table/tableDecoder';
import { planTime } from '../decode/table/timePlan';
import { damagedWav, isWav, readWavHeader } from '../decode/wav/wavHeader';
import type { ClockConfig, DecoderConfig } from '../project/decoding';
import { createClock } from '../series/clocks';
import { textOf } from '../text';
import { isCameraStream } from './cameraStream';
import { controlShare, encodingOf } from './encoding';
import { refuseForeignFormat } from './foreignFormats';
import { tryAsLog } from './logClock';
import { transcoder } from './transcoder';

/** How much of a file `understandFile` is given. */
export const HEAD_BYTES = 2 ** 20;

export interface Understanding {
  decoder: DecoderConfig;
  clock: ClockConfig;
  /** A label for TextDecoder. Nothing for UTF-8 and for files that are not text, whose bytes the decoder gets as they are. */
  encoding: string | undefined;
}

const AS_BYTES: Understanding = { decoder: { kind: 'auto' }, clock: { kind: 'auto' }, encoding: undefined };
const TABLE_NAME = /\.(?:[ct]sv|tab|lvm)$/i;
const TEXT_NAME = /\.(?:[ct]sv|tab|lvm|txt|log)$/i;
const DOLLAR = 0x24;
const LABELLED = /\p{L}["']? ?[:=] ?["']?[-+]?\.?\d|^\s*[[{]\s*["'{]/u;
const JSON_DOCUMENT = /^\uFEFF?\s*(?:\[\s*\{[^\n]*\}\s*,\s*\{[^\n]*\]\s*$|\[\s*\{[^\n]{65536}|\[?\s*\{\s*\n)/;

/** Chooses a file's decoder and clock from its beginning. Throws, naming the cause, if nothing can read it. */
export function understandFile(name: string, head: Uint8Array, size: number): Understanding {
  if (size === 0) throw new Error('This file is empty. Check that it was saved or copied completely.');
  if (isWav(head) || /\.wav$/i.test(name)) return understandWav(head, size);
  if (isCameraStream(name, head)) return AS_BYTES;
  refuseForeignFormat(head);

  const encoding = encodingOf(head);
  const protocol = TABLE_NAME.test(name) && head[0] !== DOLLAR ? undefined : protocolOf(head);
  // Frames have to keep their bytes. Lines among a receiver's sentences may still have a column that times them.
  if (protocol)
    return {
      decoder: { kind: 'auto' },
      clock: protocol === 'gnss' ? tryAsLog(head.subarray(0, KEPT_BYTES)).clock : { kind: 'auto' },
      encoding: undefined,
    };
  const sample = sampleOf(transcoder(encoding)(head));
  const controls = controlShare(sample.length > 0 ? sample : head);
  const text = textOf(sample.length > 0 ? sample : head);
  if (controls > 0.01 || (encoding && !TEXT_NAME.test(name) && !readsAsData(text))) return AS_BYTES;
  if (size <= head.length && text.trim() === '')
    throw new Error('This file has only blank lines. Check that it was saved completely.');
  if (JSON_DOCUMENT.test(text) && (/\.(?:nd)?jsonl?$/i.test(name) || /^\s*\[\s*\{\s*\n/.test(text)))
    throw new Error(
      `This is one JSON document, and Sonde reads one object a line. Convert it, as jq -c '.[]' does, and open that.`,
    );

  const isNamedTable = TABLE_NAME.test(name);
  const layout = findLayout(sample, { kind: 'table' });
  if (layout && isTable(layout, isNamedTable, sample))
    return { decoder: { kind: 'table' }, clock: { kind: 'auto' }, encoding };
  const { clock, plottedLines } = tryAsLog(sample);
  if (isNamedTable && plottedLines === 0 && size <= head.length)
    throw new Error('This file has no rows with numbers. It may have been cut off after its header; export it again.');
  // A log with binary frames among its lines has to keep its bytes.
  return {
    decoder: { kind: 'auto' },
    clock,
    encoding: controls > 0 && encoding === 'windows-1252' ? undefined : encoding,
  };
}

const protocolOf = (head: Uint8Array): DecoderConfig['kind'] | undefined =>
  new Sniffer().watch({ bytes: head.subarray(0, KEPT_BYTES), offset: 0, fromS: 0, toS: 0 })?.signature.config.kind;

function understandWav(head: Uint8Array, size: number): Understanding {
  if (!isWav(head)) refuseForeignFormat(head);
  if (!isWav(head)) throw damagedWav('it does not begin as one');
  const header = readWavHeader(head);
  if (header ? header.dataStart >= size : size <= head.length) throw damagedWav('it ends before its samples begin');
  return { decoder: { kind: 'wav' }, clock: { kind: 'auto' }, encoding: undefined };
}

/** Almost any bytes are letters in some encoding, but readings in any language are mostly ASCII, with digits and line ends. */
const readsAsData = (text: string): boolean =>
  text.replace(/[\t\n\r -~]+/g, '').length < text.length / 4 && /\d/.test(text) && /[\r\n]/.test(text);

/** A log has rows too, but among labelled lines that only the automatic decoder would plot. */
function isTable(layout: Layout, isNamedTable: boolean, sample: Uint8Array): boolean {
  const { header, columns, data, body, separator, own } = layout;
  if (own?.isExact) return true;
  const labelled = data.filter(({ cells }) => cells.some(({ kind, text }) => kind === 'text' && LABELLED.test(text)));
  const hasNumbers = columns.some(({ kind }) => kind === 'number');
  const hasTexts = columns.some(({ kind }) => kind === 'text');
  const isWorded = hasTexts && (separator === 'space' || !hasNumbers || !isNamedTable);
  if (data.length === 0 || !(hasNumbers || hasTexts) || (isWorded && (!header || labelled.length * 2 > data.length)))
    return false;
  if (isNamedTable)
    return (
      header !== undefined || data[0]!.cells.find(({ text }) => text)!.kind !== 'text' || layout.sideColumns.length > 0
    );
  const isTimed = planTime(layout, { kind: 'table' }, createClock({ kind: 'auto' }, 'file')).source.kind !== 'none';
  const strayLines = body.filter(({ cells }) => cells[0]!.kind === 'text' && LABELLED.test(cells[0]!.text)).length;
  return (
    (header !== undefined || isTimed) &&
    strayLines <= Math.max(2, data.length / 50) &&
    data.length * 2 > body.length &&
    data.length * 10 > tryAsLog(sample).plottedLines
  );
}
