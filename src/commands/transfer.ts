import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { entityId } from '../core/project/ids';
import { countOf } from '../core/text';
import type { TransferFile } from '../core/transfer/files';
import { plainName, RECEIVE_PROTOCOLS, SEND_PROTOCOLS } from '../core/transfer/files';
import { defineCommand } from './command';
import { runLineJob } from './lineJob';
import type { Saved } from './saving';

const byId = z.strictObject({ id: entityId });
const XMODEM_PADDING = 0x1a;

const givenFile = z
  .strictObject({
    name: z.string().min(1).max(255),
    base64: z.string().optional(),
    file: z.instanceof(Blob).optional(),
  })
  .refine(({ base64, file }) => (base64 === undefined) !== (file === undefined), 'Give either base64 or file.');

async function read(given: z.output<typeof givenFile>[]): Promise<TransferFile[]> {
  const size = given.reduce((sum, { file, base64 }) => sum + (file?.size ?? 0.75 * base64!.length), 0);
  if (size > LIMITS.transferBytes)
    throw new Error(`One transfer can be at most ${LIMITS.transferBytes / 2 ** 20} MiB.`);
  return Promise.all(
    given.map(async ({ name, file, base64 }) => ({
      name,
      bytes: file ? new Uint8Array(await file.arrayBuffer()) : Uint8Array.fromBase64(base64!),
    })),
  );
}

export const transferCommands = [
  defineCommand({
    name: 'transfer.send',
    summary: 'Send files to a device, whose receiver must be started first. Only ymodem takes more than one.',
    input: byId
      .extend({ protocol: z.enum(SEND_PROTOCOLS), files: z.array(givenFile).min(1).max(LIMITS.transferFiles) })
      .refine(({ protocol, files }) => protocol === 'ymodem' || files.length === 1, 'Only YMODEM sends several files.'),
    effects: ['private'],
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
    run: ({ id }, { terminals }) => terminals.cancel(id),
  }),
] as const;
