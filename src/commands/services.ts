import type { StoreApi } from 'zustand/vanilla';
import type { ConsoleApi } from '../core/console/api';
import type { workOut } from '../core/discover/workOut';
import type { EngineApi } from '../core/engine/api';
import type { CaptureApi } from '../core/engine/captureApi';
import type { HardwareService } from '../core/hardware/offer';
import type { History } from '../core/project/history';
import type { Project } from '../core/project/project';
import type { SerialSettings } from '../core/project/serialSettings';
import type { PickedPort, PortIds } from '../core/project/source';
import type { TerminalApi } from '../core/terminal/api';
import type { AddressService } from './address';
import type { AdminService } from './services/adminService';
import type { AlarmService } from './services/alarmService';
import type { AnalysisService } from './services/analysisService';
import type { AssistantService } from './services/assistantService';
import type { AttachmentService, FolderService, ScreenService } from './services/attachmentServices';
import type { AuditService } from './services/auditService';
import type { BackupService } from './services/backupService';
import type { ExtensionService } from './services/extensionService';
import type { LinkAccessService } from './services/linkAccessService';
import type { MacroService } from './services/macroService';
import type { ToolServerService } from './services/mcpService';
import type { ProviderService } from './services/providerService';
import type { SenderService } from './services/senderService';
import type { TemplateService } from './services/templateService';
import type { ViewState } from './viewState';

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
