import type { Follower } from './follower';
import type { Latch } from './latch';

/** Reads the samples that its followers have ready, and tells the latch what they say. */
export interface Detector {
  /** Why it cannot judge, beyond a missing channel. */
  readonly problem?: string | undefined;
  read(nowS: number): void;
}

export interface Wiring {
  /** One for each channel that the alarm watches. */
  followers: Follower[];
  latch: Latch;
}
