import * as z from 'zod';
import { whole } from '../fields';

export const noiseFields = {
  noise: z.number().min(0).default(0).meta({ title: 'Added noise', description: 'Its standard deviation.' }),
  seed: whole('Seed', 1, [0, 2 ** 32 - 1], 'The same seed gives the same noise.'),
};

/** From the far side of the seeds, so that it is not the very noise that it is added to. */
export function addedNoise({ noise, seed }: { noise: number; seed: number }): () => number {
  const next = normalNoise(seed + 2 ** 31);
  return () => noise && noise * next();
}

/** Seeded, and even between 0 and 1: a counter, scrambled. */
export function uniformNoise(start: number): () => number {
  const scrambled = (value: number): number => {
    let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return (bits ^ (bits >>> 16)) >>> 0;
  };
  let counter = scrambled(start);
  return () => (scrambled((counter = (counter + 0x9e3779b9) | 0)) + 0.5) / 2 ** 32;
}

/** Normal out to its tails, which tests of outliers need, with a deviation of 1. */
export function normalNoise(start: number): () => number {
  const uniform = uniformNoise(start);
  return () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
}
