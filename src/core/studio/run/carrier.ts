/** How many bytes from `at` on it has dealt with, and their message or a row code. Nothing, until more bytes come. */
export type Unwrap = (
  bytes: Uint8Array,
  at: number,
) => { length: number; message?: Uint8Array; code?: number } | undefined;

export interface Carrier {
  unwrap: Unwrap;
  /** It may end what went before: the bytes at hand are then dropped, and any message is the parser's. */
  sent?(bytes: Uint8Array): { message?: Uint8Array } | undefined;
}

export const NOISE = { length: 1 };
