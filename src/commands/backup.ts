import * as z from 'zod';
import { messageOf } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { into, saveAs } from './files/saving';
import type { GivenFile } from './inputs';
import { blobOf, givenFile } from './inputs';
import type { BackupReport } from './services/backupService';

async function read(
  job: 'inspect' | 'restore',
  { name, ...content }: GivenFile,
  { backups, tasks }: Context,
): Promise<BackupReport> {
  try {
    const given = blobOf(content);
    const service = await backups();
    return await tasks.run(`${job === 'inspect' ? 'Checking' : 'Restoring'} ${name}`, (report, signal) =>
      service[job](given, { report, signal }),
    );
  } catch (cause) {
    throw new Error(`${name.slice(0, 120)}: ${messageOf(cause)}`, { cause });
  }
}

export const backupCommands = [
  defineCommand({
    name: 'backup.create',
    summary: 'Back up all projects, captures, conversations and settings as one file, with no keys in it.',
    input: z.strictObject({ into }),
    effects: ['private'],
    role: 'user',
    run: ({ into: destination }, { backups, files, tasks }) =>
      saveAs(files, `Sonde ${new Date().toLocaleDateString('sv')}`, 'sonde-backup', destination, (write) =>
        tasks.run('Backing up', async (report, signal) => (await backups()).write(write, { report, signal })),
      ),
  }),
  defineCommand({
    name: 'backup.inspect',
    summary: 'Check a whole backup, given as a File or as base64, and say what restoring it would add.',
    input: givenFile,
    effects: ['private', 'read'],
    run: (input, context) => read('inspect', input, context),
  }),
  defineCommand({
    name: 'backup.restore',
    summary: 'Restore a backup. It replaces nothing, and brings nothing back as armed, allowed or consented.',
    input: givenFile,
    effects: ['private'],
    run: (input, context) => read('restore', input, context),
  }),
  defineCommand({
    name: 'storage.erase',
    summary: 'Erase everything that Sonde keeps in this browser, for good. Every tab reloads.',
    input: z.strictObject({ confirm: z.literal('erase', 'Confirm with the word "erase".') }),
    effects: ['private'],
    run: async (_input, { admin }) => (await admin.desk()).erase(),
  }),
] as const;
