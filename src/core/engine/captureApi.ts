import type { CaptureInfo } from '../capture/entry';
import type { ListedCapture } from '../capture/library';
import type { Piece } from '../export/table';

/** A capture by its own id, or by the source that shows it, whose axis `from` and `to` are then on. */
export interface Selection {
  capture?: string | undefined;
  source?: string | undefined;
  from?: number | undefined;
  to?: number | undefined;
}

export interface BundleRequest {
  format: 'bundle' | 'review';
  parts: Selection[];
  project: object | undefined;
  /** The arrays of the project's kept results. */
  results?: object | undefined;
  /** Without it, a bundle that seems to hold secrets is refused. */
  secrets?: 'blank' | 'keep' | undefined;
}

export interface SamplesRequest extends Pick<Selection, 'from' | 'to'> {
  format: 'csv' | 'parquet' | 'mcap';
  channels: string[];
  withDates: boolean;
}

export interface BytesRequest extends Selection {
  format: 'raw' | 'log';
}

export type ExportRequest = BundleRequest | SamplesRequest | BytesRequest;

export interface Review {
  count: number;
  /** Each different one, up to a hundred for each capture. */
  secrets: { where: string; kind: string; excerpt: string }[];
  bytes: number;
  /** For each part of a capture that may grow, where the review ended. */
  ranges: Pick<Selection, 'to'>[];
}

/** The engine's captures, as the page sees them. `File` is the platform's, which core has no type for. */
export interface CaptureApi<File> {
  list(): Promise<ListedCapture[]>;
  read(id: string, offset: number, length: number): Promise<Uint8Array>;
  update(id: string, patch: Partial<Pick<CaptureInfo, 'name' | 'notes'>>): Promise<void>;
  /** Moves a demo's run from memory to disk. */
  keep(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  /** Resolves as soon as the file is understood. It can be decoded while its copy is made. */
  addFile(file: File, name: string, source: string): Promise<ListedCapture>;
  /** Resolves once the copy is whole. */
  copied(id: string): Promise<void>;
  /** Stores all of a bundle's captures, whose blocks begin at `at`, or none. Resolves to their entries. */
  addBundle(file: File, at: number, captures: (CaptureInfo & { instance?: string })[]): Promise<ListedCapture[]>;
  /** The page pulls an export piece by piece, so that it waits for the disk and can stop at any time. */
  startExport(request: ExportRequest): Promise<number>;
  nextPiece(job: number): Promise<IteratorResult<Piece, Review | undefined>>;
  endExport(job: number): Promise<void>;
}
