import type { Notice } from '../core/engine/api';
import { pause } from '../core/pause';
import type { LinkConfig } from '../core/project/source';
import { nowMs } from './link';

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 15_000;
/** A bridge accepts a connection and then drops it while its device is away. That is no success. */
const STEADY_MS = 10_000;

/** Trying again cannot mend a refusal, and might lock an account. */
export const mayPass = ({ code }: Notice): boolean => code === 'network';

export const whileRetrying = ({ code, message }: Notice): Notice => ({
  code,
  message: `${message} Sonde keeps trying, until you disconnect.`,
});

/** The waits between tries at an address, which double. */
export class Backoff {
  private waitMs = FIRST_WAIT_MS;
  private openedMs = 0;

  opened(): void {
    this.openedMs = nowMs();
  }

  lost(): void {
    if (nowMs() - this.openedMs > STEADY_MS) this.waitMs = FIRST_WAIT_MS;
  }

  /** A server that fails is never polled faster than one that works. */
  wait(link: LinkConfig, signal: AbortSignal): Promise<void> {
    const { waitMs } = this;
    this.waitMs = Math.min(2 * waitMs, LONGEST_WAIT_MS);
    return pause(Math.max(waitMs, link.kind === 'http' ? link.everyMs : 0), signal);
  }
}
