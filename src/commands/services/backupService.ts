export const BACKUP_MAGIC = 'SONDEBAK';

export interface Progress {
  /** From 0 to 1. */
  report: (done: number) => void;
  signal: AbortSignal;
}

/** What a backup holds, and what restoring it does in this browser. */
export interface BackupReport {
  createdMs: number;
  captureBytes: number;
  /** `copied` differ from the one here and are added beside it. `kept` are here already, and stay as they are. */
  items: { label: string; added: number; copied: number; kept: number }[];
  notes: string[];
}

export interface BackupService {
  write(write: (bytes: Uint8Array<ArrayBuffer>) => Promise<void>, progress: Progress): Promise<void>;
  /** Reads the whole file, and changes nothing. */
  inspect(file: Blob, progress: Progress): Promise<BackupReport>;
  restore(file: Blob, progress: Progress): Promise<BackupReport>;
}
