import type { SignalLayout } from '../project/can';

export const LARGEST_STANDARD_ID = 0x7_ff;
export const LARGEST_EXTENDED_ID = 0x1f_ff_ff_ff;

export interface Signal extends SignalLayout {
  unit: string;
  /** Equal where the DBC gives no range. */
  min: number;
  max: number;
  /** By stored value. */
  labels?: Map<number, string> | undefined;
  /** It is in a frame only while that signal's stored value is in one of the ranges. */
  selectedBy?: { signal: Signal; ranges: [number, number][] };
}

export interface Message {
  name: string;
  id: number;
  isExtended: boolean;
  /** In bytes. */
  length: number;
  /** As the VFrameFormat attribute spells it, such as StandardCAN_FD or J1939PG. */
  format: string;
  /** A multiplexer comes before the signals that it selects. */
  signals: Signal[];
}

export interface Dbc {
  messages: Message[];
  /** The ProtocolType attribute. */
  protocol: string;
  /** Signals that are no numbers, such as a text of 17 bytes, as Message.Signal. */
  skipped: string[];
}

export const idText = ({ id, isExtended }: Pick<Message, 'id' | 'isExtended'>): string =>
  id
    .toString(16)
    .toUpperCase()
    .padStart(isExtended ? 8 : 3, '0');

/** One number for both kinds of id, which stays a small integer. */
export const idKey = ({ id, isExtended }: Pick<Message, 'id' | 'isExtended'>): number => (isExtended ? ~id : id);
