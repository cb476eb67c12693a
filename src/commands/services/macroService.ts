import type { StoreApi } from 'zustand/vanilla';
import type { MacroCode } from '../../core/project/macro';
import type { AssistantCaller } from '../policy';

/** One thing that a macro showed. Several objects are signals on one plot. */
export interface MacroResult {
  title: string;
  ids: string[];
}

export interface MacroRun extends MacroCode {
  id: string;
  name: string;
  isAssistants: boolean;
  state: 'starting' | 'running' | 'done' | 'failed' | 'stopped';
  printed: string;
  results: MacroResult[];
  problem?: { message: string; line: number | undefined } | undefined;
}

export interface MacroState {
  isLocked: boolean;
  /** The latest. */
  run: MacroRun | undefined;
}

export const isAtWork = (run: MacroRun | undefined): boolean => run?.state === 'starting' || run?.state === 'running';

/** Starts a macro where it can reach nothing, until `signal` aborts. Resolves to a way of replying to it. */
export type LaunchMacro = (
  macro: MacroCode,
  hear: (message: unknown) => void,
  signal: AbortSignal,
) => Promise<(reply: object) => void>;

export interface MacroService {
  readonly store: StoreApi<MacroState>;
  readonly launch: LaunchMacro;
  /** The one macro that is running. */
  current: { caller: AssistantCaller | undefined; signal: AbortSignal; stop(why: string): void } | undefined;
  isLocked(): Promise<boolean>;
  setLocked(isLocked: boolean): Promise<void>;
  /** Whether the user of this browser wrote this very code, or has read it. */
  isTrusted(macro: MacroCode): Promise<boolean>;
  trust(macro: MacroCode): Promise<void>;
}
