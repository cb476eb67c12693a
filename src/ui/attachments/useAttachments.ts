import type { AttachmentInfo } from '../../commands/services/attachmentServices';
import { LIMITS } from '../../core/limits';
import { messageOf } from '../../core/text';
import type { App } from '../app';
import { useApp, useScratch } from '../app';
import type { PendingAttachment } from './pending';

export interface Attachments {
  /** Those that are ready to be sent. */
  items: AttachmentInfo[];
  /** These include the ones being read and the ones refused. */
  chips: PendingAttachment[];
  isBusy: boolean;
  add: (files: File[]) => void;
  /** Deletes one. */
  remove: (id: string) => void;
  /** Empties the box and deletes nothing, since the message that was sent has them now. Returns how to put them back. */
  clear: () => () => void;
}

export function useAttachments(): Attachments {
  const app = useApp();
  const chips = useScratch(({ attachments }) => attachments);
  return {
    items: chips.filter((chip) => chip.state === 'ready'),
    chips,
    isBusy: chips.some(({ state }) => state === 'reading'),
    add: (files) => void addFiles(app, files),
    remove(id) {
      if (chips.some((chip) => chip.id === id && chip.state === 'ready')) app.act('attachment.remove', { id });
      replace(app, id, []);
    },
    clear() {
      app.scratch.setState({ attachments: [] });
      return () => app.scratch.setState(({ attachments }) => ({ attachments: [...chips, ...attachments] }));
    },
  };
}

const replace = ({ scratch }: App, id: string, chips: PendingAttachment[]): void =>
  scratch.setState(({ attachments }) => ({
    attachments: attachments.flatMap((chip) => (chip.id === id ? chips : chip)),
  }));

/** One after another, because each takes a worker. */
async function addFiles(app: App, files: File[]): Promise<void> {
  const { scratch, run, act } = app;
  const kept = scratch.getState().attachments.filter(({ state }) => state !== 'refused');
  const room = LIMITS.attachmentsPerMessage - kept.length;
  // A file from a popped-out window is no Blob of this one.
  const added = files
    .slice(0, room)
    .map((file) => ({ id: crypto.randomUUID(), name: file.name || 'pasted', file: new Blob([file]) }));
  const chips = added.map(({ id, name }): PendingAttachment => ({ id, name, state: 'reading' }));
  if (files.length > room) {
    const problem = `A message can have ${LIMITS.attachmentsPerMessage} files, so ${files.length - room} more were left out. Open their folder instead.`;
    chips.push({ id: crypto.randomUUID(), name: files[room]!.name, state: 'refused', problem });
  }
  scratch.setState({ attachments: [...kept, ...chips] });

  for (const { id, name, file } of added) {
    const isWanted = (): boolean => scratch.getState().attachments.some((chip) => chip.id === id);
    try {
      if (!isWanted()) continue;
      const info = await run('attachment.add', { name, file });
      if (isWanted()) replace(app, id, [{ ...info, state: 'ready' }]);
      else act('attachment.remove', { id: info.id });
    } catch (error) {
      replace(app, id, [{ id, name, state: 'refused', problem: messageOf(error) }]);
    }
  }
}
