import type { Destination, FileSink } from '../commands/services';
import { LIMITS } from '../core/limits';

/** Long enough for the browser to have begun the download, after which it needs the address no more. */
const DOWNLOAD_START_MS = 60_000;

declare function showSaveFilePicker(options: { suggestedName: string }): Promise<FileSystemFileHandle>;

export async function createFile(name: string, destination: Destination): Promise<FileSink> {
  if (destination === 'picker') return chosenFile(name);
  // Each piece becomes a blob at once. The browser holds those outside the page, and moves them to disk as they grow.
  const parts: Blob[] = [];
  let size = 0;
  return {
    async write(bytes) {
      if ((size += bytes.length) > LIMITS.captureReadBytes && destination === 'result')
        throw new Error(
          `A result can be at most ${LIMITS.captureReadBytes / 2 ** 20} MiB. Narrow the range, or download it.`,
        );
      parts.push(new Blob([bytes]));
    },
    async close() {
      const file = new Blob(parts, { type: 'application/octet-stream' });
      // A blob that the disk could not take gives no sign until it is read, and its download would just fail.
      await file
        .slice(-1)
        .bytes()
        .catch((cause: unknown) => {
          throw new Error('The disk has no room for that file, so nothing was saved. Free some space.', { cause });
        });
      if (destination === 'result') return (await file.bytes()).toBase64();
      const href = URL.createObjectURL(file);
      Object.assign(document.createElement('a'), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_START_MS);
      return undefined;
    },
    abort: async () => undefined,
  };
}

async function chosenFile(suggestedName: string): Promise<FileSink> {
  const handle = await showSaveFilePicker({ suggestedName }).catch((cause: unknown) => {
    throw new Error('No file was chosen, so nothing was saved.', { cause });
  });
  const stream = await handle.createWritable();
  return {
    write: (bytes) => stream.write(bytes),
    close: async () => void (await stream.close()),
    abort: () => stream.abort().catch(() => undefined),
  };
}
