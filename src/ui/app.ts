import { createContext, use } from 'react';
import type { StoreApi } from 'zustand';
import { useStore } from 'zustand';
import type { AssistantState } from '../agent/assistant';
import type { ProfileList } from '../agent/profiles';
import type { CommandName, InputOf, Run } from '../commands/all';
import type { HelpService } from '../commands/services';
import type { AdminState } from '../commands/services/adminService';
import type { AlarmBoard } from '../commands/services/alarmService';
import type { Bench } from '../commands/services/analysisService';
import type { ExtensionState } from '../commands/services/extensionService';
import type { MacroState } from '../commands/services/macroService';
import type { SendState } from '../commands/services/senderService';
import type { ViewState } from '../commands/viewState';
import type { Axis, EngineApi } from '../core/engine/api';
import { LIVE_AXIS } from '../core/engine/api';
import type { InstrumentApi } from '../core/engine/instrumentApi';
import type { History } from '../core/project/history';
import type { TerminalApi } from '../core/terminal/api';
import type { EditorState } from './dashboard/editorState';
import type { LiveFeed } from './live/liveFeed';
import type { Status } from './live/statusMonitor';
import type { Alerts } from './shell/alerts';
import type { Preferences, Scratch } from './shell/preferences';
import type { Task } from './shell/tasks';

/** The interface may read these, but changes them only through commands. */
type Readable<State> = Pick<StoreApi<State>, 'getState' | 'getInitialState' | 'subscribe'>;

export interface Update {
  isReady: boolean;
  /** Rejects, and does nothing, while any tab has a connection. */
  install: () => Promise<void>;
}

export interface App {
  run: Run;
  /** The same, under another name in the audit log. */
  runForScript: Run;
  /** Runs a command for a click, and shows its error, if any. */
  act: <Name extends CommandName>(name: Name, input: InputOf<Name>) => void;
  project: Readable<History>;
  projectId: () => string;
  admin: Readable<AdminState>;
  view: Readable<ViewState>;
  status: Readable<Status>;
  alarms: Readable<AlarmBoard>;
  bench: Readable<Bench>;
  senders: Readable<SendState>;
  macros: Readable<MacroState>;
  extensions: StoreApi<ExtensionState>;
  assistant: Readable<AssistantState>;
  profiles: Readable<ProfileList>;
  update: Readable<Update>;
  preferences: StoreApi<Preferences>;
  scratch: StoreApi<Scratch>;
  editor: StoreApi<EditorState>;
  alerts: Alerts;
  feed: LiveFeed;
  instruments: InstrumentApi<ImageBitmap>;
  addresses: { store: Readable<string[]>; list(): Promise<string[]> };
  terminals: Pick<TerminalApi, 'tail' | 'search'>;
  hex: EngineApi['hex'];
  overview: EngineApi['overview'];
  tryOut: EngineApi['tryOut'];
  tasks: Readable<Task[]>;
  /** How to take a picture of each plot on screen. */
  pictures: Map<string, () => Promise<Blob>>;
  help: HelpService;
  folder: Readable<{ name: string | undefined }>;
  /** Why ports cannot be opened, in a browser where they cannot. */
  noSerialReason: string | undefined;
  hasWebMcp: boolean;
}

export const AppContext = createContext<App | undefined>(undefined);

export const useApp = (): App => use(AppContext)!;

export const useProject = <Part>(select: (history: History) => Part): Part => useStore(useApp().project, select);
export const useStatus = <Part>(select: (status: Status) => Part): Part => useStore(useApp().status, select);
const PLAIN_SECONDS: Axis = { kind: 'seconds' };
export const useAxis = (axis = LIVE_AXIS): Axis => useStatus(({ axes }) => axes[axis] ?? PLAIN_SECONDS);
export const useView = <Part>(select: (view: ViewState) => Part): Part => useStore(useApp().view, select);
export const useAssistant = <Part>(select: (state: AssistantState) => Part): Part =>
  useStore(useApp().assistant, select);
export const usePreference = <Part>(select: (preferences: Preferences) => Part): Part =>
  useStore(useApp().preferences, select);
/** Whether the assistant's panel is open, and in this window. */
export function useIsAssistantDocked(): boolean {
  const isPoppedOut = useScratch(({ chatWindow }) => chatWindow !== undefined);
  const isAllowed = useAssistant((state) => state.isAllowed);
  return usePreference(({ showsAssistant }) => showsAssistant) && !isPoppedOut && isAllowed;
}
export const useScratch = <Part>(select: (scratch: Scratch) => Part): Part => useStore(useApp().scratch, select);
/** False while the scripted demo answers. */
export const useHasModel = (): boolean =>
  useStore(useApp().profiles, ({ profiles, defaultId }) => profiles.some(({ id }) => id === defaultId));
