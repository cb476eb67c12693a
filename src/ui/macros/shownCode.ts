import { visible } from '../../core/text';

/** Code as it is shown for reading. Whatever could hide a line, or end a comment unseen, is spelled out. */
export const shownCode = (code: string): string =>
  code
    .replaceAll('\r\n', '\n')
    .replace(/[^\n\t]+/g, visible)
    .replace(/[\u2028\u2029]/g, (separator) => `\\u{${separator.charCodeAt(0).toString(16)}}`);
