import { hexOf, textOf, visible } from '../text';

// oxlint-disable-next-line no-control-regex -- it looks for control characters
const NOT_TEXT = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f\uFFFD]/;

/** Text with its line ends spelled out, or hex for anything else. */
export const spellBytes = (bytes: Uint8Array): string =>
  NOT_TEXT.test(textOf(bytes)) ? hexOf(bytes) : visible(textOf(bytes));
