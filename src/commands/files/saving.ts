import * as z from 'zod';
import type { ExportRequest, Review } from '../../core/engine/captureApi';
import type { Context } from '../command';
import type { Destination, FileService } from '../services';

type Write = (bytes: Uint8Array<ArrayBuffer>) => Promise<void>;

export const into = z
  .enum(['download', 'picker', 'result'])
  .default('download')
  .meta({ description: 'A download, a file chosen in a dialog (which needs a click), or base64 in the result.' });

export interface Saved {
  name: string;
  bytes: number;
  base64?: string | undefined;
}

/** Nothing is left behind if `fill` fails. */
export async function saveAs(
  files: FileService,
  title: string,
  extension: string,
  destination: Destination,
  fill: (write: Write) => Promise<unknown>,
): Promise<Saved> {
  const stem = title
    .replace(/\.\w{1,8}$/, '')
    .replace(/[^\p{L}\p{N} ._()+-]+/gu, '_')
    .replace(/^[. ]+/, '');
  const name = `${stem || 'sonde'}.${extension}`;
  const sink = await files.create(name, destination);
  let bytes = 0;
  try {
    await fill((piece) => {
      bytes += piece.length;
      return sink.write(piece);
    });
  } catch (error) {
    await sink.abort();
    throw error;
  }
  const base64 = await sink.close();
  return { name, bytes, ...(base64 !== undefined && { base64 }) };
}

export const saveExport = (
  request: ExportRequest,
  title: string,
  extension: string,
  destination: Destination,
  context: Context,
): Promise<Saved> =>
  saveAs(context.files, title, extension, destination, (write) => pull(request, `Exporting ${title}`, context, write));

/** Runs an export in the engine, with progress on screen and a way to stop it. */
export function pull(
  request: ExportRequest,
  label: string,
  { captures, tasks }: Context,
  write?: Write,
): Promise<Review | undefined> {
  return tasks.run(label, async (report, signal) => {
    const job = await captures.startExport(request);
    try {
      for (let next = await captures.nextPiece(job); ;) {
        if (next.done) return next.value;
        signal.throwIfAborted();
        report(next.value.done);
        // The engine makes the next piece while this one is written.
        [next] = await Promise.all([captures.nextPiece(job), write?.(next.value.bytes)]);
      }
    } finally {
      await captures.endExport(job);
    }
  });
}
