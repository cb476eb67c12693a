import { readFileSync } from 'node:fs';

export const EXAMPLE_LOG = 'temp:20\ntemp:22\ntemp:27\ntemp:24\n';

/** Every example of the manual in a language, with what the manual says it prints. */
export function examplesIn(fence) {
  const blocks = [...readFileSync('docs/macros.md', 'utf8').matchAll(/^```(\w+)\n([^]*?)^```/gm)];
  return blocks.flatMap(([, language, code], i) =>
    language === fence ? { code, printed: blocks.slice(i).find((block) => block[1] === 'text')[2] } : [],
  );
}
