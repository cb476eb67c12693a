import type * as z from 'zod';

/** One way for bytes to arrive. */
export interface LinkKind<Schema extends z.ZodObject = z.ZodObject> {
  label: string;
  /** Its titled fields are its form. */
  schema: Schema;
  /** Follows the state in a source's subtitle. */
  describe(link: z.output<Schema>): string;
  /** Its device comes from a chooser of the browser's, so no form can add it. */
  isPicked?: true;
}

export const defineLink = <Schema extends z.ZodObject>(kind: LinkKind<Schema>): LinkKind<Schema> => kind;
