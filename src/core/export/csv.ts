import { CR, LF } from '../bytes';
import { bytesOf } from '../text';
import { ByteSink } from './byteSink';
import { DateWriter, MOST_DATE_BYTES } from './dates';
import { quoted } from './formulaGuard';
import { MOST_NUMBER_BYTES, putNumber } from './numbers';
import { Rows } from './rows';
import { originOf, timeHeading, type ExportChannel, type ExportTable, type Piece } from './table';
import { TextCells } from './textCells';
import { findTracks } from './tracks';

const BYTE_ORDER_MARK = '\ufeff';
const COMMA = 0x2c;
/** Long texts can fill a step well before the end of a block of rows. */
const PIECE_BYTES = 2 ** 20;

export async function* writeCsv(table: ExportTable): AsyncGenerator<Piece> {
  const rows = new Rows(table.channels, yield* findTracks(table.channels));
  const origin = table.withDates ? originOf(table) : undefined;
  const dates = origin && new DateWriter(origin, 6);
  const texts = new TextCells((text) => bytesOf(quoted(text)));
  const sink = new ByteSink();

  const headings = [
    timeHeading(table) + (rows.isSparse ? ' [sparse]' : ''),
    ...(origin ? [origin.hasZone ? 'Date (UTC)' : 'Date'] : []),
    ...channelHeadings(table.channels).map(quoted),
  ];
  yield { bytes: bytesOf(`${BYTE_ORDER_MARK}${headings.join(',')}\r\n`), done: rows.done };

  while (rows.next()) {
    for (let row = 0; row < rows.count;) {
      while (row < rows.count && sink.length < PIECE_BYTES) appendRow(sink, rows, row++, dates, texts);
      yield { bytes: sink.take(), done: rows.done };
    }
  }
}

function channelHeadings(channels: ExportChannel[]): string[] {
  // Empty brackets keep a name's own from being taken for its unit.
  const heading = (name: string, unit: string): string => (unit || /[)\]]$/.test(name) ? `${name} (${unit})` : name);
  const wanted = channels.map(({ name, unit }) => heading(name, unit));
  return channels.map(({ id, unit }, i) =>
    wanted.indexOf(wanted[i]!) === wanted.lastIndexOf(wanted[i]!) ? wanted[i]! : heading(id, unit),
  );
}

function appendRow(sink: ByteSink, rows: Rows, row: number, dates: DateWriter | undefined, texts: TextCells): void {
  const { columns } = rows;
  const bytesBesidesTexts = (columns.length + 1) * (MOST_NUMBER_BYTES + 1) + MOST_DATE_BYTES + 2;
  sink.reserve(bytesBesidesTexts);
  let { bytes } = sink;
  let at = putNumber(bytes, sink.length, rows.times[row]!);
  if (dates) {
    bytes[at++] = COMMA;
    at = dates.put(bytes, at, rows.times[row]!);
  }
  for (let i = 0; i < columns.length; i++) {
    const { channel, values, present } = columns[i]!;
    bytes[at++] = COMMA;
    if (present[row] === 0) continue;
    const value = values[row]!;
    if (channel.texts === undefined || Number.isNaN(value)) {
      at = putNumber(bytes, at, value);
    } else {
      sink.length = at;
      sink.append(texts.of(channel.texts[value]!));
      sink.reserve(bytesBesidesTexts);
      ({ bytes, length: at } = sink);
    }
  }
  bytes[at++] = CR;
  bytes[at++] = LF;
  sink.length = at;
}
