import type { AttachmentInfo } from '../../commands/services/attachmentServices';

/** A file in the message box. While it is being read, or if it was refused, its id is only for removing it. */
export type PendingAttachment = { id: string; name: string } & (
  { state: 'reading' } | { state: 'refused'; problem: string } | ({ state: 'ready' } & AttachmentInfo)
);
