// A device may need the password in a script or an action, so it stays, and the report says where.
import { findSecrets } from '../secrets/findSecrets';
import type { Job } from './sources';

function holdsSecret(value: unknown): boolean {
  if (typeof value === 'string') return findSecrets(value).length > 0;
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsSecret);
}

export function noteSecrets({ project: { sources, widgets, senders, computed }, notes }: Job): void {
  const parts = [
    ...Object.values(sources).map(({ name, decoder }) => [`The decoder of Source "${name}"`, decoder] as const),
    ...Object.entries(computed).map(([id, definition]) => [`Channel ${id}`, definition] as const),
    ...Object.entries(widgets).map(([id, widget]) => [`Widget "${widget.title ?? id}"`, widget] as const),
    ...Object.values(senders).map((sender) => [`Sender "${sender.name}"`, sender] as const),
  ];
  for (const [subject, part] of parts)
    if (holdsSecret(part))
      notes.add(
        'todo',
        subject,
        'It seems to hold a password or a key, which is now in the project. Take it out before you share the project.',
      );
}
