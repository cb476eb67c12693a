import * as z from 'zod';
import type { Ending, Excerpting } from '../core/console/api';
import { DIALECTS } from '../core/console/dialects';
import { LIMITS } from '../core/limits';
import { LINE_ENDINGS } from '../core/send/template';
import { typedBytes } from '../core/terminal/typing';
import { bytesOf } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { byId } from './inputs';

const expression = z.string().min(1).max(LIMITS.searchLength);
const finding = {
  find: expression.optional().meta({ description: 'Regex. Keeps matching lines, each with its heading.' }),
  context: z.int().min(0).max(50).default(0),
};
const command = byId.extend({
  command: z
    .string()
    .max(LIMITS.consoleCommandLength)
    .regex(/^\P{Cc}*$/u, 'A command is one line, with no control characters. console.keys sends those.'),
  ...finding,
  timeoutS: z.number().min(0.1).max(3600).default(10).meta({ description: 'Of silence.' }),
  limitS: z.number().min(0.1).max(3600).default(900),
  ending: z.enum(['cr', 'lf', 'crlf']).optional(),
});

const KEYS_THAT_MAY_FOLLOW = 'Space at a pager, q at its end, and Ctrl-C on a timeout or Stop';
const FOR_THE_USER =
  'Only the user may answer this, above the terminal. Tell them and end your turn, or use console.wait.';
const NOTES: Partial<Record<Ending, string>> = {
  question: FOR_THE_USER,
  password: FOR_THE_USER,
  timeout: 'The device fell silent without a prompt. If it needs longer, raise timeoutS.',
  limit: 'It went on without a prompt, and was cut short.',
  typing: 'The user has taken the keyboard. Say where you were, and end your turn.',
  closed: 'The port was closed or unplugged.',
};

/** A console wants CR, an instrument LF, and some modems both. */
function keysOf({ command: text, ending }: z.output<typeof command>): string {
  const isScpi = /^(?:[*:][A-Za-z]|[A-Za-z]+:[A-Za-z]|[A-Z]{3}[A-Za-z]*(?:\?| [\dA-Z.]+$))/.test(text);
  return text + LINE_ENDINGS[ending ?? (/^AT(?:[+&I]|$)/i.test(text) ? 'crlf' : isScpi ? 'lf' : 'cr')];
}

const excerpting = (
  { caller }: Context,
  { find, context = 0 }: { find?: string | undefined; context?: number } = {},
): Excerpting => ({
  find,
  context,
  characters: caller?.resultCharacters ?? Infinity,
  isMasked: caller !== undefined,
});

/** Runs a job in the engine, which stopping the turn or cancelling the task ends. */
export function consoleJob<Result>(
  label: string,
  { consoles, tasks }: Context,
  start: (job: string) => Promise<Result>,
): Promise<Result> {
  return tasks.run(label, (_report, signal) => {
    signal.throwIfAborted();
    const job = crypto.randomUUID();
    const stop = (): void => void consoles.stop(job);
    signal.addEventListener('abort', stop);
    return start(job).finally(() => signal.removeEventListener('abort', stop));
  });
}

async function stateOf(id: string, { consoles }: Context): Promise<{ state: string; dialect?: string; note?: string }> {
  const { state, dialect } = await consoles.status(id);
  return {
    state,
    ...(dialect && { dialect }),
    ...((state === 'question' || state === 'password') && { note: FOR_THE_USER }),
  };
}

export const consoleCommands = [
  defineCommand({
    name: 'console.run',
    summary:
      "Run one command on a device's console (shell, switch, U-Boot, REPL, SCPI, AT) and get its output, through any pager. A long one keeps its tail, so use find.",
    input: command,
    effects: ['device', 'data'],
    role: 'user',
    isLoggedByWriteGate: true,
    describe: (input) => ({
      title: `Run on ${input.id}`,
      source: input.id,
      bytes: bytesOf(keysOf(input)),
      typing: { kind: 'command', mayFollow: KEYS_THAT_MAY_FOLLOW },
    }),
    async run(input, context, sender) {
      const request = { keys: keysOf(input), timeoutS: input.timeoutS, limitS: input.limitS };
      const result = await consoleJob('Running a command', context, (job) =>
        context.consoles.run(job, input.id, request, excerpting(context, input), sender),
      );
      const note = NOTES[result.ended];
      return { ...result, ...(note && { note }) };
    },
  }),
  defineCommand({
    name: 'console.search',
    summary: "Search all of the last console.run's output, or read it from a line on. It sends nothing.",
    input: byId.extend({ ...finding, line: z.int().min(1).default(1) }),
    effects: ['data'],
    run: (input, context) => context.consoles.output(input.id, input.line, excerpting(context, input)),
  }),
  defineCommand({
    name: 'console.screen',
    summary: "The last lines on a source's terminal, and what its console is waiting for. It sends nothing.",
    input: byId.extend({ lines: z.int().min(1).max(2000).default(40) }),
    effects: ['data'],
    run: async ({ id, lines }, context) => ({
      ...(await stateOf(id, context)),
      ...(await context.consoles.screen(id, lines, excerpting(context))),
    }),
  }),
  defineCommand({
    name: 'console.keys',
    summary: String.raw`Press keys on a console, with no Enter added: \x03 is Ctrl-C, \r Enter, \e Escape. Then use console.wait.`,
    input: byId.extend({ keys: z.string().min(1).max(LIMITS.consoleCommandLength) }),
    effects: ['device'],
    role: 'user',
    isLoggedByWriteGate: true,
    describe: ({ id, keys }) => ({
      title: `Press keys on ${id}`,
      source: id,
      bytes: typedBytes({ text: keys, syntax: 'escapes', ending: 'none' }),
    }),
    run: ({ id, keys }, { engine }, sender) =>
      engine.write(id, typedBytes({ text: keys, syntax: 'escapes', ending: 'none' }), sender),
  }),
  defineCommand({
    name: 'console.wait',
    summary:
      'Wait for a line that matches a regex, or else for the prompt, and get what came since the last line was entered. It sends nothing.',
    input: byId.extend({ pattern: expression.optional(), timeoutS: z.number().min(0).max(3600).default(30) }),
    effects: ['data'],
    async run({ id, ...request }, context) {
      const result = await consoleJob('Waiting for the device', context, (job) =>
        context.consoles.wait(job, id, request, excerpting(context)),
      );
      return { ...(await stateOf(id, context)), ...result };
    },
  }),
  defineCommand({
    name: 'console.status',
    summary:
      "A console's dialect, whether you have confirmed it, what it waits for, and whether the assistant is paused.",
    input: byId,
    effects: ['private', 'read'],
    role: 'user',
    run: ({ id }, { consoles }) => consoles.status(id),
  }),
  defineCommand({
    name: 'console.dialect',
    summary: 'Confirm or correct the dialect that Smart and Full mode go by, until the source reconnects.',
    input: byId.extend({ dialect: z.enum(DIALECTS) }),
    effects: ['private'],
    run: ({ id, dialect }, { consoles }) => consoles.confirm(id, dialect),
  }),
  defineCommand({
    name: 'console.resume',
    summary: 'Let the assistant use a console again after you have typed on it.',
    input: byId,
    effects: ['private'],
    role: 'user',
    run: ({ id }, { consoles }) => consoles.resume(id),
  }),
] as const;
