/** Firmware with no hardware: it prints a banner, then one line at a steady rate, and may answer commands. */
export interface SimulatedDevice {
  rateHz: number;
  banner: string[];
  line(timeS: number, index: number): string | Uint8Array;
  answer?(command: string, timeS: number): string | undefined;
  /** The same for a binary request. */
  reply?(request: Uint8Array, timeS: number): Uint8Array | undefined;
  /** Firmware with a console gets each key, and prints its own echo and prompt. */
  console?: { readonly prompt: string; type(keys: string, timeS: number): string };
}

/** Seeded noise, roughly normal, with a deviation of 1. */
export function noiseSource(seed: number): () => number {
  let state = seed;
  const uniform = (): number => (state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0) / 2 ** 32 - 0.5;
  return () => (uniform() + uniform() + uniform()) * 2;
}

export const wave = (timeS: number, frequencyHz: number): number => Math.sin(2 * Math.PI * frequencyHz * timeS);

export const within = (value: number, min: number, max: number): number => Math.min(max, Math.max(min, value));

/** Answers commands such as "speed 1500" by changing the setting of that name, if the number is in its range. */
export const settingAnswer =
  <Name extends string>(settings: Record<Name, number>, ranges: Record<Name, [min: number, max: number]>) =>
  (command: string): string => {
    const [, name = '', value] = /^(\w+) (\d+(?:\.\d+)?)$/.exec(command) ?? [];
    if (!Object.hasOwn(ranges, name)) return 'Unknown command.';
    const [min, max] = ranges[name as Name];
    if (Number(value) < min || Number(value) > max) return 'Out of range.';
    settings[name as Name] = Number(value);
    return 'OK.';
  };
