import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { countOf } from '../core/text';
import type { TransferFile } from '../core/transfer/files';
import { plainName, RECEIVE_PROTOCOLS, SEND_PROTOCOLS } from '../core/transfer/files';
import { defineCommand } from './command';
import type { Saved } from './files/saving';
import type { GivenFile } from './inputs';
import { blobOf, byId, givenFile } from './inputs';
import { runLineJob } from './lineJob';

const XMODEM_PADDING = 0x1a;

async function read(given: GivenFile[]): Promise<TransferFile[]> {
  const files = given.map((each) => ({ name: each.name, blob: blobOf(each) }));
  if (files.reduce((sum, { blob }) => sum + blob.size, 0) > LIMITS.transferBytes)
    throw new Error(`One transfer can be at most ${LIMITS.transferBytes / 2 ** 20} MiB.`);
  return Promise.all(files.map(async ({ name, blob }) => ({ name, bytes: await blob.bytes() })));
}

export const transferCommands = [
  defineCommand({
    name: 'transfer.send',
    summary: 'Send files to a device, whose receiver must be started first. Only ymodem takes more than one.',
    input: byId
      .extend({ protocol: z.enum(SEND_PROTOCOLS), files: z.array(givenFile).min(1).max(LIMITS.transferFiles) })
      .refine(({ protocol, files }) => protocol === 'ymodem' || files.length === 1, 'Only YMODEM sends several files.'),
    effects: ['private'],
    role: 'user',
    async run({ id, protocol, files: given }, context, sender) {
      const files = await read(given);
      const label = `Sending ${files.length === 1 ? files[0]!.name : countOf(files.length, 'file')}`;
      await runLineJob(label, id, { kind: 'send', protocol, files }, context, sender);
      return { files: files.map(({ name, bytes }) => ({ name, bytes: bytes.length })) };
    },
  }),
  defineCommand({
    name: 'transfer.receive',
    summary: 'Receive files from a device, whose sender must be started first, and download them.',
    input: byId.extend({
      protocol: z.enum(RECEIVE_PROTOCOLS),
      name: z.string().max(255).default('').meta({ description: 'For XMODEM, which sends none.' }),
      trimsPadding: z
        .boolean()
        .default(false)
        .meta({ description: 'Drops the 1a bytes at the end of an XMODEM file.' }),
      into: z.enum(['download', 'result']).default('download'),
    }),
    effects: ['private'],
    role: 'user',
    async run({ id, protocol, trimsPadding, into, ...input }, context, sender) {
      const files: Saved[] = [];
      const keep = async (file: TransferFile): Promise<void> => {
        const name = plainName(file.name || input.name);
        const isTrimmed = trimsPadding && protocol !== 'ymodem';
        const bytes = file.bytes.subarray(
          0,
          isTrimmed ? file.bytes.findLastIndex((byte) => byte !== XMODEM_PADDING) + 1 : undefined,
        );
        const sink = await context.files.create(name, into);
        await sink.write(bytes);
        files.push({ name, bytes: bytes.length, base64: await sink.close() });
      };
      await runLineJob('Receiving', id, { kind: 'receive', protocol }, context, sender, keep);
      return { files };
    },
  }),
  defineCommand({
    name: 'transfer.cancel',
    summary: "Stop a source's transfer or paste.",
    input: byId,
    effects: ['private'],
    role: 'operator',
    run: ({ id }, { terminals }) => terminals.cancel(id),
  }),
] as const;
