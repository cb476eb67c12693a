import type { Verifier } from '../commands/services/adminService';
import { joinBytes } from '../core/bytes';
import { bytesOf } from '../core/text';
import type { SealedKey } from './database';

type Bytes = Uint8Array<ArrayBuffer>;

export const CIPHER = { name: 'AES-GCM', length: 256 };
const IV_BYTES = 12;
const CHECK = 'admin passphrase';

export async function seal(key: CryptoKey, purpose: string, bytes: Bytes): Promise<SealedKey> {
  const iv = crypto.getRandomValues(new Uint8Array(IV_BYTES));
  const cipher = { name: CIPHER.name, iv, additionalData: bytesOf(purpose) };
  return { iv, ciphertext: await crypto.subtle.encrypt(cipher, key, bytes) };
}

/** Rejects for any other key or purpose. */
export const unseal = async (key: CryptoKey, purpose: string, { iv, ciphertext }: SealedKey): Promise<Bytes> =>
  new Uint8Array(
    await crypto.subtle.decrypt({ name: CIPHER.name, iv, additionalData: bytesOf(purpose) }, key, ciphertext),
  );

export const packed = ({ iv, ciphertext }: SealedKey): Bytes => joinBytes([iv, new Uint8Array(ciphertext)]);

export const unpacked = (bytes: Bytes): SealedKey => ({
  iv: bytes.slice(0, IV_BYTES),
  ciphertext: bytes.slice(IV_BYTES).buffer,
});

async function derive(passphrase: string, salt: Bytes, iterations: number): Promise<CryptoKey> {
  // Keyboards differ in how they spell an accented letter.
  const bytes = bytesOf(passphrase.normalize('NFKC'));
  const material = await crypto.subtle.importKey('raw', bytes, 'PBKDF2', false, ['deriveKey']);
  const derivation = { name: 'PBKDF2', hash: 'SHA-256', salt, iterations };
  return crypto.subtle.deriveKey(derivation, material, CIPHER, false, ['encrypt', 'decrypt']);
}

export async function newVerifier(passphrase: string, iterations: number): Promise<[Verifier, CryptoKey]> {
  const salt = crypto.getRandomValues(new Uint8Array(16));
  const key = await derive(passphrase, salt, iterations);
  const check = packed(await seal(key, CHECK, new Uint8Array(0))).toBase64();
  return [{ salt: salt.toBase64(), iterations, check }, key];
}

/** Nothing, if it is the wrong passphrase. */
export async function keyFrom(passphrase: string, verifier: Verifier): Promise<CryptoKey | undefined> {
  const key = await derive(passphrase, Uint8Array.fromBase64(verifier.salt), verifier.iterations);
  return unseal(key, CHECK, unpacked(Uint8Array.fromBase64(verifier.check))).then(
    () => key,
    () => undefined,
  );
}
