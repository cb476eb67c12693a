export const SEND_PROTOCOLS = ['ymodem', 'xmodem', 'xmodem-1k', 'raw'] as const;
export const RECEIVE_PROTOCOLS = ['ymodem', 'xmodem', 'xmodem-checksum'] as const;
export type SendProtocol = (typeof SEND_PROTOCOLS)[number];
export type ReceiveProtocol = (typeof RECEIVE_PROTOCOLS)[number];

export interface TransferFile {
  name: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The texts of the events that stand around a transfer in the capture. */
export const TRANSFER_EVENTS = {
  sending: 'Sending a file',
  receiving: 'Receiving a file',
  ended: 'The transfer ended',
};

const NAME_LENGTH = 120;

/** No folder, no hidden file, no Windows device, and nothing that could disguise its extension. */
export function plainName(name: string): string {
  const last = name.split(/[/\\]/).at(-1)!;
  const plain = Array.from(last.replace(/[^\p{L}\p{M}\p{N} ._()+,=@-]+/gu, '_'))
    .slice(-NAME_LENGTH)
    .join('')
    .replace(/^[. -]+|[. ]+$/g, '');
  return plain.replace(/^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i, '_') || 'received.bin';
}
