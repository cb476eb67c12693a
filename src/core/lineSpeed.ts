import type { SerialSettings } from './project/serialSettings';
import type { LinkConfig } from './project/source';

/** Whether a link has a baud rate, DTR and RTS. */
export const hasSerialLine = (link: LinkConfig): link is Extract<LinkConfig, SerialSettings> => 'baudRate' in link;

export const onlyReads = ({ kind }: LinkConfig): boolean => kind === 'http' || kind === 'sse' || kind === 'microphone';

export const describeLine = ({ baudRate, dataBits, parity, stopBits }: SerialSettings): string =>
  `${baudRate} ${dataBits}${parity[0]!.toUpperCase()}${stopBits}`;

export function secondsPerByte(link: LinkConfig): number {
  return hasSerialLine(link)
    ? (1 + link.dataBits + (link.parity === 'none' ? 0 : 1) + link.stopBits) / link.baudRate
    : Infinity;
}
