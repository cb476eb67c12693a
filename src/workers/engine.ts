import type { Measurement } from '../core/analysis/measure';
import type {
  EngineApi,
  EngineConfig,
  FrameReport,
  InputSignals,
  Notice,
  RawTail,
  SampleQuery,
  Sender,
  Snapshot,
  SourceEvent,
  SourceStatus,
  Trial,
  ViewFrame,
  ViewRequest,
} from '../core/engine/api';
import { diagnose } from '../core/engine/diagnosis';
import { isAhead } from '../core/engine/liveRange';
import { SampleStore } from '../core/engine/sampleStore';
import { LIMITS } from '../core/limits';
import type { LinkConfig } from '../core/project/source';
import type { Points } from '../core/series/trace';
import { Connection } from '../links/connection';
import type { Link } from '../links/link';
import { nowMs } from '../links/link';

const CLOCK_AHEAD: Notice = {
  code: 'clock',
  message: "Its printed times run ahead of the other sources', so its newest samples are beyond the live view.",
};
const MEMORY_FULL: Notice = {
  code: 'limit',
  message: `Memory holds the newest ${LIMITS.samplesInMemory / 1e6} million samples, so the oldest have been let go.`,
};

/** What runs in the engine worker: the samples, and a connection for each source that feeds them. */
export class Engine implements EngineApi {
  readonly connections = new Map<string, Connection>();
  private readonly store = new SampleStore();
  private readonly originMs = Math.floor(nowMs());

  constructor(
    private readonly createLink: (config: LinkConfig) => Link,
    private readonly beforeConnect: (config: LinkConfig) => Promise<void>,
  ) {}

  /** Housekeeping, to be called a few times a second. */
  tick(): void {
    this.store.trim();
    for (const { data } of this.connections.values())
      data.frameRate.note(this.nowS(), data.decoding.frames.counts.plotted);
  }

  async configure(config: EngineConfig): Promise<void> {
    this.store.configure(config);
    const steps = [];
    for (const [id, connection] of this.connections) {
      const isKept = id in config.sources && this.store.source(id) === connection.data;
      steps.push(isKept ? connection.followSettings() : connection.disconnect('disconnected'));
      if (!isKept) this.connections.delete(id);
    }
    for (const [id, { link }] of Object.entries(config.sources)) {
      if (!this.connections.has(id))
        this.connections.set(id, new Connection(this.store.source(id), this.createLink(link), this.originMs));
    }
    await Promise.all(steps);
  }

  async connect(id: string): Promise<void> {
    const connection = this.connection(id);
    await Promise.all([connection.connect(), this.beforeConnect(connection.data.config.link)]);
  }

  /** Gives a source a link that lives elsewhere, or a fresh one of the engine's own. */
  async assignLink(id: string, link: Link | undefined): Promise<void> {
    const connection = this.connection(id);
    await connection.replaceLink(link ?? this.createLink(connection.data.config.link));
  }

  async disconnect(id: string, state: 'disconnected' | 'released'): Promise<void> {
    await this.connection(id).disconnect(state);
  }

  async write(id: string, bytes: Uint8Array, sender: Sender): Promise<number> {
    const timeS = this.nowS();
    await this.connection(id).linkFor(sender).write(bytes);
    return timeS;
  }

  async sendBreak(id: string, durationMs: number, sender: Sender): Promise<void> {
    await this.connection(id).linkFor(sender).sendBreak(durationMs);
  }

  async signals(id: string): Promise<InputSignals> {
    return this.connection(id).signals();
  }

  async clear(id: string): Promise<void> {
    this.store.source(id).clear(this.nowS());
  }

  async snapshot(): Promise<Snapshot> {
    const sources = Array.from(this.connections, ([id, connection]) => this.statusOf(id, connection));
    return { originMs: this.originMs, sources, channels: this.store.channels() };
  }

  async events(id: string): Promise<SourceEvent[]> {
    return this.store.source(id).events;
  }

  async frames(id: string, limit: number, which: 'all' | 'unplotted'): Promise<FrameReport[]> {
    return this.store.source(id).frames(limit, which);
  }

  async rawTail(id: string, from: number, most: number): Promise<RawTail> {
    const { raw, open } = this.store.source(id);
    const bytes = raw.read(Math.max(from > raw.end ? 0 : from, raw.end - most), raw.end);
    return { offset: raw.end - bytes.length, bytes, connectionOffset: open?.offset };
  }

  async read(query: SampleQuery): Promise<Points> {
    return this.store.read(query);
  }

  async measure(query: SampleQuery): Promise<Measurement & { unit: string }> {
    return this.store.measure(query);
  }

  async view(request: ViewRequest): Promise<ViewFrame | undefined> {
    return this.store.view(request, this.nowS());
  }

  async tryOut(draft: EngineConfig, sources: string[], channels: string[]): Promise<Trial> {
    return this.store.tryOut(draft, sources, channels, this.nowS());
  }

  private statusOf(id: string, connection: Connection): SourceStatus {
    const { state, data, count, notice } = connection;
    const { decoder, frames, channels } = data.decoding;
    const framesPerS = state === 'connected' ? data.frameRate.perSecond(this.nowS()) : 0;
    const isOutOfView = this.connections.size > 1 && channels.all().some(({ series }) => isAhead(series, this.nowS()));
    const notices = [
      notice ?? diagnose(data, this.nowS(), framesPerS),
      ...Array.from(decoder.notices, (message): Notice => ({ code: 'limit', message })),
      isOutOfView ? CLOCK_AHEAD : undefined,
      channels.all().some(({ series }) => series.start > 0) ? MEMORY_FULL : undefined,
    ];
    return {
      id,
      state,
      connection: count,
      format: decoder.format,
      bytes: data.raw.end,
      frames: frames.counts.plotted,
      rejected: frames.unplotted,
      dropped: data.overruns,
      framesPerS,
      isGuessing: decoder.isGuessing,
      notices: notices.filter((each) => each !== undefined),
    };
  }

  private connection(id: string): Connection {
    this.store.source(id);
    return this.connections.get(id)!;
  }

  private nowS(): number {
    return (nowMs() - this.originMs) / 1000;
  }
}
