import { expect, test } from 'vitest';
import { piecesOf } from './blocks';

test('a growing answer is cut only between blocks, and its finished pieces never change', () => {
  const code = `\`\`\`\`md\n${'```\nline\n\n'.repeat(99)}\`\`\`\`\n\n`;
  const text = `${'Some words here.\n\n'.repeat(60)}${code}${'- item\n\n  more\n\n'.repeat(60)}`;
  const whole = piecesOf(text);
  expect(whole.join('')).toBe(text);
  expect(whole.filter((piece) => piece.includes(code))).toHaveLength(1);
  expect(whole.some((piece) => piece.startsWith(' '))).toBe(false);
  for (let length = 1; length < text.length; length += 7) {
    const finished = piecesOf(text.slice(0, length)).slice(0, -1);
    expect(finished).toEqual(whole.slice(0, finished.length));
  }
});
