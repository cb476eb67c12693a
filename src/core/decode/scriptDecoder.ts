import { isSame } from '../isSame';
import { LIMITS } from '../limits';
import type { DecoderConfig } from '../project/decoding';
import type { ScriptConfig } from '../project/script';
import type { DecodeSession, ScriptHost } from '../scripts/host';
import { ScriptFailure } from '../scripts/host';
import type { DecodeRequest } from '../scripts/messages';
import { openDecoder } from '../scripts/sessions';
import { countOf } from '../text';
import type { Arrival, Decoder, DecoderOutput, Finding, Interruption, ScriptReport } from './decoder';
import { ScriptRows } from './scriptRows';

/** Chromium maps fresh memory for each message over 64 KiB, and a reply is larger than its request. */
const BATCH_BYTES = 32 * 1024;
/** So that the script has work while the engine writes its replies. */
const BATCHES_AHEAD = 16;
const DATASETS_AT_FULL_BATCH = 16;
const PRINTED_LINES = 200;
const FAILED_TRANSFORM = 'A transform threw an error, which leaves a value as it came. The Decoder shows the error.';

interface Batch {
  arrivals: Arrival[];
  length: number;
  sends?: DecodeRequest['sends'];
  after?: DecodeRequest['after'];
  isSent: boolean;
}

/** An imported parser with no delimiters gets each read as a frame, so reads must be neither joined nor cut. */
export const takesReadsAsFrames = ({ studio }: ScriptConfig): boolean =>
  studio !== undefined && !(studio.start ?? studio.end ?? studio.carrier);

/** Hands the bytes to the user's script in batches, and writes what comes back. It may lag, but keeps the order. */
export class ScriptDecoder implements Decoder {
  readonly format = 'script';
  readonly isGuessing = false;
  readonly learned = undefined;
  readonly script: ScriptReport = { printed: [], problem: undefined, mustRestart: false };
  backlogBytes = 0;
  pending: Promise<void> = Promise.resolve();
  private readonly rows: ScriptRows;
  private session: DecodeSession | undefined;
  private open: Batch | undefined;
  private end = 0;
  private isStopped = false;
  private hasFailedTransform = false;
  /** Resolves when the last batch may be sent. */
  private turn: Promise<unknown> = Promise.resolve();
  private readonly latestReplies: Promise<unknown>[] = [];

  constructor(
    private readonly output: DecoderOutput,
    private config: ScriptConfig,
    private readonly host: ScriptHost,
  ) {
    this.rows = new ScriptRows(output);
    // An empty batch finds a syntax error before any byte has come.
    this.batch();
  }

  get understood(): Finding[] {
    return this.rows.understood;
  }

  get notices(): ReadonlySet<string> {
    const { problem } = this.script;
    const { thrown } = this.rows;
    const where = problem?.line ? ` at its line ${problem.line}` : '';
    const fix = 'The capture goes on, and is decoded again once you fix the script.';
    // What a script throws while it parses may quote the device, so that is left to the Frames tab.
    const own =
      this.isStopped && problem
        ? `The script has stopped${where}. ${problem.message.replace(/\.?$/, '.')} ${fix}`
        : thrown > 0 && `The script threw an error${where} for ${countOf(thrown, 'frame')}. The Frames tab has it.`;
    return new Set([...(own ? [own] : this.hasFailedTransform ? [FAILED_TRANSFORM] : []), ...this.rows.notices]);
  }

  push({ bytes, offset, fromS, toS }: Arrival): void {
    const timeAt = (index: number): number =>
      index >= bytes.length ? toS : fromS + ((toS - fromS) * index) / bytes.length;
    const { studio } = this.config;
    // A frame of a few bytes may fill every dataset.
    const batchBytes = Math.floor(BATCH_BYTES / Math.max(1, (studio?.datasets.length ?? 0) / DATASETS_AT_FULL_BATCH));
    const step = takesReadsAsFrames(this.config) ? bytes.length : batchBytes;
    for (let at = 0; at < bytes.length && !this.isStopped; at += step) {
      const part = bytes.slice(at, at + step);
      if (this.open && this.open.length + part.length > batchBytes) this.open = undefined;
      const batch = this.batch();
      batch.arrivals.push({ bytes: part, offset: offset + at, fromS: timeAt(at), toS: timeAt(at + part.length) });
      batch.length += part.length;
      this.backlogBytes += part.length;
    }
  }

  sent(bytes: Uint8Array): void {
    if (this.isStopped) return;
    const batch = this.batch();
    (batch.sends ??= []).push({ beforeRead: batch.arrivals.length, bytes: bytes.slice() });
  }

  finish(): void {
    this.endBatch('end');
  }

  interrupt(interruption: Interruption): void {
    this.endBatch(interruption);
  }

  retune(config: DecoderConfig): void {
    if (config.kind !== 'script') return;
    const { clock } = this.output;
    this.open = undefined;
    this.turn = this.pending = this.pending.then(() => {
      const isNew = !isSame(config, this.config);
      this.rows.follow(clock, isNew || !this.session);
      if (!isNew) return;
      this.session = void this.session?.close();
      this.config = config;
    });
    if (!this.script.mustRestart) this.isStopped = false;
  }

  close(): void {
    this.isStopped = true;
    this.session?.close();
  }

  private endBatch(after: DecodeRequest['after']): void {
    if (this.isStopped) return;
    this.batch().after = after;
    this.open = undefined;
  }

  /** The batch that new bytes go into. It fills until the script is free to take it. */
  private batch(): Batch {
    if (this.open && !this.open.isSent) return this.open;
    const batch: Batch = (this.open = { arrivals: [], length: 0, isSent: false });
    const { latestReplies } = this;
    this.turn = Promise.all([this.turn, latestReplies.length === BATCHES_AHEAD && latestReplies.shift()]).then(
      () => undefined,
    );
    const reply = this.turn.then(() => this.send(batch));
    latestReplies.push(reply.catch(() => undefined));
    this.pending = Promise.all([reply, this.pending])
      .then(([answer]) => {
        if (!answer || this.isStopped) return;
        this.rows.areBatches = this.config.studio !== undefined;
        this.script.problem =
          this.rows.write(answer, batch.arrivals, batch.after === 'reopened') ?? this.script.problem;
        this.hasFailedTransform ||= Boolean(answer.complaint);
        if (typeof answer.complaint === 'string')
          this.script.problem ??= { message: answer.complaint.slice(0, LIMITS.textLength), line: undefined };
        this.script.printed = [...this.script.printed, ...answer.printed.map(String)].slice(-PRINTED_LINES);
      })
      .catch((error: unknown) => this.stop(error))
      .finally(() => (this.backlogBytes -= batch.length));
    return batch;
  }

  private send(batch: Batch): ReturnType<DecodeSession['run']> | undefined {
    batch.isSent = true;
    if (this.isStopped) return undefined;
    const bytes = new Uint8Array(batch.length);
    const ends: number[] = [];
    for (const arrival of batch.arrivals) {
      bytes.set(arrival.bytes, ends.at(-1) ?? 0);
      ends.push((ends.at(-1) ?? 0) + arrival.bytes.length);
    }
    const offset = batch.arrivals[0]?.offset ?? this.end;
    this.end = offset + bytes.length;
    const endsS = batch.arrivals.map(({ toS }) => toS);
    return (this.session ??= openDecoder(this.host, this.config)).run({
      bytes,
      offset,
      ends,
      endsS,
      sends: batch.sends,
      after: batch.after,
    });
  }

  private stop(error: unknown): void {
    if (this.isStopped) return;
    this.close();
    this.session = undefined;
    const failure =
      error instanceof ScriptFailure ? error : new ScriptFailure('What it sent back makes no sense.', false);
    if (failure.isInnocent) this.script.mustRestart = true;
    else this.script.problem = { message: failure.message.slice(0, LIMITS.textLength), line: failure.line };
  }
}
