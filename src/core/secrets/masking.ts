import { bytesOf, textOf } from '../text';
import type { Secret } from './findings';
import { findSecrets, secretsIn } from './findSecrets';

export const MASK = '[masked]';
export const STAR = 0x2a;

/** Each line of a secret gets a mask of its own, so that lines keep their numbers. */
export function masked(text: string, isWanted: (secret: Secret) => boolean = () => true): string {
  const secrets = findSecrets(text).filter(isWanted);
  if (secrets.length === 0) return text;
  const bytes = bytesOf(text);
  let result = '';
  let offset = 0;
  for (const { start, end } of secrets) {
    result += textOf(bytes.subarray(offset, start)) + textOf(bytes.subarray(start, end)).replace(/[^\r\n]+/g, MASK);
    offset = end;
  }
  return result + textOf(bytes.subarray(offset));
}

/** Whether a name says that its value is a secret, as "password" does. */
export const isSecretValue = (name: string, value: string | number): boolean =>
  findSecrets(JSON.stringify({ [name]: value })).length > 0 && findSecrets(String(value)).length === 0;

export function starredBytes(bytes: Uint8Array): Uint8Array {
  const starred = bytes.slice();
  for (const { start, end } of secretsIn(bytes)) starred.fill(STAR, start, end);
  return starred;
}
