import type { AttachmentService } from '../commands/services/attachmentServices';
import type { AttachmentStore, ReadDocument } from './attachmentStore';
import type { Database } from './database';

/** Loads the store on first use, because the first screen has no need of it. */
export function lazyAttachments(database: Database, readDocument: ReadDocument): AttachmentService {
  let loaded: AttachmentStore | undefined;
  const store = async (): Promise<AttachmentStore> => {
    const { AttachmentStore } = await import('./attachmentStore');
    return (loaded ??= new AttachmentStore(database, readDocument));
  };
  return {
    add: async (...request) => (await store()).add(...request),
    list: async (ids) => (await store()).list(ids),
    read: async (...request) => (await store()).read(...request),
    search: async (...request) => (await store()).search(...request),
    briefingOf: async (...request) => (await store()).briefingOf(...request),
    remove: async (ids) => (await store()).remove(ids),
  };
}
