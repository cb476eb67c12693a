type Bytes = Uint8Array<ArrayBuffer>;

/** The files of captures, by capture and name. */
export interface CaptureFiles {
  list(capture: string): Promise<{ name: string; bytes: number }[]>;
  read(capture: string, name: string, from: number, to: number): Promise<Bytes>;
  /** The file holds nothing until it is closed. */
  create(capture: string, name: string): Promise<WritableStreamDefaultWriter<Bytes>>;
  remove(capture: string): Promise<void>;
}

const READ_TRIES = 5;

const root = async (): Promise<FileSystemDirectoryHandle> =>
  (await navigator.storage.getDirectory()).getDirectoryHandle('captures', { create: true });

const folderOf = async (capture: string): Promise<FileSystemDirectoryHandle> =>
  (await root()).getDirectoryHandle(capture, { create: true });

/** The page's way to them. It takes no lock, so a recording goes on while it is read. */
export const opfsFiles: CaptureFiles = {
  async list(capture) {
    const files = [];
    for await (const handle of (await folderOf(capture)).values())
      if (handle.kind === 'file' && handle.name.endsWith('.seg'))
        files.push({ name: handle.name, bytes: (await handle.getFile()).size });
    return files;
  },
  async read(capture, name, from, to) {
    const handle = await (await folderOf(capture)).getFileHandle(name);
    // A read fails if the file grows at that moment. What it has already never changes.
    for (let tries = 1; ; tries++) {
      try {
        return await (await handle.getFile()).slice(from, to).bytes();
      } catch (cause) {
        if (tries === READ_TRIES)
          throw new Error('A capture could not be read. Disconnect your sources, and back up again.', { cause });
      }
    }
  },
  async create(capture, name) {
    const handle = await (await folderOf(capture)).getFileHandle(name, { create: true });
    return (await handle.createWritable()).getWriter();
  },
  async remove(capture) {
    await folderOf(capture);
    await (await root()).removeEntry(capture, { recursive: true });
  },
};
