import { AlarmDesk } from '../core/alarms/desk';
import type { Measurement } from '../core/analysis/measure';
import { Journal } from '../core/audit/journal';
import { Library } from '../core/capture/library';
import type { CaptureStorage } from '../core/capture/storage';
import type { Finding } from '../core/decode/decoder';
import { problemWith } from '../core/decode/decoderStart';
import type {
  EngineApi,
  EngineConfig,
  FrameReport,
  Grant,
  Hearing,
  HexRow,
  InputSignals,
  Overview,
  RawTail,
  SampleQuery,
  Samples,
  Sender,
  Snapshot,
  SourceEvent,
  Trial,
  ViewFrame,
  ViewRequest,
  Written,
} from '../core/engine/api';
import type { Evidence } from '../core/engine/evidence';
import { evidenceOf } from '../core/engine/evidence';
import { hexRows, recentFrames } from '../core/engine/frameReports';
import { addMarker, eventsOf, removeMarker } from '../core/engine/markers';
import { SampleStore } from '../core/engine/sampleStore';
import type { EngineMeans } from '../core/engine/sourceData';
import type { DecoderConfig } from '../core/project/decoding';
import { sourceOf } from '../core/project/keys';
import type { LinkConfig } from '../core/project/source';
import type { ScriptHost } from '../core/scripts/host';
import { PageStore } from '../core/series/pages';
import { Connection } from '../links/connection';
import type { Link } from '../links/link';
import { nowMs } from '../links/link';
import { pause } from '../core/pause';
import { SenderDesk } from '../links/senders/senderDesk';
import type { WithImporter } from './captureDesk';
import { CaptureDesk } from './captureDesk';
import { ConsoleDesk } from './consoleDesk';
import { InstrumentDesk } from './instrumentDesk';
import { diskStatus, statusOf } from './sourceStatus';
import { TerminalDesk } from './terminalDesk';

/** A change waits this long for its decoding, so that a short capture is simply done. */
const DECODING_PATIENCE_MS = 200;

export interface Platform {
  createLink: (config: LinkConfig) => Link;
  beforeConnect: (config: LinkConfig) => Promise<void>;
  storage: CaptureStorage;
  room: { readonly isLow: boolean };
  withImporter: WithImporter;
  scripts: ScriptHost;
  /** The most of a read that is decoded before anything else gets a turn. By default, all of it. */
  sliceBytes?: number;
}

/** What runs in the engine worker: captures, their samples, and a connection for each source that feeds them. */
export class Engine implements EngineApi {
  readonly connections = new Map<string, Connection>();
  readonly pages = new PageStore();
  readonly journal = new Journal(Date.now);
  readonly library: Library;
  readonly captures: CaptureDesk;
  readonly alarms: AlarmDesk;
  readonly instruments: InstrumentDesk;
  readonly senders: SenderDesk;
  readonly terminals: TerminalDesk;
  readonly consoles = new ConsoleDesk((id) => this.connection(id));
  private readonly store: SampleStore;
  private readonly means: EngineMeans;

  constructor(private readonly platform: Platform) {
    const library = (this.library = new Library(platform.storage, () => crypto.randomUUID()));
    this.means = { library, pages: this.pages, scripts: platform.scripts, originMs: Math.floor(nowMs()) };
    this.store = new SampleStore(this.means);
    this.captures = new CaptureDesk(library, this.store, platform.withImporter, () => this.nowS());
    this.alarms = new AlarmDesk(this.store, this.means, () => this.nowS());
    this.instruments = new InstrumentDesk(library, this.store, platform.scripts, () => this.nowS());
    this.terminals = new TerminalDesk(library, this.store, (id) => this.connection(id));
    this.senders = new SenderDesk(this.store, platform.scripts, (id) => this.connection(id));
  }

  /** Puts 0 of the live axis at another time. Only before there are sources. */
  setOrigin(originMs: number): void {
    this.means.originMs = Math.floor(originMs);
  }

  /** Housekeeping, to be called a few times a second. */
  tick(): void {
    for (const { data } of this.connections.values()) data.tick(this.nowS());
    this.journal.tick();
    this.library.tick();
    this.alarms.check();
    this.store.tick();
  }

  async configure(config: EngineConfig): Promise<void> {
    // First, so that nothing is sent under settings that nobody has armed.
    this.senders.configure(config);
    this.alarms.configure(config, () => this.store.configure(config));
    const steps = [];
    for (const [id, connection] of this.connections) {
      const isKept = id in config.sources && this.store.source(id) === connection.data;
      steps.push(isKept ? this.follow(connection) : connection.disconnect('disconnected'));
      if (!isKept) this.connections.delete(id);
    }
    for (const [id, { link }] of Object.entries(config.sources)) {
      if (this.connections.has(id)) continue;
      const { store, platform, means, journal } = this;
      this.connections.set(
        id,
        new Connection(store.source(id), platform.createLink(link), means.originMs, journal, platform.sliceBytes),
      );
    }
    await Promise.all([...steps, Promise.race([this.store.settled(), pause(DECODING_PATIENCE_MS)])]);
  }

  async connect(id: string, grant?: Grant): Promise<void> {
    const connection = this.connection(id);
    await Promise.all([connection.connect(grant), this.platform.beforeConnect(connection.data.config.link)]);
  }

  /** Gives a source a link that lives elsewhere, or a fresh one of the engine's own. Set its kind first. */
  async assignLink(id: string, link: Link | undefined): Promise<void> {
    const connection = this.connection(id);
    await connection.replaceLink(link ?? this.platform.createLink(connection.data.config.link));
  }

  async disconnect(id: string, state: 'disconnected' | 'released'): Promise<void> {
    await this.connection(id).disconnect(state);
  }

  async write(id: string, bytes: Uint8Array, sender: Sender, topic?: string): Promise<Written> {
    return this.connection(id).write(bytes, sender, undefined, topic);
  }

  async sendBreak(id: string, durationMs: number, sender: Sender): Promise<void> {
    const connection = this.connection(id);
    const link = connection.linkFor(sender);
    if (!link.sendBreak) throw new Error(`${connection.data.config.name} has no serial line to break.`);
    connection.data.intake.note('setting', `Sent a break of ${durationMs} ms`, this.nowS());
    connection.log('write', `a break of ${durationMs} ms`, sender);
    await link.sendBreak(durationMs);
  }

  async signals(id: string): Promise<InputSignals> {
    return this.connection(id).signals();
  }

  async clear(id: string): Promise<void> {
    const source = this.store.source(id);
    if (source.config.link.kind === 'capture')
      throw new Error(`${source.config.name} is a recording. Remove the source instead.`);
    this.alarms.check();
    source.clear(this.nowS());
  }

  async snapshot(): Promise<Snapshot> {
    const { connections, store, library, platform } = this;
    const hasCompany = [...store.sources.values()].filter(({ recorder }) => recorder).length > 1;
    return {
      axes: store.views.axes(this.means.originMs),
      disk: diskStatus([...library.recorders.values()], platform.room.isLow),
      sources: Array.from(connections.values(), (connection) => statusOf(connection, hasCompany, this.nowS())),
      channels: store.channels(),
    };
  }

  async evidence(id: string): Promise<Evidence> {
    return evidenceOf(this.store, id, this.nowS());
  }

  async events(id: string): Promise<SourceEvent[]> {
    return eventsOf(this.store.source(id));
  }

  async frames(id: string, limit: number, which: 'all' | 'unplotted'): Promise<FrameReport[]> {
    const source = this.store.source(id);
    return recentFrames(source.decoding, limit, which).map((frame) => ({
      ...frame,
      timeS: frame.timeS + source.shiftS,
    }));
  }

  async hex(id: string, limit: number): Promise<HexRow[]> {
    return hexRows(this.store.source(id).decoding, limit);
  }

  async problemWith(decoder: DecoderConfig): Promise<string | undefined> {
    return problemWith(decoder);
  }

  listen(id: string, baudRate: number): Promise<Hearing> {
    return this.connection(id).listen(baudRate);
  }

  async understood(id: string): Promise<Finding[]> {
    const { decoder, origin } = this.store.source(id).decoding;
    return [...(origin.encoding ? [{ label: 'Encoding', value: origin.encoding }] : []), ...decoder.understood];
  }

  async settled(id?: string): Promise<void> {
    await this.store.settled(id);
    const failure = id && this.store.sources.get(id)?.failure;
    if (failure) throw new Error(failure);
  }

  async rawTail(id: string, from: number, most: number): Promise<RawTail> {
    const { decoding, intake, capture } = this.store.source(id);
    const { raw } = decoding;
    const bytes = raw.read(Math.max(from > raw.end ? 0 : from, raw.end - most), raw.end);
    return { capture: capture?.id, offset: raw.end - bytes.length, bytes, connectionOffset: intake.open?.offset };
  }

  async read(query: SampleQuery): Promise<Samples> {
    await this.store.settled(sourceOf(query.id));
    return this.store.read(query);
  }

  async measure(query: SampleQuery): Promise<Measurement & { unit: string }> {
    await this.store.settled(sourceOf(query.id));
    return this.store.measure(query);
  }

  async view(request: ViewRequest): Promise<ViewFrame | undefined> {
    return this.store.view(request, this.nowS());
  }

  async overview(axis: string, channel: string | undefined, pixels: number): Promise<Overview> {
    return this.store.views.overview(axis, channel, pixels, this.nowS());
  }

  async addMarker(id: string, text: string, timeS: number | undefined): Promise<number> {
    return addMarker(this.store.source(id), text, timeS, this.nowS());
  }

  async removeMarker(id: string, timeS: number): Promise<void> {
    removeMarker(this.store.source(id), timeS);
  }

  async tryOut(draft: EngineConfig, sources: string[], channels: string[]): Promise<Trial> {
    return this.store.tryOut(draft, sources, channels, this.nowS());
  }

  private follow(connection: Connection): Promise<void> {
    const { link } = connection.data.config;
    return link.kind === connection.linkKind
      ? connection.followSettings()
      : connection.replaceLink(this.platform.createLink(link));
  }

  private connection(id: string): Connection {
    this.store.source(id);
    return this.connections.get(id)!;
  }

  private nowS(): number {
    return (nowMs() - this.means.originMs) / 1000;
  }
}
