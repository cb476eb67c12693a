// oxlint-disable no-control-regex -- this file is about control codes
/** Escape sequences, then single controls. Tabs and line ends stay, so that the text keeps its lines. */
const CONTROL_CODES =
  /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\r\n]{0,512}(?:\x07|\x1b\\)|[ -/]*[0-~])|[\0-\x08\x0b\x0c\x0e-\x1f\x7f]/g;

export const plainText = (text: string): string => text.replace(CONTROL_CODES, '');

export const endsLine = (code: number | undefined): boolean => code === 0x0a || code === 0x0d;
