import { messageOf } from './text';

/** Shows a message. With `saveAgain`, that is called until it no longer warns, and the message then goes. */
export type Warn = (message: string, saveAgain?: () => Promise<void>) => void;

export const isDiskFull = (error: unknown): boolean => (error as Error | undefined)?.name === 'QuotaExceededError';

export const saveFailure = (what: string, error: unknown): string =>
  `${what} could not be saved. ${isDiskFull(error) ? 'The disk is full. Delete captures, or free some space.' : messageOf(error)} Sonde keeps trying, so keep this tab open.`;
