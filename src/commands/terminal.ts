import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { entityId } from '../core/project/ids';
import { topic } from '../core/project/payload';
import { lineEnding } from '../core/project/settings';
import { pacing, snippet, syntax } from '../core/project/terminal';
import type { Hit, SearchRequest, TerminalApi } from '../core/terminal/api';
import { pastedLines, typedBytes } from '../core/terminal/typing';
import { bytesOf, countOf } from '../core/text';
import { defineCommand, defineEdit } from './command';
import { sendSummary } from './connection';
import { entryOf } from './editing';
import { saveAs } from './files/saving';
import { byId } from './inputs';
import { runLineJob } from './lineJob';

/** "All is well", "a VT100", and where the cursor is. None has a line end or any text of the device's. */
// oxlint-disable-next-line no-control-regex -- they begin with ESC
const STATUS_REPORT = /^\x1b\[(?:0n|\?1;2c|\d{1,4};\d{1,4}R)$/;

/** Counting goes only this far past the last hit given, so that early hits in a huge capture still come at once. */
const COUNTED_BYTES = 2 ** 26;

async function countHits(
  terminals: TerminalApi,
  request: Omit<SearchRequest, 'keep'>,
  signal: AbortSignal,
): Promise<number> {
  for (let { from } = request, count = 0; ; signal.throwIfAborted()) {
    const step = await terminals.search({ ...request, from, limit: 1, context: 0, keep: 'last' });
    count += step.count;
    // A hit in an unfinished last line is given, but not counted.
    if (step.isAtEnd) return count + step.hits.filter(({ offset }) => offset >= step.next).length;
    from = step.next;
  }
}

export const terminalCommands = [
  defineCommand({
    name: 'terminal.type',
    summary: 'Send keys or a line as typed in the terminal, with no ending unless set.',
    input: byId.extend({
      text: z.string().max(4 * LIMITS.sendBytes),
      syntax,
      ending: lineEnding.default('none'),
      topic,
    }),
    effects: ['device'],
    role: 'user',
    isLoggedByWriteGate: true,
    describe: (input, context) => sendSummary(input, typedBytes(input), context),
    // Nothing is awaited first, so that keys keep their order.
    run: (input, { terminals }, sender) => terminals.type(input.id, typedBytes(input), sender, input.topic),
  }),
  defineCommand({
    name: 'terminal.answer',
    summary: "Give the terminal's fixed answer to a device's status query.",
    input: byId.extend({ report: z.string().regex(STATUS_REPORT, 'That is not a status report.') }),
    effects: ['private'],
    isLoggedByWriteGate: true,
    role: 'user',
    run: ({ id, report }, { engine }, sender) => engine.write(id, bytesOf(report), sender),
  }),
  defineCommand({
    name: 'terminal.paste',
    summary:
      'Send many lines, no faster than the device takes them. The last line is entered only if a line end follows it.',
    input: byId.extend({
      text: z.string().min(1).max(LIMITS.pasteLength, 'That is too long for a paste. Send it as a file.'),
      ending: lineEnding.exclude(['none']).default('cr'),
      ...pacing.shape,
    }),
    effects: ['device'],
    role: 'user',
    isLoggedByWriteGate: true,
    describe({ id, text, ending: end }) {
      const lines = pastedLines(text, end);
      const title = `Paste ${countOf(lines.length, 'line')} to ${id}`;
      return { title, source: id, bytes: bytesOf(lines.join('')), typing: { kind: 'paste' } };
    },
    async run({ id, text, ending: end, ...pace }, context, sender) {
      const lines = pastedLines(text, end);
      const label = `Pasting ${countOf(lines.length, 'line')}`;
      await runLineJob(label, id, { kind: 'paste', lines, pacing: pace }, context, sender);
      return { lines: lines.length };
    },
  }),
  defineCommand({
    name: 'terminal.reset',
    summary: 'Reset a board by a pulse: dtr for an Arduino, rts for an ESP32, or bootloader to start an ESP32 in that.',
    input: byId.extend({ by: z.enum(['dtr', 'rts', 'bootloader']) }),
    effects: ['device'],
    role: 'user',
    describe: ({ id, by }) => ({
      title: by === 'bootloader' ? `Reset ${id} into its bootloader.` : `Reset ${id} by ${by.toUpperCase()}.`,
      source: id,
    }),
    async run({ id, by }, { terminals }, sender) {
      const { problem } = await terminals.run(id, { kind: 'reset', by }, sender);
      if (problem) throw new Error(problem);
    },
  }),
  defineCommand({
    name: 'terminal.save',
    summary: "Download text from a source's terminal. export.bytes saves the whole capture.",
    input: byId.extend({ text: z.string() }),
    effects: ['private'],
    role: 'user',
    run({ id, text }, { files, project }) {
      const { name } = entryOf(project.history.project.sources, 'source', id);
      return saveAs(files, name, 'txt', 'download', (write) => write(bytesOf(text)));
    },
  }),
  defineEdit({
    name: 'snippet.set',
    summary: 'Keep a line in the project, for the user to send from the terminal with a click.',
    label: 'Save snippet',
    input: byId.extend({ snippet }),
    effects: ['edit'],
    role: 'user',
    apply(draft, input) {
      draft.snippets[input.id] = input.snippet;
    },
  }),
  defineEdit({
    name: 'snippet.remove',
    summary: 'Remove a snippet.',
    label: 'Remove snippet',
    input: byId,
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.snippets, 'snippet', id);
      delete draft.snippets[id];
    },
  }),
  defineCommand({
    name: 'capture.search',
    summary:
      'Find lines, or hex bytes, in all that a source or a capture received, oldest first. Control codes are ignored. total counts all hits, or totalAtLeast those in the next 64 MiB. If next is given, go on from it for more.',
    input: z
      .strictObject({
        source: entityId.optional(),
        capture: z.string().max(64).optional(),
        query: z.string().min(1).max(LIMITS.searchLength),
        kind: z.enum(['text', 'regex', 'hex']).default('text'),
        matchCase: z.boolean().default(false),
        from: z.int().min(0).default(0).meta({ description: 'from and to are byte offsets.' }),
        to: z.int().min(0).optional(),
        limit: z.int().min(1).max(LIMITS.searchHits).default(20),
        context: z.int().min(0).max(20).default(0).meta({ description: 'Lines on each side of a hit.' }),
      })
      .refine(
        ({ source, capture }) => (source === undefined) !== (capture === undefined),
        'Give either source or capture.',
      ),
    effects: ['data'],
    run: (input, { terminals, tasks, caller }) =>
      tasks.run('Searching', async (report, signal) => {
        const hits: Hit[] = [];
        for (let { from, to } = input; ;) {
          signal.throwIfAborted();
          const step = await terminals.search({ ...input, from, to, limit: input.limit - hits.length, keep: 'first' });
          // A few bytes in hex are too few to know a secret by. capture.read masks them.
          hits.push(...step.hits.map((hit) => (caller && input.kind === 'hex' ? { ...hit, text: '' } : hit)));
          // A device may send faster than a slow expression searches.
          [from, to] = [step.next, Math.min(to ?? Infinity, step.bytes)];
          if (step.isAtEnd) return { hits, total: hits.length, bytes: step.bytes };
          if (hits.length === input.limit) {
            const end = Math.min(to, from + COUNTED_BYTES);
            const count = hits.length + (await countHits(terminals, { ...input, from, to: end }, signal));
            return { hits, [end === to ? 'total' : 'totalAtLeast']: count, bytes: step.bytes, next: from };
          }
          report(from / to);
        }
      }),
  }),
] as const;
