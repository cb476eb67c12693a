// The bytes of a backup. docs/backup.md describes them.
import { crc32Final, crc32Init, crc32Update } from '@foxglove/crc';
import * as z from 'zod';
import { BACKUP_MAGIC } from '../../commands/services/backupService';
import { joinBytes, viewOf } from '../../core/bytes';
import { hasMagic } from '../../core/capture/format';
import { bytesOf, grouped, sizeOf, textOf } from '../../core/text';

type Bytes = Uint8Array<ArrayBuffer>;

const FORMAT = 1;
const PREFACE_BYTES = 16;
const FRAME_HEAD_BYTES = 12;
/** Far above the largest record, so a longer frame is a damaged length. */
const LONGEST_FRAME_BYTES = 2 ** 28;

/** It names a folder. */
export const captureId = z.string().regex(/^[\w-]{1,64}$/);

const part = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('start'), createdMs: z.int().min(0).max(8e15), preferences: z.unknown() }),
  z.object({ kind: z.literal('records'), store: z.string(), records: z.array(z.array(z.unknown()).length(2)) }),
  z.object({ kind: z.literal('piece'), capture: captureId, name: z.string().regex(/^\d+-\d+\.seg$/) }),
  z.object({ kind: z.literal('end') }),
]);
export type Part = z.output<typeof part>;

/** Each checksum covers all frames so far, so that none can go missing or change places. */
export class FrameWriter {
  private crc = crc32Init();

  constructor(private readonly write: (bytes: Bytes) => Promise<void>) {}

  start(databaseVersion: number): Promise<void> {
    const preface = new Uint8Array(PREFACE_BYTES);
    preface.set(bytesOf(BACKUP_MAGIC));
    viewOf(preface).setUint32(8, FORMAT, true);
    viewOf(preface).setUint32(12, databaseVersion, true);
    this.crc = crc32Update(this.crc, preface);
    return this.write(preface);
  }

  /** Resolves to the frame's length. */
  async add(content: Part, bytes: Uint8Array = new Uint8Array(0)): Promise<number> {
    const json = bytesOf(JSON.stringify(content));
    if (json.length + bytes.length > LONGEST_FRAME_BYTES)
      throw new Error(`A record of over ${sizeOf(LONGEST_FRAME_BYTES)} cannot go into a backup.`);
    const frame = joinBytes([new Uint8Array(FRAME_HEAD_BYTES), json, bytes]);
    viewOf(frame).setUint32(4, json.length, true);
    viewOf(frame).setUint32(8, bytes.length, true);
    this.crc = crc32Update(this.crc, frame.subarray(4));
    viewOf(frame).setUint32(0, crc32Final(this.crc), true);
    await this.write(frame);
    return frame.length;
  }
}

/** Throws at the first fault. `done` runs from 0 to 1. */
export async function* framesOf(
  file: Blob,
  databaseVersion: number,
): AsyncGenerator<{ content: Part; bytes: Bytes; done: number }> {
  let at = 0;
  const take = async (length: number): Promise<Bytes> => {
    if (at + length > file.size) throw new Error('It is cut short. Get the whole file again.');
    return new Uint8Array(await file.slice(at, (at += length)).arrayBuffer());
  };
  const preface = await take(Math.min(PREFACE_BYTES, Math.max(file.size, 1)));
  if (!hasMagic(preface, BACKUP_MAGIC) || preface.length < PREFACE_BYTES)
    throw new Error('It does not begin as a Sonde backup does, so it is damaged or something else.');
  if (viewOf(preface).getUint32(8, true) > FORMAT || viewOf(preface).getUint32(12, true) > databaseVersion)
    throw new Error('It was saved by a newer Sonde. Update Sonde to restore it.');

  for (let crc = crc32Update(crc32Init(), preface); ;) {
    const damaged = new Error(`It is damaged near byte ${grouped(at)}. Get the file again.`);
    const isFirst = at === PREFACE_BYTES;
    const head = await take(FRAME_HEAD_BYTES);
    const jsonLength = viewOf(head).getUint32(4, true);
    const length = jsonLength + viewOf(head).getUint32(8, true);
    if (length > LONGEST_FRAME_BYTES) throw damaged;
    const body = await take(length);
    crc = crc32Update(crc32Update(crc, head.subarray(4)), body);
    if (crc32Final(crc) !== viewOf(head).getUint32(0, true)) throw damaged;
    const content = part.safeParse(JSON.parse(textOf(body.subarray(0, jsonLength)))).data;
    if (!content || isFirst !== (content.kind === 'start') || (content.kind === 'end' && at < file.size)) throw damaged;
    if (content.kind === 'end') return;
    yield { content, bytes: body.subarray(jsonLength), done: at / file.size };
  }
}
