import type {
  Assessment,
  ConsoleApi,
  ConsoleStatus,
  Excerpt,
  Excerpting,
  FileRequest,
  RunRequest,
  RunResult,
  Typing,
} from '../core/console/api';
import type { Dialect } from '../core/console/dialects';
import { MicroPythonFiles } from '../core/console/files/micropython';
import { runFileJob } from '../core/console/files/fileJob';
import { throwIfInterrupted } from '../core/console/files/session';
import { ShellFiles } from '../core/console/files/shell';
import { CommandRun } from '../core/console/runCommand';
import { Screen } from '../core/console/screen';
import type { Seat } from '../core/console/seat';
import { digestOf } from '../core/digest';
import type { Sender } from '../core/engine/api';
import { grouped } from '../core/text';
import type { Connection } from '../links/connection';
import { ConsoleLine } from './consoleLine';

const SCREEN_BYTES = 2 ** 17;
const FILES_KEPT = 32;
const WAIT_STEP_MS = 50;
const LOG_CHARACTERS = 160;

/** It brings the regular expression engine with it. */
const excerpts = (): Promise<typeof import('../core/console/excerpt')> => import('../core/console/excerpt');

/** Works consoles in the engine, where a hidden tab does not slow the timers. */
export class ConsoleDesk implements ConsoleApi {
  private readonly jobs = new Map<string, ConsoleLine>();
  private readonly working = new Set<Connection>();
  private readonly outputs = new WeakMap<Connection, string[]>();
  /** A seat lasts for one opening, after which the device may be another. */
  private readonly files = new WeakMap<Seat, Map<string, string>>();

  constructor(private readonly connection: (id: string) => Connection) {}

  async status(id: string): Promise<ConsoleStatus> {
    const connection = this.connection(id);
    return connection.seat.status(this.working.has(connection));
  }

  async assess(
    id: string,
    bytes: Uint8Array | undefined,
    turn: string,
    typing: Typing | undefined,
  ): Promise<Assessment> {
    const connection = this.connection(id);
    connection.linkFor({ kind: 'user' });
    // Between a poll's queries, when the console is at its prompt.
    return connection.queries.take(async () => connection.seat.assess(bytes, turn, typing));
  }

  async agree(id: string, dialect: Dialect): Promise<void> {
    if ((await this.status(id)).dialect === dialect) await this.confirm(id, dialect);
  }

  async confirm(id: string, dialect: Dialect): Promise<void> {
    this.connection(id).seat.confirm(dialect);
  }

  async resume(id: string): Promise<void> {
    this.connection(id).seat.resume();
  }

  async screen(id: string, count: number, excerpting: Excerpting): Promise<Excerpt> {
    const { excerptOf, shownLines } = await excerpts();
    // A key that began above the screen is masked too.
    const lines = shownLines(linesSince(this.connection(id), 0), excerpting).slice(-count);
    return excerptOf(lines, { ...excerpting, isMasked: false });
  }

  async output(id: string, line: number | undefined, excerpting: Excerpting): Promise<Excerpt> {
    const lines = this.outputs.get(this.connection(id));
    if (!lines) throw new Error(`No command has run on ${id} yet. capture.search finds anything that it has printed.`);
    return (await excerpts()).excerptOf(lines, excerpting, line);
  }

  run(job: string, id: string, request: RunRequest, excerpting: Excerpting, sender: Sender): Promise<RunResult> {
    const connection = this.connection(id);
    return this.asJob(job, connection, async (line) => {
      const { excerptOf, testOf } = await excerpts();
      if (excerpting.find !== undefined) testOf(excerpting.find);
      const { ended, at, lines, logs, lost } = await this.holding(connection, line, sender, false, (dialect) =>
        new CommandRun(line, request, { prompt: connection.seat.prompt, dialect }).run(),
      );
      if (lost > 0) lines.unshift(`[${grouped(lost)} earlier lines are only in the capture. See capture.search.]`);
      this.outputs.set(connection, lines);
      const brief = logs.map((log) => log.slice(0, LOG_CHARACTERS));
      const characters = excerpting.characters - JSON.stringify([at, brief]).length;
      return {
        ended,
        ...(at && { at }),
        ...(logs.length > 0 && { logs: brief }),
        ...excerptOf(lines, { ...excerpting, characters }),
      };
    });
  }

  wait(
    job: string,
    id: string,
    { pattern, timeoutS }: { pattern?: string | undefined; timeoutS: number },
    excerpting: Excerpting,
  ): Promise<Excerpt & { isFound: boolean }> {
    const connection = this.connection(id);
    return this.asJob(job, connection, async (line) => {
      const { excerptOf, shownLines, testOf } = await excerpts();
      const test = pattern === undefined ? undefined : testOf(pattern);
      // From the last line entered, since a reply may have come before this call. Its echo is no match.
      const { enteredAt, entered } = connection.seat;
      let lines: string[] = [];
      let seenTo = -1;
      for (const endMs = performance.now() + 1000 * timeoutS; ; await line.next(WAIT_STEP_MS)) {
        const { end } = connection.data.decoding.raw;
        const isNew = seenTo !== end;
        seenTo = end;
        if (isNew) lines = shownLines(linesSince(connection, enteredAt), excerpting);
        const isMatch = (text: string, row: number): boolean =>
          !(row === 0 && entered.line && text.endsWith(entered.line)) && test!(text);
        const isFound = test ? isNew && lines.some(isMatch) : connection.seat.status(false).state === 'ready';
        if (isFound || line.interruption === 'stopped' || performance.now() >= endMs)
          return { isFound, ...excerptOf(lines, { ...excerpting, isMasked: false }) };
      }
    });
  }

  file(job: string, id: string, request: FileRequest, sender: Sender): Promise<string> {
    const connection = this.connection(id);
    return this.asJob(job, connection, (line) =>
      this.holding(connection, line, sender, true, async (dialect) => {
        const { seat } = connection;
        if (seat.status(false).state !== 'ready' || (dialect !== 'posix' && dialect !== 'micropython'))
          throw new Error(`${id} is not at the prompt of a POSIX shell or of MicroPython.`);
        const mark = `x${crypto.randomUUID().slice(0, 6)}`;
        const session = dialect === 'posix' ? new ShellFiles(line, mark, digestOf) : new MicroPythonFiles(line, mark);
        const text = await runFileJob(session, request);
        const others = [...(this.files.get(seat) ?? [])].slice(1 - FILES_KEPT);
        if (request.kind !== 'list') this.files.set(seat, new Map([...others, [request.path, text]]));
        return text;
      }),
    );
  }

  async knownFile(id: string, path: string): Promise<string | undefined> {
    return this.files.get(this.connection(id).seat)?.get(path);
  }

  async stop(job: string): Promise<void> {
    this.jobs.get(job)?.interrupt('stopped');
  }

  private async asJob<Result>(
    job: string,
    connection: Connection,
    work: (line: ConsoleLine) => Promise<Result>,
  ): Promise<Result> {
    const line = new ConsoleLine(connection);
    this.jobs.set(job, line);
    try {
      return await work(line);
    } finally {
      this.jobs.delete(job);
      line.release();
    }
  }

  /** Waits for a poll's query to be answered, and has the line to itself from then on. */
  private holding<Result>(
    connection: Connection,
    line: ConsoleLine,
    sender: Sender,
    isFile: boolean,
    work: (dialect: Dialect | undefined) => Promise<Result>,
  ): Promise<Result> {
    // What was judged a moment ago must not wait behind a long job, and then run on another screen.
    connection.linkFor({ kind: 'user' });
    return connection.queries.take(async () => {
      throwIfInterrupted(line);
      const { dialect } = connection.seat.requireFreeLine();
      line.hold(sender, isFile);
      if (sender.kind === 'assistant') this.working.add(connection);
      try {
        return await work(dialect);
      } finally {
        this.working.delete(connection);
        line.release();
      }
    });
  }
}

function linesSince({ data }: Connection, from: number): string[] {
  const { raw } = data.decoding;
  const { lines } = new Screen().write(raw.read(Math.max(from, raw.end - SCREEN_BYTES), raw.end));
  return lines.slice(0, lines.findLastIndex((line) => line.trim() !== '') + 1).map((line) => line.trimEnd());
}
