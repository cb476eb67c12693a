// oxlint-disable no-control-regex -- this file is about control codes
import type { CaptureEvent } from '../capture/format';
import { textOf } from '../text';
import { UNUSED_CONTROLS } from './codeFilter';

/** Noise at a wrong baud rate can leave any mode switched on, so each connection starts from this. */
export const SOFT_RESET = '\u001B[?1047l\u001B[!p';
export const startsAfresh = (kind: CaptureEvent['kind']): boolean => kind === 'connect' || kind === 'gap';

/** Colours, modes, scrolling regions, character sets and resets. */
const SETTING = /\x1b(?:\[(?:[\d;:]{0,64}[mr]|\?[\d;]{1,64}[hl]|4[hl]|!p)|[()][0AB]|c)|[\x0e\x0f]/g;
const UP_TO_LAST_NOISE = new RegExp(`^[^]*[${UNUSED_CONTROLS}]`);
const MOST_OF_A_KIND = 64;

/** A few codes that set what all those in `bytes` set. Each overwrites, so only its last use counts. */
export function lastingCodes(bytes: Uint8Array): string {
  if (!bytes.includes(0x1b)) return '';
  const clean = textOf(bytes).replace(UP_TO_LAST_NOISE, SOFT_RESET);
  const newestFirst = [...new Set(clean.match(SETTING)?.toReversed())];
  // A picture has thousands of colours, which must not crowd out a mode.
  let [colors, others] = [0, 0];
  const kept = newestFirst.filter((code) => (code.endsWith('m') ? colors++ : others++) < MOST_OF_A_KIND);
  return kept.toReversed().join('');
}
