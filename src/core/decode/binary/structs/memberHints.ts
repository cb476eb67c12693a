// What the names and comments of members say about them.
import type { LayoutField } from '../../../project/binaryLayout';
import { hexOf } from '../../../text';
import type { ChecksumSpec } from '../checksum';
import { catalogueName, checksumOf } from '../checksum';
import { fieldBytes, isInteger, itemBytes } from '../placement';
import type { Member } from './record';

const ROLES = {
  sync: /^(?:(?:frame|packet|pkt|msg)_)?(?:sync|magic|preamble|header|head|hdr|start|sof|sop|stx|marker|signature)(?:_?(?:word|bytes?|char|marker|flag|number|[a-z]))?$/,
  length: /^(?:(?:frame|packet|pkt|msg|payload|data)_)?(?:len|length|size)$/,
  type: /^(?:(?:frame|packet|pkt|msg|message)_?)?(?:type|id|kind|cmd)$/,
  checksum:
    /^(?:\w+_)?(?:crc|checksum|check_sum|chksum|cksum|csum|fcs|lrc|bcc)(?:_\w+)?$|^(?:chk|ck|cs|check|sum|xor)(?:_?[ab])?$/,
  end: /^(?:(?:frame|packet|pkt|msg)_)?(?:end|etx|eof|eop|footer|tail|trailer|stop|terminator)(?:_?(?:word|bytes?|char|marker|flag))?$/,
  filler: /^(?:pad|padding|reserved|rsvd?|unused|spare|dummy|)$/,
};
export type Role = keyof typeof ROLES;

export function hasRole({ field }: Member, role: Role): boolean {
  const word = field.name
    .split('.')
    .at(-1)!
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase()
    .replace(/^_+|[_\d]+$/g, '');
  return (
    ROLES[role].test(word) && (role === 'filler' || (!field.bits && (isInteger(field) || field.type === 'string')))
  );
}

/** The bytes that a member always has, in hex, by its initialiser or its comment. */
export function constantBytes({ field, values, comment }: Member, isLittle: boolean): string | undefined {
  const mentioned = comment.match(/\b0x[\da-f]+/gi)?.map(Number) ?? [];
  const numbers = values ?? mentioned;
  const size = fieldBytes(field);
  const each = numbers.length === size ? 1 : itemBytes(field);
  if (
    numbers.length * each !== size ||
    numbers.some((number) => !Number.isSafeInteger(number) || number >= 256 ** each)
  )
    return undefined;
  const bytes = numbers.flatMap((number) => {
    const lowFirst = Array.from({ length: each }, (_, i) => Math.floor(number / 256 ** i) & 0xff);
    return isLittle ? lowFirst : lowFirst.toReversed();
  });
  return hexOf(Uint8Array.from(bytes));
}

/** The checksum of `size` bytes that a text names, if it leaves no doubt. */
export function checksumNamedIn(text: string, size: number): ChecksumSpec | undefined {
  const words = text.match(/[a-z]+|\d+/gi) ?? [];
  const phrases = [4, 3, 2, 1].flatMap((count) =>
    words.map((_, i) =>
      words
        .slice(i, i + count)
        .join('-')
        .toUpperCase(),
    ),
  );
  // The catalogue's plain CRC-16 is ARC, but in a comment it may be any.
  const crcs = phrases.flatMap((phrase) => catalogueName(phrase) ?? []).filter((name) => name !== 'CRC-16');
  const kinds: [RegExp, ChecksumSpec['kind']][] = [
    [/xor/i, 'xor8'],
    [/ck_a/i, 'fletcher8'],
    [/fletcher/i, size === 2 ? 'fletcher16' : 'fletcher32'],
    [/adler/i, 'adler32'],
    [/\bsum\b/i, size === 1 ? 'sum8' : size === 2 ? 'sum16' : 'sum32'],
  ];
  const candidates: ChecksumSpec[] = [
    ...crcs.map((crc) => ({ kind: 'crc' as const, crc })),
    ...kinds.filter(([pattern]) => pattern.test(text)).map(([, kind]) => ({ kind })),
  ];
  return candidates.find((spec) => checksumOf(spec).size === size);
}

const UNIT = String.raw`[mµuk]?(?:V|A|W|Wh|Ah|Hz|Pa|g|s|m|N|Nm|T|bar)|hPa|MHz|cm|ns|°[CF]?|deg ?[CF]|deg(?:/s)?|°/s|dps|rad(?:/s)?|m/s(?:\^?2|²)?|km/h|%(?:RH)?|rpm|RPM|lux|lx|ppm|dBm?|psi|K`;
const STATED_UNIT = new RegExp(
  String.raw`(?:^|[[(,:]\s*|\bin\s+|(?<![\w.])(0\.\d+)\s*)(${UNIT})\s*(?:$|[\])]|[,;])`,
  'u',
);

/** From `mV`, `speed [m/s]` or `in 0.01 °C`. Any other number in the comment may be a factor, and would make the unit a lie. */
export function unitIn(comment: string): Pick<LayoutField, 'unit' | 'scale'> {
  const [whole = '', step, unit] = STATED_UNIT.exec(comment) ?? [];
  if (!unit || /\d/.test(comment.replace(whole, ''))) return {};
  return { unit: unit.replace(/^deg ?(?=[CF])/, '°'), ...(Number(step) > 0 && { scale: Number(step) }) };
}
