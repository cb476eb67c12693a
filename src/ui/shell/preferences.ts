import type { StoreApi } from 'zustand';
import { createStore } from 'zustand';
import { persist } from 'zustand/middleware';
import type { PendingAttachment } from '../attachments/pending';
import type { LiveKind } from '../../core/project/source';
import type { HardwareKind } from '../../core/project/hardwareLinks';
import type { LINE_ENDINGS } from '../../core/send/template';
import type { TerminalSession, TerminalSettings } from '../terminal/state';
import type { SourceTool } from '../sources/SourceTools';

export type Pane = 'Dashboard' | 'Sources' | 'Terminal';
export type LineEnding = keyof typeof LINE_ENDINGS;

/** How this browser's user has the window. None of it belongs to a project. */
export interface Preferences {
  /** Follows the system until chosen. */
  theme: 'light' | 'dark' | undefined;
  showsSources: boolean;
  showsDock: boolean;
  showsAssistant: boolean;
  soundsAlarms?: boolean;
  notifiesOfAlarms?: boolean;
  /** By source. */
  lineEndings: Record<string, LineEnding>;
  terminals: Record<string, Partial<TerminalSettings>>;
}

/** What must outlast a closed panel. It may hold a password, so it is never stored. */
export interface Scratch {
  /** The part that a phone shows. */
  pane: Pane;
  terminalSource: string;
  /** By source. */
  terminals: Record<string, Partial<TerminalSession>>;
  /** What is typed for the assistant, by conversation. */
  messages: Record<string, string>;
  focusesMessage: boolean;
  /** The window that the chat has been popped out into. */
  chatWindow: Window | undefined;
  attachments: PendingAttachment[];
  dismissedNotices: string[];
  replaySpeed: number | undefined;
  /** The source whose decoder is being edited. */
  decoderEditor: { id: string; worksItOut?: boolean; timeColumn?: string; isModbus?: boolean } | undefined;
  /** The source whose settings are open, or the kind of a new one. Both, to give it a link of that kind. */
  sourceEditor?: { id?: string; kind?: LiveKind } | undefined;
  hardwareEditor?: { kind: HardwareKind; id?: string } | undefined;
  /** A backup that was chosen or dropped, and waits to be restored. */
  offeredBackup?: { id: string; file: File } | undefined;
  sourceTool?: SourceTool | undefined;
  showsImportReport?: boolean;
  /** The alarm that is being changed, or the channel for a new one. */
  alarmEditor?: { id?: string; channel?: string } | undefined;
}

export const createScratch = (): StoreApi<Scratch> =>
  createStore<Scratch>(() => ({
    pane: 'Dashboard',
    terminalSource: '',
    terminals: {},
    messages: {},
    focusesMessage: false,
    chatWindow: undefined,
    attachments: [],
    dismissedNotices: [],
    replaySpeed: undefined,
    decoderEditor: undefined,
  }));

export function createPreferences(): StoreApi<Preferences> {
  const defaults: Preferences = {
    theme: undefined,
    showsSources: true,
    showsDock: true,
    showsAssistant: false,
    lineEndings: {},
    terminals: {},
  };
  const store = createStore(persist(() => defaults, { name: 'sonde.preferences' }));
  const applyTheme = ({ theme }: Preferences): void => void (document.documentElement.style.colorScheme = theme ?? '');
  applyTheme(store.getState());
  store.subscribe(applyTheme);
  return store;
}
