import { bytesOfHex } from '../decode/binary/bytes';
import { hexOf } from '../text';
import { isSecretValue, MASK, masked, starredBytes } from './masking';

const HEX_DUMP = /\b[\da-f]{2}(?: [\da-f]{2}){7,}\b/g;
const starredHex = (hex: string): string => hexOf(starredBytes(bytesOfHex(hex)));

type Fields = Record<string, unknown>;

const hasText = (item: unknown): item is Fields & { text: string } => typeof (item as Fields | null)?.text === 'string';

/** A private key spans the lines of a list, and none of them looks like one alone. */
function maskedAcross(items: unknown[]): unknown[] {
  if (!items.every(hasText)) return items;
  const lines = masked(items.map(({ text }) => text).join('\n'), ({ kind }) => kind === 'private key').split('\n');
  return items.map((item) => ({ ...item, text: lines.splice(0, item.text.split('\n').length).join('\n') }));
}

/** JSON with a mask in place of what looks like a secret. `channel` is the one whose values these are. */
export function maskedJson(value: unknown, channel = ''): string {
  return JSON.stringify(value, function (this: Fields, key, field: unknown) {
    if (Array.isArray(field)) return maskedAcross(field);
    if (typeof field !== 'string' && typeof field !== 'number') return field;
    const name = key === 'value' && typeof this.name === 'string' ? this.name : key;
    const isSample = channel !== '' && (Array.isArray(this) || ['min', 'max', 'mean', 'rms'].includes(key));
    if (isSecretValue(isSample ? channel.slice(channel.indexOf('.') + 1) : name, field)) return MASK;
    return typeof field === 'string' ? masked(field).replace(HEX_DUMP, starredHex) : field;
  });
}
