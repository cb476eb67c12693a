import type { Hearing } from '../core/engine/api';
import { pause } from '../core/pause';
import type { LinkConfig } from '../core/project/source';
import type { Link } from './link';
import { nowMs } from './link';
import { unlessStuck } from './patience';

/** Opening resets many boards, which then take a second or two to speak. */
const LISTENING = { leastMs: 300, mostMs: 2500, enoughBytes: 128, mostBytes: 4096 };

/** Opens a closed link for long enough to judge its settings. It never writes. */
export async function hear(link: Link, config: LinkConfig): Promise<Hearing> {
  const heard: number[] = [];
  let lineErrors = 0;
  let firstMs = Infinity;
  const problem = await link.open(config, {
    data(bytes, atMs) {
      firstMs = Math.min(firstMs, atMs);
      heard.push(...bytes.subarray(0, LISTENING.mostBytes - heard.length));
    },
    lineError: () => void lineErrors++,
    lost: () => undefined,
  });
  if (problem) throw new Error(problem.message);
  const hasHeard = (): boolean => heard.length >= LISTENING.enoughBytes && nowMs() - firstMs > LISTENING.leastMs;
  for (const endMs = nowMs() + LISTENING.mostMs; nowMs() < endMs && !hasHeard();) await pause(50);
  await unlessStuck(link.close());
  return { bytes: Uint8Array.from(heard), lineErrors };
}
