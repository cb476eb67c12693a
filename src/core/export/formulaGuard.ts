// A spreadsheet that splits on semicolons does not see our quotes as quotes, because they are not at the start of its
// cell. For it, a cell also starts after each semicolon and line break inside a text. Apostrophes are skipped so that
// one that was in the text is never taken for the guard.
const CELL_START = /^(?=[' ]*[=+\-@\t\r])|(?<=[;\r\n])(?=[' "\t]*[=+\-@])/g;
const GUARD = /^'(?=[' ]*[=+\-@\t\r])|(?<=[;\r\n])'(?=[' "\t]*[=+\-@])/g;

/** Puts an apostrophe wherever a spreadsheet could find the start of a formula. */
export const guarded = (text: string): string => text.replace(CELL_START, "'");

/** A text as a CSV cell. */
export const quoted = (text: string): string => `"${guarded(text).replaceAll('"', '""')}"`;

/** The exact inverse of `guarded`. */
export const unguarded = (text: string): string => text.replace(GUARD, '');
