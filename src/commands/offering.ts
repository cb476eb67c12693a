// A skill or a pack that is opened is only shown. Adding it is a second step, which the user takes.
import type * as z from 'zod';
import { LIMITS } from '../core/limits';
import { sizeOf, textOf } from '../core/text';
import type { Context } from './command';
import type { Offer } from './extensionService';
import type { givenFile } from './givenFile';

export async function bytesIn({ file, base64 }: z.output<typeof givenFile>): Promise<Uint8Array<ArrayBuffer>> {
  const blob = file ?? new Blob([Uint8Array.fromBase64(base64!)]);
  if (blob.size > LIMITS.extensionFileBytes)
    throw new Error(`A file of skills or a pack can be at most ${sizeOf(LIMITS.extensionFileBytes)}.`);
  return blob.bytes();
}

export async function offer({ extensions, run }: Context, made: Offer): Promise<void> {
  extensions.store.setState(({ offers }) => ({ offers: [...offers, made] }));
  await run('view.show', { page: 'settings', section: made.kind });
}

/** Shows a dropped file if it is a pack or holds skills. Resolves to whether it did. */
export async function offerIfExtension(name: string, file: Blob, head: Uint8Array, { run }: Context): Promise<boolean> {
  const isPack = /\.sonde-pack\b/i.test(name) || /^\s*\{[^{[]*"sondePack"\s*:/.test(textOf(head));
  const isSkill =
    /\.(?:md|markdown|skill|zip)$/i.test(name) &&
    file.size <= LIMITS.extensionFileBytes &&
    (await import('../core/extensions/skillFiles')).holdsSkills(name, await file.bytes());
  if (isPack || isSkill) await run(isPack ? 'pack.review' : 'skill.review', { name, file });
  return isPack || isSkill;
}
