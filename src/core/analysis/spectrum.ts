import type { WindowName } from './windows';
import { windowResponse } from './windows';

const BISECTIONS = 30;

/** The amplitudes that several segments have on average, by power. */
export function meanAmplitudes(segments: Float64Array[]): Float64Array {
  const sums = new Float64Array(segments[0]!.length);
  for (const squares of segments) for (let bin = 0; bin < sums.length; bin++) sums[bin]! += squares[bin]!;
  for (let bin = 0; bin < sums.length; bin++) sums[bin] = Math.sqrt(sums[bin]! / segments.length);
  return sums;
}

export interface Peak {
  /** With a fraction. */
  bin: number;
  amplitude: number;
}

/**
 * The strongest tone above 0 and up to `lastBin`. A tone between two bins shows less than its amplitude in both, and their
 * ratio says by how much, given the window.
 */
export function peakOf(
  amplitudes: Float64Array,
  window: WindowName,
  lastBin = amplitudes.length - 1,
): Peak | undefined {
  const at = (bin: number): number => amplitudes[bin] ?? 0;
  let top = 0;
  for (let bin = 1; bin <= lastBin; bin++) {
    if (top > 0 && amplitudes[bin]! <= amplitudes[top]!) continue;
    // Bin 0 is not doubled, so the mean's skirt in bin 1 can be higher than the mean.
    if (at(bin) > at(bin - 1) * (bin === 1 ? 2 : 1) && at(bin) >= at(bin + 1)) top = bin;
  }
  if (top === 0) return undefined;
  if (top === amplitudes.length - 1) return { bin: top, amplitude: at(top) };
  const side = at(top + 1) >= at(top - 1) ? 1 : -1;
  const ratio = at(top + side) / at(top);
  let [near, far] = [0, 0.5];
  for (let i = 0; i < BISECTIONS; i++) {
    const offset = (near + far) / 2;
    if (windowResponse(window, 1 - offset) < ratio * windowResponse(window, offset)) near = offset;
    else far = offset;
  }
  return { bin: top + side * near, amplitude: at(top) / windowResponse(window, near) };
}

/** Relative to an amplitude of 1 in the channel's unit. */
export const decibels = (amplitude: number): number => 20 * Math.log10(amplitude);
