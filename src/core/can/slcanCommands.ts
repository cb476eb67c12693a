// What is written to an SLCAN adapter.
import type { CanPayload } from '../project/can';
import { hexOf } from '../text';
import { idText, LARGEST_STANDARD_ID } from './dbc';

/** By the digit of the S command. */
export const BIT_RATES = [10_000, 20_000, 50_000, 100_000, 125_000, 250_000, 500_000, 800_000, 1_000_000] as const;
export const DATA_BIT_RATES = [2_000_000, 5_000_000] as const;
/** By a CAN FD frame's length code. */
export const FD_LENGTHS = [0, 1, 2, 3, 4, 5, 6, 7, 8, 12, 16, 20, 24, 32, 48, 64];
export const CLASSIC_LENGTH = 8;

export interface AdapterSettings {
  firmware: 'Lawicel' | 'CANable';
  bitRate: (typeof BIT_RATES)[number];
  dataBitRate?: (typeof DATA_BIT_RATES)[number] | undefined;
  listenOnly: boolean;
  timestamps: boolean;
}

/** It is closed first, because an open adapter refuses settings. */
export function openingCommands({ firmware, bitRate, dataBitRate, listenOnly, timestamps }: AdapterSettings): string[] {
  const rates = [`S${BIT_RATES.indexOf(bitRate)}`, ...(dataBitRate ? [`Y${dataBitRate / 1e6}`] : [])];
  if (firmware === 'Lawicel') return ['C', ...rates, ...(timestamps ? ['Z1'] : []), listenOnly ? 'L' : 'O'];
  if (bitRate === 800_000) throw new Error('bitRate: CANable firmware has no 800 kbit/s.');
  if (timestamps) throw new Error('timestamps: CANable firmware has none.');
  return ['C', ...rates, listenOnly ? 'M1' : 'M0', 'O'];
}

/** The settings that some commands stand for, if they are an opening. */
export function settingsOf(commands: string[]): AdapterSettings | undefined {
  const digitOf = (letter: string): number =>
    Number(commands.find((command) => command.length === 2 && command[0] === letter)?.[1]);
  const bitRate = BIT_RATES[digitOf('S')];
  if (!bitRate || !commands.some((command) => command === 'L' || command === 'O')) return undefined;
  return {
    firmware: Number.isNaN(digitOf('M')) ? 'Lawicel' : 'CANable',
    bitRate,
    dataBitRate: DATA_BIT_RATES.find((rate) => rate === digitOf('Y') * 1e6),
    listenOnly: commands.includes('L') || digitOf('M') === 1,
    timestamps: digitOf('Z') === 1,
  };
}

const LETTERS = { data: 't', remote: 'r', fd: 'd', 'fd with bit rate switch': 'b' };

/** Without its CR. A remote frame asks for as many bytes as `data` has. */
export function frameLine(
  { id, extended, form }: Pick<CanPayload, 'id' | 'extended' | 'form'>,
  data: Uint8Array,
): string {
  const isExtended = extended === true || id > LARGEST_STANDARD_ID;
  const code = FD_LENGTHS.indexOf(data.length);
  if (data.length > CLASSIC_LENGTH && !form?.startsWith('fd'))
    throw new Error(`A classic frame has at most 8 bytes, and this has ${data.length}. Send it as CAN FD.`);
  if (code < 0)
    throw new Error(`A CAN FD frame has up to 8 bytes, or 12, 16, 20, 24, 32, 48 or 64, not ${data.length}.`);
  const letter = LETTERS[form ?? 'data'];
  const rest = code.toString(16) + (form === 'remote' ? '' : hexOf(data).replaceAll(' ', ''));
  return (isExtended ? letter.toUpperCase() : letter) + idText({ id, isExtended }) + rest.toUpperCase();
}
