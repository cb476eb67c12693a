import type { StoreApi } from 'zustand/vanilla';
import type { Mode, Permissions } from './policy';
import { MODES } from './policy';

/** The most that the assistant or an outside agent may do, whatever its own settings say. */
export interface Ceiling {
  assistant: boolean;
  mode: Mode;
  deviceControl: boolean;
  macros: boolean;
  network: boolean;
}

export type KeyProtection = 'browser' | 'passphrase' | 'tab';

/** What an operator gets. Each control is named with its fingerprint, so that one that has changed is not permitted. */
export interface Permitted {
  project: string;
  workspaces: string[];
  controls: Record<string, string>;
}

/** Enough to tell the right passphrase from a wrong one. Bytes are in base64. */
export interface Verifier {
  salt: string;
  iterations: number;
  check: string;
}

export interface LockSettings {
  idleMinutes: number;
  ceiling: Ceiling;
  isOperating: boolean;
  permitted?: Permitted;
}

export interface AdminRecord {
  keys?: KeyProtection;
  /** Set while there is a passphrase. */
  lock?: LockSettings & { verifier: Verifier; wrongTries: number; lastTryMs: number };
}

export interface AdminState {
  record: AdminRecord;
  /** Whether the passphrase has been given in this tab. */
  isUnlocked: boolean;
}

export interface AdminDesk {
  /** `current` is needed if there is one. With no `next`, the passphrase is removed. */
  changePassphrase(current: string | undefined, next: string | undefined): Promise<void>;
  unlock(passphrase: string): Promise<void>;
  /** In every tab. */
  lock(): void;
  configure(edit: (settings: LockSettings) => void): Promise<void>;
  protectKeys(protection: KeyProtection): Promise<void>;
}

export interface AdminService {
  readonly store: StoreApi<AdminState>;
  /** Takes in what other tabs have changed. */
  refresh(): Promise<void>;
  desk(): Promise<AdminDesk>;
}

/** Each refusal that unlocking would lift ends so, which lets the interface offer that. */
export const UNLOCK_ADVICE = 'Unlock with the admin passphrase, under Settings, Security.';

export const ceilingOf = ({ record: { lock } }: AdminState): Ceiling | undefined =>
  lock && { ...lock.ceiling, assistant: lock.ceiling.assistant && !lock.isOperating };

export const isAbove = (mode: Mode, highest: Mode): boolean => MODES.indexOf(mode) > MODES.indexOf(highest);

export const capped = (wanted: Permissions, ceiling: Ceiling | undefined): Permissions =>
  ceiling
    ? {
        ...wanted,
        mode: isAbove(wanted.mode, ceiling.mode) ? ceiling.mode : wanted.mode,
        deviceControl: wanted.deviceControl && ceiling.deviceControl,
        runsMacros: wanted.runsMacros && ceiling.macros,
      }
    : wanted;
