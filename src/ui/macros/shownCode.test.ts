import { expect, test } from 'vitest';
import { shownCode } from './shownCode';

test('code that is shown for reading hides nothing', () => {
  expect(shownCode('a\r\n\t// b\u2028c()\rd()\u202e')).toBe('a\n\t// b\\u{2028}c()\\rd()\\u{202e}');
});
