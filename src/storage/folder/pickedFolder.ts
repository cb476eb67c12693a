import { createStore } from 'zustand/vanilla';
import type { FolderService, OpenFolder } from '../../commands/services/attachmentServices';

type WithPicker = Window & { showDirectoryPicker?(options: object): Promise<FileSystemDirectoryHandle> };

/** The folder that the user lends to the assistant. It is not remembered, so a reload takes it back. */
export class PickedFolder implements FolderService {
  readonly store = createStore<{ name: string | undefined }>(() => ({ name: undefined }));
  private folder: OpenFolder | undefined;

  async pick(clicked: WithPicker = window): Promise<void> {
    if (!clicked.showDirectoryPicker)
      throw new Error('This browser cannot open a folder. Use Chrome or Edge on a computer, or attach the files.');
    // Asking for the right to write later would need another click, in this same window.
    const root = await clicked.showDirectoryPicker({ id: 'assistant', mode: 'readwrite' }).catch((error: unknown) => {
      if ((error as Error).name !== 'AbortError') throw error;
    });
    // A copy belongs to this page, and so outlasts a popped-out window.
    if (root) await this.open(clicked === window ? root : structuredClone(root));
  }

  async open(root: FileSystemDirectoryHandle): Promise<void> {
    this.folder = new (await import('./folderAccess')).FolderAccess(root);
    this.store.setState({ name: root.name });
  }

  close(): void {
    this.folder = undefined;
    this.store.setState({ name: undefined });
  }

  opened(): OpenFolder {
    if (!this.folder)
      throw new Error('No folder is open. The user can open one with the paperclip in the message box.');
    return this.folder;
  }
}
