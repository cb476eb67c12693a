import * as z from 'zod';
import { messageOf, unknownName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { blobOf, givenFile } from './inputs';
import { place, roomFor, search } from './reading';
import type { AttachmentInfo } from './services/attachmentServices';

const NAME_LENGTH = 120;
const id = z.string().max(NAME_LENGTH);

/** The one named, or else all. The assistant reaches only those of its conversation. */
async function within({ attachments, caller }: Context, wanted: string | undefined): Promise<AttachmentInfo[]> {
  const all = await attachments.list(caller?.attachments);
  if (all.length === 0) throw new Error('Nothing is attached. The user can attach files with the paperclip.');
  if (wanted === undefined) return all;
  const found = all.findLast((each) => each.id === wanted || each.name === wanted);
  if (found) return [found];
  throw unknownName(
    'attachment',
    wanted,
    all.map((each) => each.id),
  );
}

export const attachmentCommands = [
  defineCommand({
    name: 'attachment.add',
    summary: 'Store a picture, PDF or text file, given as a File or as base64, for assistant.send to attach by its id.',
    input: givenFile,
    effects: ['private'],
    role: 'user',
    async run(input, { attachments, tasks }) {
      const name = input.name.slice(-NAME_LENGTH);
      try {
        const blob = blobOf(input);
        return await tasks.run(`Reading ${name}`, (report, signal) => attachments.add(name, blob, report, signal));
      } catch (cause) {
        throw new Error(`${name}: ${messageOf(cause)}`, { cause });
      }
    },
  }),
  defineCommand({
    name: 'attachment.remove',
    summary: 'Delete a stored attachment.',
    input: z.strictObject({ id }),
    effects: ['private'],
    role: 'user',
    run: (input, { attachments }) => attachments.remove([input.id]),
  }),
  defineCommand({
    name: 'attachment.read',
    summary: "Read an attached file from a line or a PDF's page, or see a picture again. Pass next to read on.",
    input: z.strictObject({ id, page: z.int().min(1).optional(), ...place }),
    effects: ['read'],
    async run({ id: wanted, ...from }, context) {
      const [attachment] = await within(context, wanted);
      return context.attachments.read(attachment!.id, from, roomFor(context));
    },
  }),
  defineCommand({
    name: 'attachment.search',
    summary: 'Find the lines that have some words, in one attached file or in all.',
    input: z.strictObject({ id: id.optional(), ...search }),
    effects: ['read'],
    async run({ id: wanted, ...request }, context) {
      const ids = (await within(context, wanted)).map((each) => each.id);
      return context.attachments.search(ids, request, roomFor(context));
    },
  }),
] as const;
