import { bytesOf, textOf } from '../core/text';
import type { Database, SealedKey } from './database';

const WRAPPING_KEY = 'wrapping key';

/**
 * API keys, encrypted with a key that scripts can use but never read. That keeps them out of anything that dumps
 * this origin's storage. It does not stop code running on this origin, or someone with the whole browser profile.
 */
export class KeyStore {
  constructor(private readonly database: Database) {}

  /** `purpose` is authenticated with the secret, which then opens for no other. */
  async save(id: string, purpose: string, secret: string): Promise<void> {
    const iv = crypto.getRandomValues(new Uint8Array(12));
    const ciphertext = await crypto.subtle.encrypt(
      { name: 'AES-GCM', iv, additionalData: bytesOf(purpose) },
      await this.wrappingKey(),
      bytesOf(secret),
    );
    await this.database.put('keys', { iv, ciphertext }, id);
  }

  async load(id: string, purpose: string): Promise<string> {
    try {
      const { iv, ciphertext } = (await this.database.get('keys', id)) as SealedKey;
      return textOf(
        new Uint8Array(
          await crypto.subtle.decrypt(
            { name: 'AES-GCM', iv, additionalData: bytesOf(purpose) },
            await this.wrappingKey(),
            ciphertext,
          ),
        ),
      );
    } catch (cause) {
      throw new Error('The saved key could not be read. Enter it again in the model settings.', { cause });
    }
  }

  remove(id: string): Promise<void> {
    return this.database.delete('keys', id);
  }

  private async wrappingKey(): Promise<CryptoKey> {
    // Made first, because a transaction cannot wait for it. The transaction makes two tabs agree on one.
    const fresh = await crypto.subtle.generateKey({ name: 'AES-GCM', length: 256 }, false, ['encrypt', 'decrypt']);
    const transaction = this.database.transaction('keys', 'readwrite');
    const stored = (await transaction.store.get(WRAPPING_KEY)) as CryptoKey | undefined;
    if (!stored) await transaction.store.put(fresh, WRAPPING_KEY);
    await transaction.done;
    return stored ?? fresh;
  }
}
