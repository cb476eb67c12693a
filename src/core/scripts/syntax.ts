import { parser } from '@lezer/javascript';

/** Going on past an error can take seconds, and nothing here needs what follows one. */
const strict = parser.configure({ strict: true });

/** The syntax tree of JavaScript, or where its first error is. */
export function syntaxOf(code: string): { tree?: ReturnType<typeof parser.parse>; errorAt?: number } {
  try {
    const tree = strict.parse(code);
    // Even so, the parser marks what is nested too deeply for it and goes on.
    const cursor = tree.cursor();
    while (cursor.next()) if (cursor.type.isError) return { errorAt: cursor.from };
    return { tree };
  } catch (error) {
    return { errorAt: Number(/\d+$/.exec(String(error))?.[0] ?? 0) };
  }
}
