// What a CAN source says of itself, in words.
import { bytesNeeded } from '../../can/bits';
import { idText } from '../../can/dbc';
import type { MessageIndex } from '../../can/pgn';
import { countOf, hexOf, textOf } from '../../text';
import type { FieldSpan, Finding } from '../decoder';
import { span } from '../protocols/ascii';
import type { Bus, Route } from './bus';
import type { CanFrame } from './canFrame';

const MOST_IDS_LISTED = 200;
const MOST_SKIPPED_LISTED = 5;

export function dbcFindings(name: string, { dbc: { messages, skipped }, matching }: MessageIndex): Finding[] {
  const signals = messages.reduce((sum, message) => sum + message.signals.length, 0);
  const more = skipped.length > MOST_SKIPPED_LISTED ? ', …' : '';
  return [
    { label: 'DBC', value: `${name}: ${countOf(messages.length, 'message')}, ${countOf(signals, 'signal')}` },
    { label: 'Matched by', value: matching === 'exact id' ? matching : `PGN, as ${matching}` },
    ...(skipped.length > 0
      ? [{ label: 'Longer than 64 bits', value: skipped.slice(0, MOST_SKIPPED_LISTED).join(', ') + more }]
      : []),
  ];
}

/** Always these four parts, of which the traffic dialog makes its columns. */
function traffic({ signals, raw, count, firstS, latestS, latest, latestLength }: Route, hasSeconds: boolean): string {
  const rateHz = (count - 1) / (latestS - firstS);
  return [
    signals?.message.name ?? (raw ? 'unnamed' : 'not in the DBC'),
    countOf(count, 'frame'),
    hasSeconds && Number.isFinite(rateHz) ? `${Number(rateHz.toPrecision(3))} Hz` : 'no rate',
    hexOf(latest.subarray(0, latestLength)) || 'no data',
  ].join(' · ');
}

/** Each id with its count, its rate and its latest bytes. */
export function idFindings(buses: Bus[], hasSeconds: boolean): Finding[] {
  const all = buses.flatMap(({ name, routes }) =>
    [...routes.values()]
      .filter(({ count }) => count > 0)
      .toSorted((a, b) => a.id.length - b.id.length || (a.id < b.id ? -1 : 1))
      .map((route) => ({ label: `${buses.length > 1 ? `${textOf(name)} ` : ''}0x${route.id}`, route })),
  );
  const listed = all
    .slice(0, MOST_IDS_LISTED)
    .map(({ label, route }) => ({ label, value: traffic(route, hasSeconds) }));
  return all.length > listed.length
    ? [...listed, { label: 'More', value: countOf(all.length - listed.length, 'id') }]
    : listed;
}

/** The parts of the line that `frame` was parsed from. */
export function frameSpans(frame: CanFrame, bus: Bus): FieldSpan[] {
  const { idStart, dataStart, dataEnd, data, length } = frame;
  const id = idText(frame);
  const writer = frame.kind === 'data' ? bus.writerFor(frame) : undefined;
  const stride = length > 1 ? (dataEnd - dataStart - 2) / (length - 1) : 2;
  const isWhole = writer && (writer.message.length <= 8 || length > 8);
  const values = (isWhole ? writer.describe(data, length) : []).map(({ signal, text }) =>
    span(
      dataStart + stride * (signal.start >> 3),
      dataStart + stride * (bytesNeeded(signal) - 1) + 2,
      signal.name,
      text,
    ),
  );
  return [
    span(idStart, idStart + id.length, 'id', `0x${id} ${writer?.message.name ?? ''}`),
    ...(values.length > 0 || length === 0
      ? values
      : [span(dataStart, dataEnd, 'data', hexOf(data.subarray(0, length)))]),
  ];
}
