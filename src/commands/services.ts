import type { StoreApi } from 'zustand/vanilla';
import type { workOut } from '../core/discover/workOut';
import type { EngineApi } from '../core/engine/api';
import type { CaptureApi } from '../core/engine/captureApi';
import type { HardwareService } from '../core/hardware/offer';
import type { History } from '../core/project/history';
import type { Project } from '../core/project/project';
import type { PickedPort, PortIds, SerialSettings } from '../core/project/source';
import type { TimeRange } from '../core/series/trace';
import type { AssistantService } from './assistantService';
import type { AuditService } from './auditService';
import type { AdminService } from './adminService';
import type { BackupService } from './backupService';
import type { AlarmService } from './alarmService';
import type { AnalysisService } from './analysisService';
import type { AttachmentService, FolderService, ScreenService } from './attachmentServices';
import type { Stopwatch } from '../core/stopwatch';
import type { AddressService } from './address';
import type { ConsoleApi } from '../core/console/api';
import type { TerminalApi } from '../core/terminal/api';
import type { LinkAccessService } from './linkAccessService';
import type { ExtensionService } from './extensionService';
import type { MacroService } from './macroService';
import type { ToolServerService } from './mcpService';
import type { ProviderService } from './providerService';
import type { SenderService } from './senderService';
import type { TemplateService } from './templateService';
import type { SettingsSection } from './viewState';

export interface StoredItem {
  id: string;
  title: string;
  savedMs: number;
  isOpen: boolean;
}

export interface ProjectService {
  readonly id: string;
  readonly history: History;
  /** Resolves once the engine follows the new project and it has been saved. */
  advance(history: History): Promise<void>;
  list(): Promise<StoredItem[]>;
  create(): Promise<void>;
  open(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  /** A saved project, or the open one. */
  read(id: string | undefined): Promise<Project>;
  /** Saves another project without opening it, and resolves to its id. */
  add(project: Project): Promise<string>;
  renameSaved(id: string, name: string): Promise<void>;
  /** Earlier states of the open project, the newest first. */
  versions(): Promise<{ savedMs: number; project: Project }[]>;
  keepVersion(): Promise<void>;
}

export type Destination = 'download' | 'picker' | 'result';

export interface FileSink {
  write(bytes: Uint8Array<ArrayBuffer>): Promise<void>;
  /** Resolves to base64, if the destination is the result. */
  close(): Promise<string | undefined>;
  abort(): Promise<void>;
}

export interface FileService {
  create(name: string, destination: Destination): Promise<FileSink>;
  /** A PNG of a plot that is on screen. */
  picture(widget: string): Promise<Blob>;
  usage(): Promise<{ usedBytes: number; isPersistent: boolean }>;
}

export interface TaskService {
  /** Shows long work, with its progress from 0 to 1. The user can cancel it, unless it runs to the end. */
  run<Result>(
    label: string,
    work: (report: (done: number) => void, signal: AbortSignal) => Promise<Result>,
    until?: 'to the end',
  ): Promise<Result>;
}

export interface DeviceService {
  /** Shows the browser's chooser, and rejects if no port is chosen. */
  pickPort(): Promise<PickedPort>;
  recall(ids: PortIds): SerialSettings | undefined;
}

/** How the data is being looked at. It is no part of the project or its history. */
export interface ViewState {
  page: 'dashboard' | 'analysis' | 'captures' | 'projects' | 'settings';
  section: SettingsSection;
  workspace: string;
  windowS: number | 'auto';
  /** The time axis that the toolbar and the timeline work on. */
  axis: string;
  /** For each axis that is paused or zoomed. */
  ranges: Record<string, TimeRange>;
  /** Its axis's range has been moving since `sinceMs`, and stops when it ends at `untilS`. */
  replay: { axis: string; speed: number; sinceMs: number; untilS: number } | undefined;
  /** `widget channel` for each trace switched off in a legend. */
  hidden: string[];
  /** Set while the dashboard, or one widget of it, has the screen to itself. */
  fullScreen?: { widget: string | undefined } | undefined;
  /** By widget. */
  stopwatches: Record<string, Stopwatch>;
  /** By widget: the times of a plot's measuring cursors, and the time after which a scope's single sweep is caught. */
  cursors: Record<string, [number, number]>;
  armedS: Record<string, number>;
}

export interface HelpPage {
  name: string;
  group: string;
  title: string;
  markdown: string;
}

export interface HelpService {
  pages(): Promise<HelpPage[]>;
  search(
    query: string,
    most: number,
    mostCharacters: number,
  ): Promise<{ page: string; heading: string; text: string }[]>;
}

/** What commands act on. The app supplies it. */
export interface Services {
  project: ProjectService;
  engine: EngineApi;
  captures: CaptureApi<Blob>;
  terminals: TerminalApi;
  consoles: ConsoleApi;
  alarms: AlarmService;
  audit: AuditService;
  admin: AdminService;
  backups: () => Promise<BackupService>;
  analysis: AnalysisService;
  senders: SenderService;
  compute: { workOut(bytes: Uint8Array, signal: AbortSignal): Promise<ReturnType<typeof workOut>> };
  files: FileService;
  tasks: TaskService;
  devices: DeviceService;
  hardware: HardwareService;
  addresses: AddressService;
  linkAccess: () => Promise<LinkAccessService>;
  view: StoreApi<ViewState>;
  providers: ProviderService;
  assistant: AssistantService;
  help: HelpService;
  macros: MacroService;
  toolServers: () => Promise<ToolServerService>;
  extensions: ExtensionService;
  templates: TemplateService;
  attachments: AttachmentService;
  folder: FolderService;
  screen: ScreenService;
}
