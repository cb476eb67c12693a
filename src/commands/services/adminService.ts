import type { StoreApi } from 'zustand/vanilla';
import type { Mode, Permissions } from '../policy';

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

/** How the ceiling bears on a conversation. */
export interface AssistantLimits {
  readonly allowsAssistant: boolean;
  readonly allowsNetwork: boolean;
  cap(wanted: Permissions): Permissions;
}

export interface AdminDesk {
  /** `current` is needed if there is one. With no `next`, the passphrase is removed. */
  changePassphrase(current: string | undefined, next: string | undefined): Promise<void>;
  unlock(passphrase: string): Promise<void>;
  /** In every tab. */
  lock(): void;
  configure(edit: (settings: LockSettings) => void): Promise<void>;
  protectKeys(protection: KeyProtection): Promise<void>;
  /** Every tab reloads, and starts empty. */
  erase(): Promise<void>;
}

export interface AdminService {
  readonly store: StoreApi<AdminState>;
  /** Takes in what other tabs have changed. */
  refresh(): Promise<void>;
  desk(): Promise<AdminDesk>;
}
