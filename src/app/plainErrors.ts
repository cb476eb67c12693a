import { isDiskFull } from '../core/storageFailure';
import { messageOf } from '../core/text';

const DISK_FULL = 'The disk is full, so that was not saved. Free some space, and try again.';
const NOT_LOADED = 'A part of Sonde could not be loaded. Check the network, then reload the page. Your work is saved.';

/** Words the faults that any command can meet, for which the browser's own message names no way out. */
export function plainError(cause: unknown): unknown {
  const message = messageOf(cause);
  // The browser's error has no words, so a command that wraps it says only what it was about.
  if ((isDiskFull(cause) || isDiskFull((cause as Error | undefined)?.cause)) && !message.includes('disk is full'))
    return new Error(`${message.trim()} ${DISK_FULL}`.trim(), { cause });
  return message.includes('dynamically imported module') ? new Error(NOT_LOADED, { cause }) : cause;
}

/** The same words for a part that the screen or a turn loads. */
export function explainLoadFailures(): void {
  addEventListener('vite:preloadError', ({ payload }) => {
    if (/dynamically imported module|preload CSS/.test(payload.message)) payload.message = NOT_LOADED;
  });
}
