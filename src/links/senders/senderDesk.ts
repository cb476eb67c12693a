import type { Marker } from '../../core/capture/entry';
import type { EngineConfig, Sender } from '../../core/engine/api';
import type { SampleStore } from '../../core/engine/sampleStore';
import type { Answer, RegisterReading } from '../../core/modbus/api';
import type { Bus } from '../../core/modbus/registers';
import type { Payload } from '../../core/project/payload';
import type { SenderOf } from '../../core/project/sender';
import type { ScriptHost } from '../../core/scripts/host';
import type { ControlSend, ControlValue, SenderApi, SenderStatus } from '../../core/send/api';
import { senderFingerprint } from '../../core/send/fingerprint';
import type { Message } from '../../core/send/forward';
import { forwarded } from '../../core/send/forward';
import { Payloads } from '../../core/send/payloads';
import type { Connection } from '../connection';
import { readingsOf } from '../modbus/readings';
import { ArmedSender, problemOf } from './armedSender';
import { Station } from './station';

/** Holds what is armed. It lives in the engine, so neither a busy page nor the project's history can touch that. */
export class SenderDesk implements SenderApi {
  /** Each sender's last arming, which may have ended. */
  private readonly armings = new Map<string, ArmedSender>();
  private readonly stations = new Map<Connection, Station>();
  private readonly payloads: Payloads;

  constructor(
    private readonly store: SampleStore,
    private readonly scripts: ScriptHost,
    private readonly connectionOf: (source: string) => Connection,
  ) {
    this.payloads = new Payloads(store, scripts, (source) => connectionOf(source).nowS());
  }

  configure(config: EngineConfig): void {
    this.payloads.config = config;
    for (const [id, armed] of this.armings) {
      if (senderFingerprint(config, id) === armed.fingerprint) continue;
      armed.isPaused = false;
      armed.disarm('It, or something that it depends on, was changed.');
      if (!config.senders?.[id]) this.armings.delete(id);
    }
    for (const [connection, { controls }] of this.stations) {
      if (config.sources[connection.data.id]?.instance === connection.data.config.instance) continue;
      controls.stop();
      this.stations.delete(connection);
    }
  }

  async encode(payload: Payload, value: ControlValue | undefined, source: string | undefined): Promise<Uint8Array> {
    return this.payloads.bytesOf(payload, value, source).catch((cause: unknown) => {
      const { message, line } = problemOf(cause);
      throw new Error(line ? `Line ${line}: ${message}` : message, { cause });
    });
  }

  async forwarded(sender: SenderOf<'forward'>): Promise<Message[]> {
    const values = await Promise.all(sender.channels.map((id) => this.liveValue(id)));
    return forwarded(sender, (id) => values[sender.channels.indexOf(id)] ?? 0);
  }

  async sendControl(send: ControlSend, sender: Sender): ReturnType<SenderApi['sendControl']> {
    const connection = this.connectionOf(send.source);
    if (connection.data.config.instance !== send.instance)
      throw new Error('Its source was replaced, so nothing was sent.');
    return this.stationOf(connection).controls.add(send, sender);
  }

  async askModbus(source: string, bus: Bus, frame: Uint8Array, sender: Sender): Promise<Answer> {
    return this.stationOf(this.connectionOf(source)).master.askFor(sender, bus, frame);
  }

  async modbusReadings(source: string): Promise<RegisterReading[]> {
    await this.store.settled(source);
    return readingsOf(this.connectionOf(source), [...this.armings.values()]);
  }

  async arm(id: string, fingerprint: string): Promise<void> {
    const { config } = this.payloads;
    if (senderFingerprint(config, id) !== fingerprint)
      throw new Error('The sender has changed since it was shown. Look at it again.');
    if (this.armings.get(id)?.signal.aborted === false) return;
    const sender = config.senders![id]!;
    const connection = this.connectionOf(sender.source);
    const armed = new ArmedSender(sender, fingerprint, connection);
    this.armings.set(id, armed);
    this.stationOf(connection).start(armed);
  }

  async disarm(id: string | undefined, reason: string): Promise<void> {
    for (const [each, armed] of this.armings) {
      if (each !== (id ?? each)) continue;
      armed.isPaused = false;
      armed.disarm(reason);
    }
    if (id === undefined) for (const { controls } of this.stations.values()) controls.stop();
  }

  async reset(): Promise<void> {
    void this.disarm(undefined, 'Another project was opened.');
    this.armings.clear();
  }

  async status(): Promise<Record<string, SenderStatus>> {
    return Object.fromEntries(Array.from(this.armings, ([id, { status }]) => [id, status]));
  }

  async liveValue(channel: string): Promise<ControlValue | undefined> {
    try {
      return this.payloads.liveValue(channel);
    } catch {
      return undefined;
    }
  }

  async sends(
    id: string,
    { from = -Infinity, to = Infinity, last }: Parameters<SenderApi['sends']>[1],
  ): Promise<Marker[]> {
    const source = this.store.source(id);
    const [fromS, toS] = [source.toArrival(from), source.toArrival(to)];
    return source.decoding.log.sends
      .filter(({ timeS }) => timeS >= fromS && timeS <= toS)
      .slice(-last)
      .map(({ timeS, text }) => ({ timeS: source.toAxis(timeS), text }));
  }

  private stationOf(connection: Connection): Station {
    const armed = (): ArmedSender[] =>
      Object.keys(this.payloads.config.senders ?? {})
        .flatMap((id) => this.armings.get(id) ?? [])
        .filter((each) => each.connection === connection && !each.signal.aborted);
    const station = this.stations.get(connection) ?? new Station(connection, armed, this.payloads, this.scripts);
    this.stations.set(connection, station);
    return station;
  }
}
