import type * as z from 'zod';

const MOST_ISSUES = 4;

/** Parses, or throws one plain message that names each wrong field. */
export function parseOrExplain<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.code === 'invalid_type' && issue.input === undefined ? 'This is required.' : undefined),
  });
  if (result.success) return result.data;
  const explained = result.error.issues
    .slice(0, MOST_ISSUES)
    .map(
      ({ path, message }) =>
        `${path.length > 0 ? `${path.join('.')}: ` : ''}${message.slice(0, 300).replace(/\.?$/, '.')}`,
    );
  throw new Error(explained.join(' '));
}
