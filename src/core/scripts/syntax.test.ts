import { expect, test } from 'vitest';
import { syntaxOf } from './syntax';

test('a statement may end without a semicolon', () => {
  expect(syntaxOf('let a = 1\nwhile (a) a--').tree.topNode.lastChild.name).toBe('WhileStatement');
});

test('the first error is found by its place', () => {
  expect(syntaxOf('a;\nb = (1;\nc = ;')).toEqual({ errorAt: 9 });
});

// Reading on would outlast the test's own time limit.
test('a script is not read past an error', () => {
  expect(syntaxOf(`while (a${'+'.repeat(1e6)} % 2);`)).toEqual({ errorAt: expect.any(Number) });
});
