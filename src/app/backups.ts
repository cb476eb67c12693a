import type { IDBPDatabase } from 'idb';
import * as z from 'zod';
import type { StoreApi } from 'zustand/vanilla';
import type { AuditService } from '../commands/services/auditService';
import type { BackupReport, BackupService, Progress } from '../commands/services/backupService';
import { LINE_ENDINGS } from '../core/send/template';
import { isDiskFull } from '../core/storageFailure';
import { messageOf } from '../core/text';
import type { CaptureFiles } from '../storage/backup/captureFiles';
import { opfsFiles } from '../storage/backup/captureFiles';
import type { Contents } from '../storage/backup/checking';
import { checkBackup } from '../storage/backup/checking';
import { FrameWriter } from '../storage/backup/frames';
import { planFor } from '../storage/backup/planning';
import { restoreBackup } from '../storage/backup/restoring';
import type { Shelves } from '../storage/backup/writing';
import { writeBackup } from '../storage/backup/writing';
import type { Database } from '../storage/database';
import type { LineEnding, Preferences } from '../ui/shell/preferences';

/** Which panels are open belongs to the window, and notifications need the browser's own permission. */
const carriedPreferences = z.object({
  theme: z.enum(['light', 'dark']).optional(),
  soundsAlarms: z.boolean().optional(),
  lineEndings: z.record(z.string(), z.enum(Object.keys(LINE_ENDINGS) as LineEnding[])),
  terminals: z.record(z.string(), z.looseObject({})),
});

export class Backups implements BackupService {
  private readonly shelves: Shelves;
  /** So that restoring what was just inspected reads it once more, not twice. */
  private readonly checked = new WeakMap<Blob, Contents>();

  constructor(
    database: Database,
    private readonly preferences: StoreApi<Preferences>,
    private readonly audit: AuditService,
    private readonly reloadModels: () => Promise<unknown>,
    files: CaptureFiles = opfsFiles,
  ) {
    this.shelves = { database: database as unknown as IDBPDatabase, files };
  }

  async write(write: (bytes: Uint8Array<ArrayBuffer>) => Promise<void>, progress: Progress): Promise<void> {
    await this.audit.read();
    const carried = carriedPreferences.safeParse(this.preferences.getState()).data;
    await writeBackup(this.shelves, carried, new FrameWriter(write), progress);
  }

  async inspect(file: Blob, progress: Progress): Promise<BackupReport> {
    const contents = await this.check(file, progress);
    return (await planFor(contents, this.shelves.database)).report;
  }

  async restore(file: Blob, progress: Progress): Promise<BackupReport> {
    const contents = await this.check(file, progress);
    const plan = await planFor(contents, this.shelves.database);
    try {
      await restoreBackup(file, contents, plan, this.shelves, progress);
    } catch (cause) {
      const reason = isDiskFull(cause) ? 'The disk is full. Free some space.' : messageOf(cause);
      throw new Error(`${reason} Nothing that was here is lost. Restore it again to get the rest.`, { cause });
    } finally {
      await this.reloadModels();
    }
    const saved = carriedPreferences.safeParse(contents.preferences).data;
    if (saved)
      this.preferences.setState((here) => ({
        theme: here.theme ?? saved.theme,
        soundsAlarms: here.soundsAlarms ?? saved.soundsAlarms ?? false,
        lineEndings: { ...saved.lineEndings, ...here.lineEndings },
        terminals: { ...saved.terminals, ...here.terminals },
      }));
    return plan.report;
  }

  private async check(file: Blob, progress: Progress): Promise<Contents> {
    const contents = this.checked.get(file) ?? (await checkBackup(file, this.shelves.database, progress));
    this.checked.set(file, contents);
    // What waits to be logged decides whether the log is empty.
    await this.audit.read();
    return contents;
  }
}
