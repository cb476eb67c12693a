// Every secret is sealed with a key of this browser that scripts can use but never read. The sealed secret is then stored as
// it is, or wrapped once more with the passphrase's key, or held by the tab. So it moves between these without being opened.
import { UNLOCK_ADVICE } from '../commands/admin/lockWords';
import type { AdminRecord } from '../commands/services/adminService';
import { bytesOf, textOf } from '../core/text';
import type { Database, SealedKey } from './database';
import { TAB_KEYS } from './keyStore';
import { CIPHER, packed, seal, unpacked, unseal } from './sealing';

type Stored = SealedKey & { isWrapped?: true; isHeld?: true };

/** Stands in the store for a secret that a tab holds, so that the store still says which there are. */
const heldMark = (): Stored => ({ iv: new Uint8Array(0), ciphertext: new ArrayBuffer(0), isHeld: true });

const BROWSER_KEY = 'wrapping key';
const ADMIN = 'admin';
const CHANGED_MEANWHILE = 'Another tab has just changed the keys or how they are kept. Try again.';

/** The passphrase's key, while this tab is unlocked. It goes by the tab's connection, so that every KeyStore on that finds it. */
// oxlint-disable-next-line sonde/no-singletons -- it holds nothing but what belongs to a connection
export const passphraseKeys = new WeakMap<Database, CryptoKey>();

const recordIn = async (database: Database): Promise<AdminRecord> =>
  ((await database.get('settings', ADMIN)) as AdminRecord | undefined) ?? {};

const schemeOf = (record: unknown): string => {
  const { keys, lock } = (record ?? {}) as AdminRecord;
  return `${keys} ${lock?.verifier.salt}`;
};

function heldByTab(): Map<string, SealedKey> {
  const held = JSON.parse(sessionStorage.getItem(TAB_KEYS) ?? '[]') as [string, string][];
  return new Map(held.map(([id, base64]) => [id, unpacked(Uint8Array.fromBase64(base64))]));
}

function holdInTab(held: Iterable<[string, SealedKey]>): void {
  const spelled = Array.from(held, ([id, sealed]) => [id, packed(sealed).toBase64()]);
  if (spelled.length > 0) sessionStorage.setItem(TAB_KEYS, JSON.stringify(spelled));
  else sessionStorage.removeItem(TAB_KEYS);
}

const releaseFromTab = (id: string): void => holdInTab([...heldByTab()].filter(([other]) => other !== id));

function passphraseKey(database: Database): CryptoKey {
  const key = passphraseKeys.get(database);
  if (!key) throw new Error(`Keys are wrapped by the passphrase, and work only while unlocked. ${UNLOCK_ADVICE}`);
  return key;
}

const wrapped = async (key: CryptoKey, id: string, sealed: SealedKey): Promise<Stored> => ({
  ...(await seal(key, id, packed(sealed))),
  isWrapped: true,
});

async function browserKey(database: Database): Promise<CryptoKey> {
  // Made first, because a transaction cannot wait for it. The transaction makes two tabs agree on one.
  const fresh = await crypto.subtle.generateKey(CIPHER, false, ['encrypt', 'decrypt']);
  const { store, done } = database.transaction('keys', 'readwrite');
  const stored = (await store.get(BROWSER_KEY)) as CryptoKey | undefined;
  await Promise.all([stored ?? store.put(fresh, BROWSER_KEY), done]);
  return stored ?? fresh;
}

async function keep(database: Database, id: string, sealed: SealedKey): Promise<void> {
  const record = await recordIn(database);
  let stored = sealed;
  if (record.keys === 'passphrase') stored = await wrapped(passphraseKey(database), id, sealed);
  if (record.keys === 'tab') {
    holdInTab(heldByTab().set(id, sealed));
    stored = heldMark();
  }
  const transaction = database.transaction(['keys', 'settings'], 'readwrite');
  if (schemeOf(await transaction.objectStore('settings').get(ADMIN)) !== schemeOf(record))
    throw new Error(CHANGED_MEANWHILE);
  await Promise.all([transaction.objectStore('keys').put(stored, id), transaction.done]);
}

export async function saveKey(database: Database, id: string, purpose: string, secret: string): Promise<void> {
  await keep(database, id, await seal(await browserKey(database), purpose, bytesOf(secret)));
}

export async function loadKey(database: Database, id: string, purpose: string): Promise<string> {
  const listed = (await database.get('keys', id)) as Stored | undefined;
  const stored: Stored | undefined = listed?.isHeld ? heldByTab().get(id) : listed;
  if (listed && !stored)
    throw new Error('The key lasted only as long as its tab, and this tab has none. Enter it again.');
  const outer = stored?.isWrapped && passphraseKey(database);
  try {
    const sealed = outer ? unpacked(await unseal(outer, id, stored)) : stored!;
    return textOf(await unseal(await browserKey(database), purpose, sealed));
  } catch (cause) {
    throw new Error('The saved key could not be read. Enter it again in its settings.', { cause });
  }
}

export async function removeKey(database: Database, id: string): Promise<void> {
  if ((await recordIn(database)).keys === 'tab') releaseFromTab(id);
  await database.delete('keys', id);
}

/** Once another tab has chosen to store keys again, this one hands in those that only it has. */
export async function storeHeldKeys(database: Database): Promise<void> {
  for (const [id, sealed] of heldByTab()) {
    const { keys } = await recordIn(database);
    if (keys === 'tab' || (keys === 'passphrase' && !passphraseKeys.has(database))) return;
    if (((await database.get('keys', id)) as Stored | undefined)?.isHeld) await keep(database, id, sealed);
    releaseFromTab(id);
  }
}

function secretsOf(ids: string[], values: unknown[]): [string, Stored][] {
  return ids.flatMap((id, i): [string, Stored][] => (id === BROWSER_KEY ? [] : [[id, values[i] as Stored]]));
}

/** Stores a changed record, and in the same transaction every key in the form that it asks for. `nextKey` is its passphrase's. */
export async function moveKeys(
  database: Database,
  change: (record: AdminRecord) => AdminRecord,
  nextKey: CryptoKey | undefined,
): Promise<void> {
  const before = await recordIn(database);
  const { keys } = change(before);
  const { store } = database.transaction('keys');
  const secrets = secretsOf(...(await Promise.all([store.getAllKeys(), store.getAll()])));
  const held = heldByTab();
  const moved = new Map<string, SealedKey>();
  for (const [id, listed] of secrets) {
    const stored: Stored | undefined = listed.isHeld ? held.get(id) : listed;
    if (!stored) continue;
    // One that is damaged opens nowhere, and must not keep the others from moving.
    const sealed = stored.isWrapped
      ? await unseal(passphraseKey(database), id, stored).then(unpacked, () => stored)
      : stored;
    moved.set(id, sealed);
  }
  if (keys === 'tab') holdInTab(moved);
  if (keys === 'passphrase') for (const [id, sealed] of moved) moved.set(id, await wrapped(nextKey!, id, sealed));

  const transaction = database.transaction(['keys', 'settings'], 'readwrite');
  const [vault, settings] = [transaction.objectStore('keys'), transaction.objectStore('settings')];
  const [latest, ...present] = await Promise.all([settings.get(ADMIN), vault.getAllKeys(), vault.getAll()]);
  const versionOf = (all: [string, Stored][]): string => all.map(([id, { iv }]) => `${id} ${iv.join()}`).join();
  if (schemeOf(latest) !== schemeOf(before) || versionOf(secretsOf(...present)) !== versionOf(secrets))
    throw new Error(CHANGED_MEANWHILE);
  await Promise.all([
    settings.put(change(latest ?? {}), ADMIN),
    ...Array.from(moved, ([id, stored]) => vault.put(keys === 'tab' ? heldMark() : stored, id)),
    transaction.done,
  ]);
  if (keys !== 'tab') holdInTab([]);
}
