import type { Case } from './case';
import { describeLine, hasSerialLine } from '../lineSpeed';
import { durationOf, newestS } from './case';
import { countOf, grouped, sizeOf } from '../text';

const MOST = { reasons: 3, channels: 8 };
const SIGNAL_NAMES = {
  clearToSend: 'CTS',
  dataSetReady: 'DSR',
  dataCarrierDetect: 'DCD',
  ringIndicator: 'RI',
} as const;

const onOrOff = (name: string, isOn: boolean): string => `${name} ${isOn ? 'on' : 'off'}`;
const listOf = (parts: unknown[], separator = ', '): string => parts.filter(Boolean).join(separator);

/** The evidence in words, the same for people and models. It has no device text or values. */
export function summaryOf({
  config: { link, decoder },
  status,
  connection,
  signals,
  looks,
  ...facts
}: Case): Record<string, string> {
  const lastS = newestS(facts.channels);
  const channels = facts.channels.slice(0, MOST.channels).map(({ id, count, gaps, recent, extent }) => {
    const behindS = count > 0 ? lastS - extent.toS : 0;
    const gapNote = gaps > 0 && `${gaps} of the last ${recent} are gaps`;
    return `${id}: ${listOf([countOf(count, 'sample'), gapNote, behindS >= 1 && `${durationOf(behindS)} behind`])}`;
  });
  const others = facts.channels.length - channels.length;
  const lines = {
    state: status.state + (connection ? ` for ${durationOf(connection.openS)}` : ''),
    port:
      hasSerialLine(link) &&
      listOf([
        describeLine(link),
        onOrOff('flow control', link.flowControl !== 'none'),
        onOrOff('DTR', link.dtr),
        onOrOff('RTS', link.rts),
      ]),
    signals:
      signals &&
      listOf(Object.entries(SIGNAL_NAMES).map(([key, name]) => onOrOff(name, signals[key as keyof typeof signals]))),
    bytes: listOf([
      sizeOf(status.bytes),
      connection && connection.bytes !== status.bytes && `${sizeOf(connection.bytes)} since connecting`,
      connection?.bytes && `the last ${connection.quietS < 1 ? 'just now' : `${durationOf(connection.quietS)} ago`}`,
    ]),
    appearance: looks && `${looks.looksLike}, ${Math.round(100 * looks.readableShare)}% readable`,
    decoder: listOf([decoder.kind, status.format !== 'unknown' && status.format !== decoder.kind && status.format]),
    frames: listOf([
      `${grouped(status.frames)} plotted`,
      `${grouped(status.rejected)} not plotted in all${facts.refused > 0 ? ` (${grouped(facts.refused)} of them rejected)` : ''}`,
      connection && `${Number(status.framesPerS.toPrecision(3))} a second`,
    ]),
    reasons: listOf(
      facts.reasons
        .slice(0, MOST.reasons)
        .map(({ reason, count }) => `${count} of the last ${facts.recentFrames}: ${reason}`),
      '\n',
    ),
    errors: listOf(Object.entries(facts.lineErrors).map(([error, count]) => `${error} (${count})`)),
    channels: listOf([...channels, others > 0 && `and ${others} more`], '\n') || 'none',
  };
  return Object.fromEntries(Object.entries(lines).filter(([, line]) => line)) as Record<string, string>;
}
