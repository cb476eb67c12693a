// What the assistant can be given to read or look at, beyond the project.
import type { StoreApi } from 'zustand/vanilla';
import type { AttachmentKind } from '../../core/attachments/content';
import type { Found } from '../../core/attachments/searchLines';
import type { TextPage } from '../../core/attachments/textPage';
import type { ActionSummary, Picture } from '../command';

export interface AttachmentInfo {
  id: string;
  name: string;
  kind: AttachmentKind;
  bytes: number;
}

/** What rides on the message that files are attached to. */
export interface Briefing {
  items: Omit<AttachmentInfo, 'bytes'>[];
  text: string;
  pictures: Picture[];
}

/** Where to begin reading. Both count from 1. */
export interface Place {
  line: number;
  column: number;
}

export interface Search {
  query: string;
  skip: number;
}

export interface AttachmentService {
  add(name: string, file: Blob, report: (done: number) => void, signal: AbortSignal): Promise<AttachmentInfo>;
  /** Those that still exist. Without ids, all. */
  list(ids?: string[]): Promise<AttachmentInfo[]>;
  read(id: string, from: Place & { page?: number }, mostCharacters: number): Promise<TextPage | { picture: Picture }>;
  search(ids: string[], search: Search, mostCharacters: number): Promise<Found>;
  /** It also stores them. One that is never sent goes with the page. */
  briefingOf(ids: string[], mostCharacters: number): Promise<Briefing>;
  remove(ids: string[]): Promise<void>;
}

export type FileChange = { path: string } & ({ text: string } | { old: string; new: string; all: boolean });

export interface OpenFolder {
  list(path: string, skip: number, mostCharacters: number): Promise<object>;
  read(path: string, from: Place, mostCharacters: number): Promise<TextPage>;
  search(path: string, search: Search, mostCharacters: number): Promise<Found>;
  /** Works out a change for its card, and remembers that for this very object. */
  propose(change: FileChange): Promise<ActionSummary>;
  /** Writes what was proposed, unless the file has changed since. */
  write(change: FileChange): Promise<{ path: string; bytes: number }>;
}

export interface FolderService {
  readonly store: StoreApi<{ name: string | undefined }>;
  /** Shows the chooser in the window that was clicked. Choosing nothing changes nothing. */
  pick(clicked: Window | undefined): Promise<void>;
  close(): void;
  /** Throws, if none is. */
  opened(): OpenFolder;
}

export type Subject = { at: 'widget'; id: string } | { at: 'dashboard' | 'screen' };

export interface ScreenService {
  picture(subject: Subject): Promise<Picture>;
}
