// A skill or a pack that is opened is only shown. Adding it is a second step, which the user takes.
import { LIMITS } from '../../core/limits';
import { sizeOf, textOf } from '../../core/text';
import type { Context } from '../command';
import type { GivenFile } from '../inputs';
import { blobOf } from '../inputs';
import type { Offer } from '../services/extensionService';

export async function bytesIn(given: GivenFile): Promise<Uint8Array<ArrayBuffer>> {
  const blob = blobOf(given);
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
    (await import('../../core/extensions/skillFiles')).holdsSkills(name, await file.bytes());
  if (isPack || isSkill) await run(isPack ? 'pack.review' : 'skill.review', { name, file });
  return isPack || isSkill;
}
