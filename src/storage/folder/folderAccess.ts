import type { ActionSummary } from '../../commands/command';
import type { FileChange, OpenFolder, Place, Search } from '../../commands/services/attachmentServices';
import { fitting } from '../../core/attachments/fitting';
import { plainLines } from '../../core/attachments/lines';
import type { Found } from '../../core/attachments/searchLines';
import { LineSearch } from '../../core/attachments/searchLines';
import type { TextFile } from '../../core/attachments/textFile';
import { decodeFile, encodeFile } from '../../core/attachments/textFile';
import type { TextPage } from '../../core/attachments/textPage';
import { pageOf } from '../../core/attachments/textPage';
import { hasAt } from '../../core/bytes';
import { namesIn } from '../../core/folder/paths';
import { edited, rewritten } from '../../core/folder/rewriting';
import { LIMITS } from '../../core/limits';
import { masked } from '../../core/secrets/masking';
import { countOf, sizeOf } from '../../core/text';
import { createFileAt, filesUnder, lookUp } from './entries';

type Stored = TextFile & { bytes: Uint8Array };

const LIST_FRAME_CHARACTERS = 150;
const TOO_MANY = 'The folder has too many files, so the deepest were left out. Give a path.';

const isSameBytes = (a: Uint8Array | undefined, b: Uint8Array | undefined): boolean =>
  a && b ? a.length === b.length && hasAt(a, 0, b) : a === b;

async function textIn(handle: FileSystemFileHandle): Promise<Stored> {
  const file = await handle.getFile();
  if (file.size > LIMITS.folderFileBytes)
    throw new Error(`${file.name} is over ${sizeOf(LIMITS.folderFileBytes)}. The user can attach it instead.`);
  const bytes = await file.bytes();
  const decoded = decodeFile(bytes);
  if (!decoded) throw new Error(`${file.name} is not text. If it is a PDF or a picture, the user can attach it.`);
  return { ...decoded, bytes };
}

export class FolderAccess implements OpenFolder {
  private readonly proposed = new WeakMap<FileChange, { before?: Uint8Array; after: Uint8Array<ArrayBuffer> }>();

  constructor(private readonly root: FileSystemDirectoryHandle) {}

  /** Every file, if they fit. Otherwise those at the top, and each folder with its count. */
  async list(path: string, skip: number, mostCharacters: number): Promise<object> {
    const { files, isCut } = await filesUnder(this.root, path);
    const room = mostCharacters - LIST_FRAME_CHARACTERS;
    const paths = files.map((file) => file.path).toSorted();
    const all = fitting(paths, room).length === paths.length ? paths : folded(paths, namesIn(path).length + 1);
    const entries = fitting(all.slice(skip), room);
    const end = skip + entries.length;
    return { entries, next: end < all.length ? { skip: end } : undefined, ...(isCut && { note: TOO_MANY }) };
  }

  async read(path: string, from: Place, mostCharacters: number): Promise<TextPage> {
    const file = await this.fileAt(path);
    if (file instanceof Error) throw file;
    return pageOf(masked(plainLines(file.text)), from, mostCharacters);
  }

  async search(path: string, { query, skip }: Search, mostCharacters: number): Promise<Found> {
    const { files, isCut } = await filesUnder(this.root, path);
    const search = new LineSearch(query, skip, mostCharacters);
    let tooLong = 0;
    for (const file of files) {
      // It may have gone since it was listed, as an editor's backup does.
      const blob = await file.handle.getFile().catch(() => new Blob());
      const isTooLong = blob.size > LIMITS.folderFileBytes;
      if (isTooLong) tooLong++;
      const text = isTooLong ? '' : ((await textIn(file.handle).catch(() => undefined))?.text ?? '');
      if (search.indexIn(text) >= 0) search.add(masked(plainLines(text)), (line) => `${file.path}:${line}`);
    }
    const unread = `Not searched: ${countOf(tooLong, 'file')} over ${sizeOf(LIMITS.folderFileBytes)}.`;
    return { ...search.found, ...(tooLong > 0 && { note: unread }), ...(isCut && { note: TOO_MANY }) };
  }

  async propose(change: FileChange): Promise<ActionSummary> {
    const found = await this.fileAt(change.path);
    if (found instanceof Error && 'old' in change) throw found;
    const file = found instanceof Error ? undefined : found;
    if (file && !isSameBytes(encodeFile(file), file.bytes))
      throw new Error('The file mixes encodings, so writing it would damage it. The user has to edit it.');
    const text = 'old' in change ? edited(file!.text, change) : rewritten(file?.text ?? '', change.text);
    if (text === file?.text) throw new Error('The file already has that text, so there is nothing to write.');
    this.proposed.set(change, {
      before: file?.bytes,
      after: encodeFile({ text, encoding: file?.encoding ?? 'utf-8' }),
    });
    return {
      title: `${file ? 'Change' : 'Create'} ${[this.root.name, ...namesIn(change.path)].join('/')}`,
      file: { before: file?.text, after: text },
    };
  }

  async write(change: FileChange): Promise<{ path: string; bytes: number }> {
    const plan = this.proposed.get(change);
    this.proposed.delete(change);
    if (!plan) throw new Error('This change was not shown for the folder that is open now. Nothing was written.');
    const now = await this.fileAt(change.path);
    if (!isSameBytes(now instanceof Error ? undefined : now.bytes, plan.before))
      throw new Error('The file has changed since this was shown, so nothing was written. Read it again.');
    // The browser writes to a copy, and swaps it in on closing, so a failure leaves the file as it was.
    const stream = await (await createFileAt(this.root, change.path)).createWritable();
    await stream.write(plan.after);
    await stream.close();
    return { path: namesIn(change.path).join('/'), bytes: plan.after.length };
  }

  /** The error, if there is none. */
  private async fileAt(path: string): Promise<Stored | Error> {
    const entry = await lookUp(this.root, path);
    if (entry instanceof Error) return entry;
    if (entry.kind === 'directory') throw new Error(`path: ${entry.name} is a folder. folder.list shows its files.`);
    return textIn(entry);
  }
}

/** Whatever lies deeper than `depth` becomes a count on its folder. */
function folded(paths: string[], depth: number): string[] {
  const counts = new Map<string, number>();
  for (const names of paths.map((path) => path.split('/'))) {
    const top = names.slice(0, depth).join('/') + (names.length > depth ? '/' : '');
    counts.set(top, (counts.get(top) ?? 0) + 1);
  }
  return Array.from(counts, ([top, count]) => (top.endsWith('/') ? `${top} (${countOf(count, 'file')})` : top));
}
