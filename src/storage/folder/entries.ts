// Finds files and folders by path, under the rules of core/folder/paths.
import { isPassedOver, namesIn } from '../../core/folder/paths';
import { LIMITS } from '../../core/limits';
import { unknownName } from '../../core/text';

type Folder = FileSystemDirectoryHandle;
type Entry = Folder | FileSystemFileHandle;

const childrenOf = async (folder: Folder): Promise<Entry[]> => {
  const children = [];
  for await (const child of (folder as Folder & { values(): AsyncIterable<Entry> }).values()) children.push(child);
  return children.toSorted((a, b) => (a.name < b.name ? -1 : 1));
};

const isShown = ({ name, kind }: Entry): boolean => !isPassedOver(name, kind === 'directory');

/** What a path names, or else the error that says which part of it is missing. */
export async function lookUp(root: Folder, path: string): Promise<Entry | Error> {
  let entry: Entry = root;
  for (const name of namesIn(path)) {
    if (entry.kind === 'file') throw new Error(`path: ${entry.name} is a file, not a folder.`);
    const children: Entry[] = await childrenOf(entry);
    const child = children.find((each) => each.name === name);
    // On Windows and macOS, writing Main.c as a new file would replace main.c.
    const folded = (text: string): string => text.normalize().toLowerCase();
    const twin = child ? undefined : children.find((each) => folded(each.name) === folded(name));
    if (twin) throw unknownName('file or folder', name, [twin.name]);
    if (!child)
      return unknownName(
        'file or folder',
        name,
        children.filter(isShown).map((each) => each.name),
      );
    entry = child;
  }
  return entry;
}

export async function createFileAt(root: Folder, path: string): Promise<FileSystemFileHandle> {
  const names = namesIn(path);
  let folder = root;
  for (const name of names.slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
  return folder.getFileHandle(names.at(-1)!, { create: true });
}

export interface Walk {
  /** The shallowest come first. */
  files: { path: string; handle: FileSystemFileHandle }[];
  isCut: boolean;
}

export async function filesUnder(root: Folder, path: string): Promise<Walk> {
  const top = await lookUp(root, path);
  if (top instanceof Error) throw top;
  const files: Walk['files'] = [];
  const queue = [{ names: namesIn(path), handle: top }];
  for (const { names, handle } of queue) {
    if (handle.kind === 'file') files.push({ path: names.join('/'), handle });
    else if (queue.length <= LIMITS.folderEntries)
      for (const child of (await childrenOf(handle)).filter(isShown))
        queue.push({ names: [...names, child.name], handle: child });
  }
  return { files, isCut: queue.length > LIMITS.folderEntries };
}
