import * as z from 'zod';
import { clockConfig, decoderConfig } from '../core/project/decoding';
import { binaryLayout } from '../core/project/binaryLayout';
import { LIMITS } from '../core/limits';
import { edited } from '../core/project/drafting';
import type { SourceConfig } from '../core/project/source';
import type { Trial } from '../core/engine/api';
import type { Context } from './command';
import { defineCommand } from './command';
import { applyPatch, entryOf } from './editing';
import { byId } from './inputs';

const WORKED_BYTES = 256 * 1024;
/** The likeliest first, since the search ends at a rate that is plainly right. */
const USUAL_RATES = [
  115_200, 9600, 57_600, 38_400, 19_200, 4800, 74_880, 230_400, 250_000, 460_800, 500_000, 921_600, 1_000_000,
  2_000_000, 2400, 1200,
];
const SCORE = { plain: 0.95, likely: 0.6 };
/** A device that is silent at one rate is silent at all. */
const SILENT_RATES = 2;

function tryOut({ project, engine }: Context, id: string, patch: Partial<SourceConfig>): Promise<Trial> {
  const { sources, ...rest } = project.history.project;
  return engine.tryOut(
    { ...rest, sources: { ...sources, [id]: { ...entryOf(sources, 'source', id), ...patch } } },
    [id],
    [],
  );
}

/** The last connection's newest bytes, or a file's first, as they are stored and not as text. */
async function bytesToWorkOn({ engine, captures }: Context, id: string): Promise<Uint8Array> {
  await engine.settled(id);
  const capture = (await engine.snapshot()).sources.find((source) => source.id === id)?.capture;
  if (capture?.kind === 'file') return captures.read(capture.id, 0, WORKED_BYTES);
  const { bytes, offset, connectionOffset = 0 } = await engine.rawTail(id, 0, WORKED_BYTES);
  return bytes.slice(Math.max(0, connectionOffset - offset));
}

export const decoderCommands = [
  defineCommand({
    name: 'decoder.try',
    summary:
      "Run a decoder on a source's captured bytes and change nothing: counts, each channel's last value, rejected frames, and a script's errors and console.",
    input: byId.extend({ decoder: decoderConfig, clock: clockConfig.optional() }),
    effects: ['data'],
    async run({ id, decoder, clock }, context, sender) {
      const { sources, details, range, traces } = await tryOut(context, id, { decoder, ...(clock && { clock }) });
      const { decoded, rejected } = sources.find((source) => source.id === id)!;
      return { decoded, rejected, ...details[id]!, preview: sender.kind === 'user' ? { range, traces } : undefined };
    },
  }),
  defineCommand({
    name: 'decoder.workOut',
    summary:
      "Work out an unknown binary stream from a source's newest bytes: ranked layouts with their evidence, each ready for source.update.",
    input: byId,
    effects: ['data'],
    async run({ id }, context) {
      const bytes = await bytesToWorkOn(context, id);
      return context.tasks.run('Working out the frames', (_report, signal) => context.compute.workOut(bytes, signal));
    },
  }),
  defineCommand({
    name: 'decoder.fromStruct',
    summary:
      "Make a binary decoder from the firmware's C struct or Python struct format. It changes nothing, and returns {layout, notes}. Read the notes, then give layout to source.update as its decoder.",
    input: z.strictObject({
      text: z.string().min(1).max(LIMITS.scriptLength).meta({
        description:
          'The whole packet or only its payload, with its typedefs and #defines. Or a format and names: "<Ih time temp".',
      }),
      base: binaryLayout.optional().meta({
        description:
          'Its framing and checksum are kept. Give a layout from decoder.workOut, or your own with messages:[{fields:[]}]. Without it they come from the text: "uint8_t sync = 0xA5;", "uint16_t crc; // CRC-16/MODBUS".',
      }),
      align: z
        .enum(['packed', 'natural'])
        .optional()
        .meta({ description: 'By default, whichever fits base, or as the text says.' }),
      target: z.enum(['arm', 'esp32', 'avr', 'x64']).optional().meta({
        description: 'The chip, which sizes int, long and double. By default, whichever fits base, or else arm.',
      }),
    }),
    effects: ['read'],
    run: async ({ text, base, ...options }) =>
      (await import('../core/decode/binary/structs/layoutFromStruct')).layoutFromStruct(text, base, options),
  }),
  defineCommand({
    name: 'source.findBaud',
    summary:
      'Listen at the usual baud rates without writing, and switch to the one that makes sense. Each try reopens the port, which resets many boards.',
    input: byId,
    effects: ['device'],
    role: 'user',
    describe: ({ id }) => ({
      title: `Find the baud rate of ${id} and switch to it. Nothing is sent, but each try reopens the port, which resets many boards.`,
      source: id,
    }),
    async run({ id }, context) {
      const { engine, tasks, project } = context;
      const { name } = entryOf(project.history.project.sources, 'source', id);
      const { judgeBaud } = await import('../core/discover/judgeBaud');
      const wasConnected = (await engine.snapshot()).sources.some(
        (source) => source.id === id && source.state === 'connected',
      );
      const tried: { baudRate: number; bytes: number; score: number; looksLike: string }[] = [];
      let found;
      try {
        await tasks.run(`Finding the baud rate of ${name}`, async (report, signal) => {
          for (const baudRate of USUAL_RATES) {
            signal.throwIfAborted();
            report(tried.length / USUAL_RATES.length);
            const { bytes, lineErrors } = await engine.listen(id, baudRate);
            tried.push({ baudRate, bytes: bytes.length, ...judgeBaud(bytes, lineErrors) });
            if (tried.at(-1)!.score >= SCORE.plain) return;
            if (tried.length === SILENT_RATES && tried.every((each) => each.bytes === 0))
              throw new Error(
                `${name} sent nothing, so its baud rate cannot be found. It may be waiting for a command.`,
              );
          }
        });
        const [best] = tried.toSorted((a, b) => b.score - a.score);
        if (best!.score < SCORE.likely)
          throw new Error(
            `None of the usual baud rates gives readable text or regular frames from ${name}. Check its data bits and parity.`,
          );
        const { baudRate } = (found = best!);
        await project.advance(
          edited(project.history, 'Find baud rate', (draft) =>
            applyPatch(entryOf(draft.sources, 'source', id).link, { baudRate }),
          ),
        );
        return { baudRate, looksLike: found.looksLike, tried };
      } finally {
        if (wasConnected || found) await engine.connect(id);
      }
    },
  }),
] as const;
