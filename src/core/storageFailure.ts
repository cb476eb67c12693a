import { messageOf } from './text';

/** Shows a message. With `saveAgain`, that is called until it no longer warns, and the message then goes. */
export type Warn = (message: string, saveAgain?: () => Promise<void>) => void;

export const isDiskFull = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';

/** A full disk stops every save at once, so they share one message. */
export function saveFailure(what: string, error: unknown): string {
  const problem = isDiskFull(error)
    ? 'The disk is full, so your latest work could not be saved. Delete captures, or free some space.'
    : `${what} could not be saved. ${messageOf(error)}`;
  return `${problem} Sonde keeps trying, so keep this tab open.`;
}
