import * as z from 'zod';
import { plainLines } from '../core/attachments/lines';
import type { TextPage } from '../core/attachments/textPage';
import { pageOf } from '../core/attachments/textPage';
import type { FileRequest } from '../core/console/api';
import type { Sender } from '../core/engine/api';
import { edited, rewritten } from '../core/folder/rewriting';
import { LIMITS } from '../core/limits';
import { entityId } from '../core/project/ids';
import { masked } from '../core/secrets/masking';
import { bytesOf, sizeOf } from '../core/text';
import type { ActionSummary, Context } from './command';
import { defineCommand } from './command';
import { consoleJob } from './console';
import { place, roomFor } from './reading';

const path = z
  .string()
  .max(500)
  .regex(/^\P{Cc}+$/u, 'A path has no control characters.');
const text = z.string().max(LIMITS.deviceFileBytes);
const file = z.strictObject({ id: entityId, path });

type Target = z.output<typeof file>;
type Change = Target & ({ text: string } | { old: string; new: string; all: boolean });

const LABELS = { list: 'Listing a folder', read: 'Reading a file', write: 'Writing a file' };
const READING = "Sonde's own commands for this, which change no file, and Ctrl-C on Stop";
const WRITING = "Sonde's own commands, which fill a copy, verify it and put it in the file's place";

const perform = (id: string, request: FileRequest, context: Context, sender: Sender): Promise<string> =>
  consoleJob(LABELS[request.kind], context, (job) => context.consoles.file(job, id, request, sender));

const page = (content: string, from: { line: number; column: number }, context: Context): TextPage =>
  pageOf(context.caller ? masked(plainLines(content)) : plainLines(content), from, roomFor(context));

/** `like` is the command that rules take it for. */
async function summaryOf(verb: string, like: string, target: Target, context: Context): Promise<ActionSummary> {
  const { dialect } = await context.consoles.status(target.id);
  if (dialect !== 'posix' && dialect !== 'micropython')
    throw new Error(
      `${target.id} is not at the prompt of a POSIX shell or of MicroPython. An empty console.run brings a prompt up, and the user can choose its dialect above the terminal.`,
    );
  return {
    title: `${verb} ${target.path} on ${target.id}`,
    source: target.id,
    typing: { kind: 'file', like: `${like} ${target.path}`, mayFollow: like === 'tee' ? WRITING : READING },
  };
}

/** From the last read, because nothing may be sent before the approval. The device checks that the file is still that. */
async function planOf(change: Change, { consoles }: Context): Promise<{ before: string | undefined; after: string }> {
  const before = await consoles.knownFile(change.id, change.path);
  if ('old' in change && before === undefined)
    throw new Error('Read the file with console.readFile first, by this same path.');
  const after = 'old' in change ? edited(before!, change) : rewritten(before ?? '', change.text);
  if (after === before) throw new Error('The file already has that text, so there is nothing to write.');
  if (bytesOf(after).length > LIMITS.deviceFileBytes)
    throw new Error(`A file on a device can be at most ${sizeOf(LIMITS.deviceFileBytes)}.`);
  return { before, after };
}

const writing = {
  async describe(change: Change, context: Context): Promise<ActionSummary> {
    const plan = await planOf(change, context);
    return {
      ...(await summaryOf(plan.before === undefined ? 'Create' : 'Change', 'tee', change, context)),
      file: plan,
    };
  },
  async run(change: Change, context: Context, sender: Sender): Promise<{ bytes: number; isVerified: true }> {
    const request = { kind: 'write', path: change.path, ...(await planOf(change, context)) } as const;
    return { bytes: bytesOf(await perform(change.id, request, context, sender)).length, isVerified: true };
  },
};

export const deviceFileCommands = [
  defineCommand({
    name: 'console.listFiles',
    summary: 'List a folder on a board, through its POSIX shell or MicroPython prompt. Pass next to read on.',
    input: file.extend({ path: path.default('.'), ...place }),
    effects: ['device', 'data'],
    role: 'user',
    describe: (input, context) => summaryOf('List', 'ls', input, context),
    run: async (input, context, sender) =>
      page(await perform(input.id, { kind: 'list', path: input.path }, context, sender), input, context),
  }),
  defineCommand({
    name: 'console.readFile',
    summary:
      'Read a file on a board, through its shell or MicroPython, with line numbers. Pass next to read on in the same copy.',
    input: file.extend(place),
    effects: ['device', 'data'],
    role: 'user',
    describe: (input, context) => summaryOf('Read', 'cat', input, context),
    async run(input, context, sender) {
      const known = input.line + input.column > 2 ? await context.consoles.knownFile(input.id, input.path) : undefined;
      return page(
        known ?? (await perform(input.id, { kind: 'read', path: input.path }, context, sender)),
        input,
        context,
      );
    },
  }),
  defineCommand({
    name: 'console.writeFile',
    summary: 'Create a file on a board, through its shell or MicroPython, or replace all of one that you have read.',
    input: file.extend({ text }),
    effects: ['device', 'delete', 'data'],
    role: 'user',
    ...writing,
  }),
  defineCommand({
    name: 'console.editFile',
    summary:
      'Replace exact text, without line numbers, in a file from console.readFile. It must occur once, unless all.',
    input: file.extend({ old: text.min(1), new: text, all: z.boolean().default(false) }),
    effects: ['device', 'delete', 'data'],
    role: 'user',
    ...writing,
  }),
] as const;
