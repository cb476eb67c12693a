/** Firmware with no hardware: it prints a banner, then one line at a steady rate, and may answer commands. */
export interface SimulatedDevice {
  rateHz: number;
  banner: string[];
  line(timeS: number, index: number): string | Uint8Array;
  answer?(command: string, timeS: number): string | undefined;
}

/** Seeded noise, roughly normal, with a deviation of 1. */
export function noiseSource(seed: number): () => number {
  let state = seed;
  const uniform = (): number => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32 - 0.5;
  return () => (uniform() + uniform() + uniform()) * 2;
}

export const wave = (timeS: number, frequencyHz: number): number => Math.sin(2 * Math.PI * frequencyHz * timeS);
