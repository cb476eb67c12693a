import { expect, vi } from 'vitest';

/** Vitest gives up after a second, which a busy machine can take for anything. */
const PATIENCE = { interval: 5, timeout: 20_000 };

export const soon = (read) => expect.poll(read, PATIENCE);
export const until = (read) => vi.waitUntil(read, PATIENCE);
