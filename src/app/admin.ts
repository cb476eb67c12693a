import { admit } from '../commands/admin/adminGate';
import { capped, ceilingOf } from '../commands/admin/ceiling';
import { UNLOCK_ADVICE } from '../commands/admin/lockWords';
import type { Permissions } from '../commands/policy';
import type { Gate } from '../commands/registry';
import type {
  AdminDesk,
  AdminRecord,
  AdminState,
  KeyProtection,
  LockSettings,
} from '../commands/services/adminService';
import { isSame } from '../core/isSame';
import { countOf } from '../core/text';
import { moveKeys, passphraseKeys, storeHeldKeys } from '../storage/keyVault';
import { keyFrom, newVerifier } from '../storage/sealing';
import type { AdminSession } from './adminSession';
import { ERASE_MARK } from './eraseMark';

type Lock = NonNullable<AdminRecord['lock']>;

const NO_PASSPHRASE = 'There is no admin passphrase. Set one first, under Settings, Security.';
const FIRST_SETTINGS: LockSettings = {
  idleMinutes: 10,
  ceiling: { assistant: true, mode: 'full', deviceControl: true, macros: false, network: true },
  isOperating: false,
};
const FREE_TRIES = 3;
const FIRST_WAIT_S = 5;
const LONGEST_WAIT_S = 900;
const IDLE_CHECK_MS = 1000;

const waitAfterS = (wrongTries: number): number =>
  wrongTries < FREE_TRIES ? 0 : Math.min(LONGEST_WAIT_S, FIRST_WAIT_S * 2 ** (wrongTries - FREE_TRIES));

const spelledWait = (seconds: number): string =>
  seconds < 120 ? countOf(Math.ceil(seconds), 'second') : countOf(Math.ceil(seconds / 60), 'minute');

function restart(): void {
  sessionStorage.clear();
  sessionStorage.setItem(ERASE_MARK, '');
  location.reload();
}

/** The passphrase, and all that follows from giving it or not. It is never kept, and its key only while the tab is unlocked. */
export class Admin implements AdminDesk {
  /** Of PBKDF2 with SHA-256, for a new passphrase. */
  iterations = 600_000;
  private activeMs = 0;
  private whileUnlocked: AbortController | undefined;
  private unlockedSalt: string | undefined;

  constructor(private readonly session: AdminSession) {
    session.store.subscribe((state, previous) => this.follow(state, previous));
  }

  readonly admit: Gate = (command, input, caller) => {
    // A sleeping computer runs no timers.
    this.lockIfIdle();
    return admit(command, input, caller !== undefined, this.session.services());
  };

  /** Who is at the keyboard, as far as can be known. */
  get person(): string {
    const { record, isUnlocked } = this.session.store.getState();
    return record.lock?.isOperating ? 'Operator' : isUnlocked ? 'Admin' : 'User';
  }

  get allowsAssistant(): boolean {
    return ceilingOf(this.session.store.getState())?.assistant !== false;
  }

  get allowsNetwork(): boolean {
    return ceilingOf(this.session.store.getState())?.network !== false;
  }

  cap(wanted: Permissions): Permissions {
    return capped(wanted, ceilingOf(this.session.store.getState()));
  }

  /** Reloading frees ports and files. The erasing is done before any tab opens storage again. */
  async erase(): Promise<void> {
    await caches.open(ERASE_MARK);
    this.tell('restart');
    restart();
  }

  async hear(message: unknown): Promise<void> {
    if (message === 'restart') return restart();
    if (message === 'lock') this.lockHere();
    await this.session.refresh();
    await storeHeldKeys(this.session.database);
  }

  async changePassphrase(current: string | undefined, next: string | undefined): Promise<void> {
    const { database, store } = this.session;
    await this.session.refresh();
    const old = store.getState().record.lock;
    if (old && current === undefined) throw new Error('There is a passphrase already. Give it too, to change it.');
    if (current !== undefined) await this.unlock(current);
    const [verifier, key] = next === undefined ? [] : await newVerifier(next, this.iterations);
    await moveKeys(
      database,
      ({ lock, keys = 'browser' }) => {
        if (lock?.verifier.salt !== old?.verifier.salt) throw new Error('Another tab has just set the passphrase.');
        if (!verifier) return { keys: keys === 'passphrase' ? 'browser' : keys };
        return { keys, lock: { ...FIRST_SETTINGS, ...lock, verifier, wrongTries: 0, lastTryMs: 0 } };
      },
      key,
    );
    if (verifier && key) this.openWith(key, verifier.salt);
    await this.announce();
  }

  async unlock(passphrase: string): Promise<void> {
    // A try counts as wrong before it is judged, so that neither a reload nor many at once escape the wait.
    const { verifier, wrongTries } = await this.edit((lock) => {
      const leftS = waitAfterS(lock.wrongTries) - Math.abs(Date.now() - lock.lastTryMs) / 1000;
      if (leftS > 0) throw new Error(`Too many wrong tries. Wait ${spelledWait(leftS)}, then try again.`);
      lock.wrongTries++;
      lock.lastTryMs = Date.now();
    });
    const key = await keyFrom(passphrase, verifier);
    if (!key) {
      const waitS = waitAfterS(wrongTries);
      throw new Error(`That is not the passphrase.${waitS ? ` Wait ${spelledWait(waitS)} before the next try.` : ''}`);
    }
    await this.edit((lock) => {
      if (lock.verifier.salt !== verifier.salt) throw new Error('Another tab has just changed the passphrase.');
      lock.wrongTries = 0;
    });
    await this.session.refresh();
    this.openWith(key, verifier.salt);
    await storeHeldKeys(this.session.database);
  }

  lock(): void {
    if (!this.session.store.getState().record.lock) throw new Error(NO_PASSPHRASE);
    this.lockHere();
    this.tell('lock');
  }

  async configure(edit: (settings: LockSettings) => void): Promise<void> {
    await this.edit(edit);
    await this.announce();
  }

  async protectKeys(keys: KeyProtection): Promise<void> {
    const { database, store } = this.session;
    const key = passphraseKeys.get(database);
    if (keys === 'passphrase' && !key) throw new Error(store.getState().record.lock ? UNLOCK_ADVICE : NO_PASSPHRASE);
    const salt = this.unlockedSalt;
    await moveKeys(
      database,
      (record) => {
        if (record.lock?.verifier.salt !== salt) throw new Error(UNLOCK_ADVICE);
        return { ...record, keys };
      },
      key,
    );
    await this.announce();
  }

  private async edit(change: (lock: Lock) => void): Promise<Lock> {
    const { store, done } = this.session.database.transaction('settings', 'readwrite');
    const record = (await store.get('admin')) as AdminRecord | undefined;
    if (!record?.lock) throw new Error(NO_PASSPHRASE);
    change(record.lock);
    const { isOperating, permitted } = record.lock;
    // Another tab may have opened a project since this one did, and a reload must find the operator's.
    await Promise.all([store.put(record, 'admin'), isOperating && store.put(permitted!.project, 'projects'), done]);
    return record.lock;
  }

  private async announce(): Promise<void> {
    this.tell('changed');
    await this.session.refresh();
  }

  private tell(message: 'changed' | 'lock' | 'restart'): void {
    // oxlint-disable-next-line unicorn/require-post-message-target-origin -- a channel has no target
    this.session.channel.postMessage(message);
  }

  private openWith(key: CryptoKey, salt: string): void {
    this.whileUnlocked?.abort();
    const { signal } = (this.whileUnlocked = new AbortController());
    passphraseKeys.set(this.session.database, key);
    [this.unlockedSalt, this.activeMs] = [salt, Date.now()];
    const noteActivity = (): void => {
      this.lockIfIdle();
      this.activeMs = Date.now();
    };
    for (const type of ['pointerdown', 'keydown']) addEventListener(type, noteActivity, { capture: true, signal });
    const timer = setInterval(() => this.lockIfIdle(), IDLE_CHECK_MS);
    signal.addEventListener('abort', () => clearInterval(timer));
    this.session.store.setState({ isUnlocked: true });
  }

  private lockIfIdle(): void {
    const { record, isUnlocked } = this.session.store.getState();
    const idleMinutes = Math.abs(Date.now() - this.activeMs) / 60_000;
    if (isUnlocked && record.lock && idleMinutes >= record.lock.idleMinutes) this.lockHere();
  }

  private lockHere(): void {
    this.whileUnlocked?.abort();
    passphraseKeys.delete(this.session.database);
    this.unlockedSalt = undefined;
    this.session.store.setState({ isUnlocked: false });
  }

  /** Whatever is under way when a setting changes, in this tab or another, must fit the new one. */
  private follow(state: AdminState, previous: AdminState): void {
    if (state.record === previous.record) return;
    if (state.isUnlocked && state.record.lock?.verifier.salt !== this.unlockedSalt) this.lockHere();
    const ceiling = ceilingOf(state);
    if (isSame(ceiling, ceilingOf(previous))) return;
    const { assistant, macros } = this.session.services();
    if (ceiling?.assistant === false) void assistant.stopAll();
    if (state.record.lock?.isOperating || (macros.current?.caller && ceiling?.macros === false))
      macros.current?.stop('The admin has ruled out macros.');
    // This also shows the mode that now holds.
    assistant.setDeviceControl(assistant.permissions().deviceControl);
  }
}
