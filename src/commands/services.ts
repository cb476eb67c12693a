import type { StoreApi } from 'zustand/vanilla';
import type { EngineApi } from '../core/engine/api';
import type { History } from '../core/project/history';
import type { PickedPort, PortIds, SerialSettings } from '../core/project/source';
import type { TimeRange } from '../core/series/trace';

export interface StoredItem {
  id: string;
  title: string;
  savedMs: number;
  isOpen: boolean;
}

export interface ProjectService {
  readonly history: History;
  /** Resolves once the engine follows the new project and it has been saved. */
  advance(history: History): Promise<void>;
  list(): Promise<StoredItem[]>;
  create(): Promise<void>;
  open(id: string): Promise<void>;
  remove(id: string): Promise<void>;
}

export interface DeviceService {
  /** Shows the browser's chooser, and rejects if no port is chosen. */
  pickPort(): Promise<PickedPort>;
  recall(ids: PortIds): SerialSettings | undefined;
}

/** How the data is being looked at. It is no part of the project or its history. */
export interface ViewState {
  windowS: number | 'auto';
  /** Set while paused. */
  range: TimeRange | undefined;
  /** `widget channel` for each trace switched off in a legend. */
  hidden: string[];
}

export interface Profile {
  id: string;
  protocol: 'chat' | 'demo';
  baseUrl: string;
  model: string;
  /** The user says that the model runs on this computer, so device data does not leave it. */
  isLocal: boolean;
  hasKey: boolean;
}

export interface ProviderService {
  add(profile: Omit<Profile, 'id' | 'hasKey'>, apiKey: string | undefined): Promise<Profile>;
  list(): { profiles: Profile[]; defaultId: string };
  use(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  listModels(baseUrl: string, apiKey: string | undefined): Promise<string[]>;
}

export interface TurnOutcome {
  state: 'done' | 'waiting' | 'failed';
  /** The last answer, or why it failed. */
  text: string;
}

export interface AssistantService {
  send(text: string): Promise<TurnOutcome>;
  retry(): Promise<TurnOutcome>;
  answer(isApproved: boolean): Promise<TurnOutcome>;
  stop(): Promise<void>;
  setDeviceControl(isOn: boolean): void;
  list(): Promise<StoredItem[]>;
  create(): Promise<void>;
  open(id: string): Promise<void>;
  remove(id: string): Promise<void>;
}

export interface HelpPage {
  name: string;
  title: string;
  markdown: string;
}

export interface HelpService {
  pages(): Promise<HelpPage[]>;
  search(query: string): Promise<{ page: string; heading: string; text: string }[]>;
}

/** What commands act on. The app supplies it. */
export interface Services {
  project: ProjectService;
  engine: EngineApi;
  devices: DeviceService;
  view: StoreApi<ViewState>;
  providers: ProviderService;
  assistant: AssistantService;
  help: HelpService;
}
