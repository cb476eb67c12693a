import type * as z from 'zod';
import type { Data, DataByKind, DataKind, Outcome } from '../data';

export type Family = 'generate' | 'measure' | 'process' | 'fit' | 'image';

/** Told the share of the work that is done, from 0 to 1. */
export type Report = (done: number) => void;

interface Definition<Kinds extends readonly DataKind[], Params extends z.ZodObject> {
  name: string;
  family: Family;
  label: string;
  summary: string;
  inputs: Kinds;
  /** Every field has a title. One with no default is worked out from the data, unless it is required. */
  params: Params;
  /** It never changes its inputs. What it leaves out of the outcome is empty. */
  run(inputs: { [I in keyof Kinds]: DataByKind[Kinds[I]] }, params: z.output<Params>, report: Report): Partial<Outcome>;
}

export interface Operation extends Omit<Definition<readonly DataKind[], z.ZodObject>, 'run'> {
  run(inputs: readonly Data[], params: Record<string, unknown>, report: Report): Partial<Outcome>;
}

export const defineOperation = <const Kinds extends readonly DataKind[], Params extends z.ZodObject>(
  definition: Definition<Kinds, Params>,
): Operation => definition;
