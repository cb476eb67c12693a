import { isLineEnd } from '../bytes';
import { LIMITS } from '../limits';
import { LOG_LEVELS } from '../log/levels';
import { filterOf, levelOf, readable } from '../log/lines';
import { Pacer } from '../pacer';
import type { Span } from '../pictures/scanner';
import { partitionPoint } from '../search';
import type { LogAnswer, LogLine, LogQuery } from './instrumentApi';
import type { StreamReader } from './streamReader';

const FIRST_READ_BYTES = 2 ** 15;
const LARGEST_READ_BYTES = 2 ** 21;
/** Compressed pixels are never plain text for this long. */
const TEXT_RUN_BYTES = 24;

const isPlain = (byte: number): boolean => byte < 0x7f && (byte >= 0x20 || isLineEnd(byte));

/** The bytes [start, end), with line ends in place of any pictures. `whole` leaves out one that is still arriving. */
async function textIn(reader: StreamReader, { start, end }: Span): Promise<{ bytes: Uint8Array; whole: number }> {
  const bytes = await reader.read(start, end);
  // UTF-8 never has this byte, so a log of text alone is never searched for pictures.
  if (reader.decoding.origin.encoding || !(bytes.includes(0xff) || bytes.includes(0))) return { bytes, whole: end };
  const { pictures, openStart = end } = await reader.pictures();
  const first = partitionPoint(pictures.length, (i) => pictures[i]!.end <= start);
  for (let i = first; i < pictures.length && pictures[i]!.start < end; i++)
    bytes.fill(0x0a, Math.max(0, pictures[i]!.start - start), pictures[i]!.end - start);
  const isArriving = openStart < end && !bytes.subarray(-TEXT_RUN_BYTES).every(isPlain);
  return { bytes, whole: isArriving ? Math.max(start, openStart) : end };
}

/** The last lines that pass a query, read backwards from its time in ever larger pieces. */
export async function linesOf(reader: StreamReader, stream: number, query: LogQuery): Promise<LogAnswer> {
  const { origin, received } = reader.decoding;
  const limit = reader.countAt(query.atS);
  const { after } = query;
  const canContinue = after?.stream === stream && after.end <= limit && limit - after.end <= LIMITS.logSearchBytes;
  const floor = canContinue ? after.end : Math.max(0, limit - LIMITS.logSearchBytes);
  const lineOf = lineReader(query, origin.encoding);
  const lines: LogLine[] = [];
  const pacer = new Pacer();
  // Only a file's last line is whole without an ending.
  let lastEnd = origin.kind === 'file' && limit === received ? limit : undefined;
  let end = limit;
  for (let size = FIRST_READ_BYTES; end > floor && lines.length < LIMITS.logLines;) {
    const start = Math.max(floor, end - size);
    const { bytes, whole } = await textIn(reader, { start, end });
    if (lastEnd === undefined) end = whole;
    for (let at = end - 1; at >= start - 1 && lines.length < LIMITS.logLines; at--) {
      if (at >= start ? !isLineEnd(bytes[at - start]) : start > floor || (floor > 0 && !canContinue)) continue;
      const isWhole = lastEnd !== undefined && at + 1 < end;
      const line = isWhole && lineOf(bytes.subarray(at + 1 - start, end - start), at + 1);
      if (line) lines.push({ ...line, end, timeS: reader.timeOf(end + 1) });
      lastEnd ??= at + 1;
      end = at;
      if (line !== false && pacer.isDue) await pacer.breathe();
    }
    // What is left began before this piece, and is read again with the next, unless it is too long for a line.
    if (start === floor || end - start > LIMITS.lineBytes) end = start;
    size = Math.min(size * 8, LARGEST_READ_BYTES);
  }
  const isFull = lines.length === LIMITS.logLines;
  return {
    lines: lines.toReversed(),
    isContinued: canContinue && !isFull,
    isCutShort: !canContinue && !isFull && floor > 0,
    // What is too long for a line is not read again.
    bookmark: { stream, end: lastEnd ?? (limit - floor > LIMITS.lineBytes ? limit : floor) },
  };
}

function lineReader(
  { filter, level: lowest }: LogQuery,
  encoding = 'utf-8',
): (bytes: Uint8Array, offset: number) => Pick<LogLine, 'text' | 'level'> | undefined {
  const decoder = new TextDecoder(encoding);
  const isWide = /^utf-16/i.test(encoding);
  const passes = filterOf(filter);
  return (bytes, offset) => {
    // In UTF-16 the other half of a line ending is left at one end.
    const own = isWide ? bytes.subarray(offset % 2, bytes.length - ((offset + bytes.length) % 2)) : bytes;
    const original = decoder.decode(own.subarray(0, LIMITS.lineBytes));
    const text = readable(original);
    if (!text || !passes(text)) return undefined;
    const level = levelOf(text, original);
    if (LOG_LEVELS.indexOf(level ?? 'info') < LOG_LEVELS.indexOf(lowest)) return undefined;
    return { text: text.length > LIMITS.textLength ? `${text.slice(0, LIMITS.textLength)}…` : text, level };
  };
}
