import type { CaptureEntry, Marker, Period } from '../capture/entry';
import type { CaptureRecord } from '../capture/format';
import type { Library } from '../capture/library';
import type { Recorder } from '../capture/recorder';
import { isSame } from '../isSame';
import { LIMITS } from '../limits';
import { CLOCK_KINDS, DECODER_KINDS } from '../project/decoding';
import type { SourceConfig } from '../project/source';
import { messageOf } from '../text';
import type { Progress } from './api';
import { DecodeJob } from './decodeJob';
import type { Means, Origin } from './decoding';
import { Decoding } from './decoding';
import { Intake } from './intake';
import type { Settings } from './periods';
import { PeriodPlan, settingsOf } from './periods';
import { axisIdOf, shiftOf } from './placement';

/** A script that is further behind than this follows the capture on disk, and nothing more is queued for it. */
const MOST_BACKLOG_BYTES = 8 * 2 ** 20;
const OPENING_REDRAW_MS = 250;

/** What all sources share. */
export interface EngineMeans extends Means {
  library: Library;
  /** The wall-clock time at which the live axis is 0. */
  originMs: number;
}

/** One source's capture, and what it decodes to. The capture is being recorded, or is a stored one on show. */
export class SourceData {
  readonly intake = new Intake(
    () => this.config.link,
    () => this.decoding,
    (record) => this.record(record),
  );
  decoding!: Decoding;
  recorder: Recorder | undefined;
  stored: CaptureEntry | undefined;
  /** The source on whose axis this one is laid. */
  host: SourceData | undefined;
  /** Why its capture could not be read. */
  failure: string | undefined;
  private plan!: PeriodPlan;
  /** What `decoding` was made with. */
  private applied!: Settings;
  private job: DecodeJob | undefined;
  private work: Promise<void> | undefined;
  private use: Promise<(() => void) | undefined> | undefined;
  private changes = 0;
  private isDisposed = false;

  constructor(
    readonly id: string,
    public config: SourceConfig,
    private readonly means: EngineMeans,
    private readonly all: () => Iterable<SourceData>,
  ) {
    this.startAfresh(undefined);
    this.run(this.showStored());
  }

  get capture(): CaptureEntry | undefined {
    return this.stored ?? this.recorder?.entry;
  }

  get axis(): string {
    return axisIdOf(this, this.all);
  }

  /** What to add to its own times to get those of its axis. */
  get shiftS(): number {
    return shiftOf(this, this.all);
  }

  /** Changes whenever a view of this source should. Drawing every frame of a capture that is opening would slow that. */
  get revision(): string {
    const { received, frames } = this.decoding;
    const decoded = this.isOpening
      ? [Math.floor(Math.log2(frames.counts.plotted)), Math.floor(performance.now() / OPENING_REDRAW_MS)]
      : [received, frames.total];
    return [this.changes, ...decoded].join(' ');
  }

  /** The samples on show are only those that have been read from the capture so far. */
  private get isOpening(): boolean {
    return this.job?.decoding === this.decoding && !this.job.isLagging;
  }

  get progress(): Progress | undefined {
    const { job, stored, recorder } = this;
    const bytes = stored?.bytes ?? recorder?.totals.bytes ?? 0;
    const before = job?.decoding === this.decoding ? undefined : this.applied;
    return job && !job.isLagging
      ? { done: Math.min(1, job.decoding.received / Math.max(1, bytes)), before }
      : undefined;
  }

  /** How far a slow script is behind. */
  get lagBytes(): number {
    return this.job?.isLagging ? this.decoding.received - this.decoding.decoded : 0;
  }

  /** To be called a few times a second. */
  tick(nowS: number): void {
    this.intake.tick(nowS);
    if (!this.decoding.decoder.script?.mustRestart || (this.job && !this.job.isLagging)) return;
    this.cancelJob();
    if (this.capture) this.run(this.decodeAgain(this.capture));
    else this.replace(this.decoding.origin, this.plan.periods);
  }

  /** Resolves once nothing is being decoded in the background. A script that cannot keep up with its device is not waited for. */
  async settled(): Promise<void> {
    while (this.work && !(this.job?.isLagging && this.intake.open)) await this.work;
    await this.decoding.answered();
  }

  reconfigure(config: SourceConfig): void {
    const isAlike = isSame(settingsOf(this.config), settingsOf(config));
    this.config = config;
    this.changes++;
    if (isAlike) return;
    const { decoding, capture, recorder, stored } = this;
    if (!capture) return this.replace(decoding.origin, (this.plan = PeriodPlan.wholly(config)).periods);

    const isBehind = decoding.decoded < decoding.received || decoding.decoder.script?.mustRestart;
    const end = stored?.bytes ?? decoding.received;
    const periods = recorder?.lostBytes
      ? this.plan.startAt(end, config, decoding.periods)
      : this.plan.follow(config, { start: 0, connection: decoding.connectionOffset, now: end });
    const past = (all: Period[]): Period[] => all.filter(({ offset }, i) => i === 0 || offset < end);
    capture.periods = periods;
    this.save({ periods });
    this.intake.note(
      'setting',
      `Settings changed. Decoder: ${DECODER_KINDS[config.decoder.kind].label}. Clock: ${CLOCK_KINDS[config.clock.kind].label}`,
    );
    if (this.isOpening) return this.run(this.open(capture));
    this.cancelJob();
    if (isBehind || !isSame(past(periods), past(decoding.periods))) return this.run(this.decodeAgain(capture));
    decoding.periods = periods;
    this.applied = settingsOf(config);
  }

  /** Leaves its capture to the library. If it is connected, the next one begins at once. */
  clear(atS: number): void {
    const learned = this.stored ? undefined : this.decoding.learned;
    this.startAfresh(learned);
    if (this.intake.open) this.intake.opened(atS);
  }

  dispose(): void {
    this.isDisposed = true;
    this.leaveCapture();
    this.decoding.dispose();
  }

  setMarkers(markers: Marker[]): void {
    this.capture!.markers = markers;
    this.save({ markers });
    this.changes++;
  }

  /** From a time in its capture to where the samples of that moment are drawn, and back. */
  toAxis(arrivalS: number): number {
    return this.decoding.arrivals.toSample(arrivalS) + this.shiftS;
  }

  toArrival(timeS: number): number {
    return this.decoding.arrivals.toArrival(timeS - this.shiftS);
  }

  private record(record: CaptureRecord): void {
    const { config, means } = this;
    if (!this.recorder) {
      if (record.kind !== 'event' || record.event.kind !== 'connect') return;
      this.startAfresh(this.stored ? undefined : this.decoding.origin.learned);
      const info = { ...this.decoding.origin, name: config.name, notes: '', source: this.id, markers: [] };
      this.recorder = means.library.record(
        { ...info, originMs: means.originMs, startS: record.toS, periods: this.plan.periods },
        config.instance,
        config.link.kind !== 'demo',
      );
    }
    // The capture comes first, so that a fault in a decoder costs no bytes.
    this.recorder.append(record);
    this.job?.backlog?.push(record);
    this.changes++;
    const { decoding, recorder } = this;
    if (this.job?.isLagging || decoding.decoded < decoding.received) return void decoding.observe(record);
    if ((decoding.decoder.backlogBytes ?? 0) <= MOST_BACKLOG_BYTES) return decoding.apply(record);
    // While its replacement is being made, a script that is this far behind is simply left out.
    if (this.job) return void decoding.observe(record);
    decoding.apply(record);
    const job = (this.job = new DecodeJob(decoding, means.library, true));
    this.run(this.complete(job, job.catchUp(recorder, recorder.flush())));
  }

  /** A file or stored capture is shown for good. A device shows its last capture until it connects. */
  private async showStored(): Promise<void> {
    const { link, instance } = this.config;
    const { library } = this.means;
    const entry =
      link.kind === 'capture'
        ? await library.get(link.capture)
        : (await library.list()).findLast((each) => each.instance === instance);
    if (!entry || this.recorder || this.isDisposed) return;
    if (link.kind !== 'capture' && (entry.state !== 'stored' || entry.bytes > LIMITS.reopenedBytes)) return;
    this.plan = new PeriodPlan(entry.periods, this.config);
    if (link.kind === 'capture') entry.periods = this.plan.follow(this.config, { start: 0, connection: 0, now: 0 });
    this.use = library.use(entry.id);
    await this.open((this.stored = entry));
  }

  /** Shows the samples as they come. */
  private async open(entry: CaptureEntry): Promise<void> {
    this.cancelJob();
    this.replace(entry, entry.periods);
    const job = (this.job = new DecodeJob(this.decoding, this.means.library));
    await this.complete(job, job.readStored(entry.id));
  }

  /** Shows the old samples until the new ones are all there. */
  private async decodeAgain(entry: CaptureEntry): Promise<void> {
    const { means } = this;
    const job = (this.job = new DecodeJob(new Decoding(this.decoding.origin, entry.periods, means), means.library));
    await this.complete(job, this.recorder ? job.catchUp(this.recorder) : job.readStored(entry.id));
  }

  private async complete(job: DecodeJob, reading: Promise<void>): Promise<void> {
    try {
      await reading;
    } catch (error) {
      if (job.isCancelled) return;
      this.cancelJob();
      throw error;
    }
    if (job.isCancelled) return;
    for (const record of job.backlog ?? []) job.feed(record);
    if (job.decoding !== this.decoding) this.decoding.dispose();
    this.decoding = job.decoding;
    this.applied = settingsOf(this.config);
    this.job = undefined;
    this.changes++;
  }

  private cancelJob(): void {
    const { job } = this;
    if (!job) return;
    job.isCancelled = true;
    if (job.decoding !== this.decoding) job.decoding.dispose();
    this.job = undefined;
  }

  private run(task: Promise<void>): void {
    this.failure = undefined;
    const work = (this.work = task
      .catch((error: unknown) => void (this.failure = messageOf(error)))
      .then(() => {
        if (this.work === work) this.work = undefined;
      }));
  }

  private startAfresh(learned: Origin['learned']): void {
    this.leaveCapture();
    this.plan = PeriodPlan.wholly(this.config);
    this.replace({ kind: 'stream', learned }, this.plan.periods);
  }

  private leaveCapture(): void {
    this.cancelJob();
    if (this.recorder) void this.means.library.finish(this.recorder);
    void this.use?.then((release) => release?.());
    this.recorder = this.stored = this.failure = this.use = undefined;
  }

  private replace({ kind, learned, encoding }: Origin, periods: Period[]): void {
    (this.decoding as Decoding | undefined)?.dispose();
    this.changes++;
    this.decoding = new Decoding({ kind, learned, encoding }, periods, this.means);
    this.applied = settingsOf(this.config);
  }

  private save(patch: Partial<CaptureEntry>): void {
    this.means.library
      .update(this.capture!.id, patch)
      .catch((error: unknown) => (this.failure = `The change could not be saved. ${messageOf(error)}`));
  }
}
