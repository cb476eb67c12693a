import type { Library } from '../core/capture/library';
import { hasSerialLine } from '../core/lineSpeed';
import type { Sender, Written } from '../core/engine/api';
import type { SampleStore } from '../core/engine/sampleStore';
import type {
  JobOutcome,
  LineJob,
  ResetKind,
  SearchRequest,
  SearchStep,
  TailPlace,
  TerminalApi,
  TerminalTail,
} from '../core/terminal/api';
import { Paste } from '../core/terminal/paste';
import { tailOf } from '../core/terminal/tail';
import { countOf, grouped, messageOf } from '../core/text';
import { TRANSFER_EVENTS } from '../core/transfer/files';
import { receiveFiles } from '../core/transfer/receive';
import { sendFiles } from '../core/transfer/send';
import type { Connection } from '../links/connection';
import { pause } from '../core/pause';
import { HeldLine } from './heldLine';

type Done = Omit<JobOutcome, 'problem'>;

const CTRL_C = 0x03;
const PULSE_MS = 100;
const PURPOSES = { paste: 'a paste', send: 'a transfer', receive: 'a transfer', reset: 'a reset' };

/** On an ESP32 board, RTS alone holds the chip in reset and DTR alone holds its boot pin low. */
const RESETS: Record<ResetKind, { text: string; steps: { dtr: boolean; rts?: boolean }[] }> = {
  dtr: { text: 'Reset by DTR', steps: [{ dtr: false }, { dtr: true }] },
  rts: {
    text: 'Reset by RTS',
    steps: [
      { dtr: false, rts: true },
      { dtr: false, rts: false },
    ],
  },
  bootloader: {
    text: 'Reset into the bootloader',
    steps: [
      { dtr: false, rts: true },
      { dtr: true, rts: false },
    ],
  },
};

/** What the page asks of terminals. Pastes and transfers run here, where a hidden tab does not slow the timers. */
export class TerminalDesk implements TerminalApi {
  private readonly jobs = new Map<string, { line: HeldLine; outcome: Promise<JobOutcome> }>();

  constructor(
    private readonly library: Library,
    private readonly store: SampleStore,
    private readonly connection: (id: string) => Connection,
  ) {}

  async tail(id: string, place: TailPlace, most: number): Promise<TerminalTail> {
    return tailOf(this.store.source(id), place, most);
  }

  async search(request: SearchRequest): Promise<SearchStep> {
    const { searchStep } = await import('../core/terminal/search');
    const source = request.source === undefined ? undefined : this.store.source(request.source);
    const id = request.capture ?? source?.capture?.id;
    if (id === undefined) return { hits: [], count: 0, next: 0, isAtEnd: true, bytes: 0 };
    return searchStep(request, await this.library.get(id), this.library, source);
  }

  async type(id: string, bytes: Uint8Array, sender: Sender, topic?: string): Promise<Written> {
    if (this.jobs.has(id) && sender.kind === 'user' && bytes.length === 1 && bytes[0] === CTRL_C) await this.cancel(id);
    return this.connection(id).write(bytes, sender, undefined, topic);
  }

  async run(id: string, job: LineJob, asker: Sender): Promise<JobOutcome> {
    const connection = this.connection(id);
    // The gate knows the holder by this very object.
    const sender = { ...asker };
    const line = new HeldLine(connection, sender, PURPOSES[job.kind], job.kind !== 'paste');
    const done: Done = { files: [], sentLines: 0 };
    const outcome = work(job, line, connection, sender, done)
      .then(() => undefined, messageOf)
      .then((problem) => {
        line.release();
        this.jobs.delete(id);
        return { ...done, problem };
      });
    this.jobs.set(id, { line, outcome });
    return outcome;
  }

  async progress(id: string): Promise<number | undefined> {
    return this.jobs.get(id)?.line.done;
  }

  async cancel(id: string): Promise<void> {
    const job = this.jobs.get(id);
    job?.line.cancel('It was cancelled.');
    await job?.outcome;
  }
}

async function work(job: LineJob, line: HeldLine, connection: Connection, sender: Sender, done: Done): Promise<void> {
  if (job.kind === 'reset') return reset(job.by, connection, sender);
  if (job.kind === 'paste') {
    const paste = new Paste(line, job.lines, job.pacing);
    return paste.run().catch((cause: unknown) => {
      done.sentLines = paste.sentLines;
      const count = `${grouped(paste.sentLines)} of ${countOf(job.lines.length, 'line')}`;
      throw new Error(`The paste stopped after ${count}. ${messageOf(cause)}`, { cause });
    });
  }
  const note = (text: string): void => connection.data.intake.note('setting', text, connection.nowS());
  note(job.kind === 'send' ? TRANSFER_EVENTS.sending : TRANSFER_EVENTS.receiving);
  try {
    await (job.kind === 'send'
      ? sendFiles(line, job.protocol, job.files)
      : receiveFiles(line, job.protocol, (file) => done.files.push(file)));
  } finally {
    note(TRANSFER_EVENTS.ended);
  }
}

/** It cannot be cancelled, which could leave a board held in reset. */
async function reset(by: ResetKind, connection: Connection, sender: Sender): Promise<void> {
  const { data } = connection;
  const { link, name } = data.config;
  if (!hasSerialLine(link)) throw new Error(`${name} is not a serial port, so it has no lines to reset it by.`);
  if (by !== 'dtr' && link.flowControl === 'hardware')
    throw new Error(`RTS is in use for flow control. Turn that off in the settings of ${name}.`);
  data.intake.note('setting', RESETS[by].text, connection.nowS());
  for (const lines of RESETS[by].steps) {
    if (!(await connection.linkFor(sender).adjust({ ...link, ...lines })))
      throw new Error(`The port of ${name} has no DTR and RTS lines. Use the board's reset button.`);
    await pause(PULSE_MS);
  }
  await connection.linkFor(sender).adjust(data.config.link);
}
