import type { Message } from '../../can/dbc';
import { idKey, idText } from '../../can/dbc';
import type { MessageIndex } from '../../can/pgn';
import { destinationOf, EVERYONE, senderOf } from '../../can/pgn';
import { CLASSIC_LENGTH } from '../../can/slcanCommands';
import { LIMITS } from '../../limits';
import type { Unplotted } from '../frames/frameFormat';
import type { CanChannels } from './canChannels';
import type { CanFrame } from './canFrame';
import { InstanceWriter } from './instanceWriter';
import { RawWriter } from './rawWriter';
import { FastPacket, isTransport, Transfer } from './reassembly';
import { SignalWriter } from './signalWriter';

const good = (reason: string): Unplotted => ({ fate: 'header', reason });
const REMOTE = good('A remote frame, which asks for data and has none.');
const UNKNOWN = good('The DBC has no message with this id.');
const NO_SIGNALS = good("It has none of its message's signals.");
const PARTS = {
  part: good('Part of a message that takes several frames.'),
  broken: { fate: 'rejected', reason: 'Part of a longer message, of which a frame is missing.' } satisfies Unplotted,
};
const MOST_TRANSFERS = 1024;

type Writer = SignalWriter | InstanceWriter;
type Identified = Pick<Message, 'id' | 'isExtended'>;

/** What all of a source's buses share. */
export interface Shared {
  index: MessageIndex | undefined;
  channels: CanChannels;
  notices: Set<string>;
  /** Counted over all buses. */
  ids: number;
}

/** One id on one bus: where its frames go, and what has been seen of it. */
export class Route {
  readonly id: string;
  signals: Writer | undefined;
  raw: RawWriter | undefined;
  fastPacket: FastPacket | undefined;
  count = 0;
  firstS = NaN;
  latestS = NaN;
  readonly latest = new Uint8Array(64);
  latestLength = 0;

  constructor(frame: Identified) {
    this.id = idText(frame);
  }
}

export class Bus {
  readonly routes = new Map<number, Route>();
  /** Ids that differ only in priority share one. */
  private readonly writers = new Map<string, Writer>();
  private readonly transfers = new Map<number, Transfer>();

  /** `prefix` begins the ids of its channels. */
  constructor(
    readonly name: Uint8Array,
    readonly prefix: string,
    private readonly shared: Shared,
  ) {}

  /** Nothing, once there are too many. */
  routeOf(frame: Identified): Route | undefined {
    const known = this.routes.get(idKey(frame));
    if (known || this.shared.ids >= LIMITS.canIds) return known;
    const { index, channels, notices } = this.shared;
    const route = new Route(frame);
    route.signals = this.writerFor(frame);
    if (!index) route.raw = new RawWriter(this.prefix, route.id, channels, notices);
    if (index?.matching === 'NMEA 2000' && frame.isExtended && (route.signals?.message.length ?? 0) > CLASSIC_LENGTH)
      route.fastPacket = new FastPacket();
    this.shared.ids++;
    this.routes.set(idKey(frame), route);
    return route;
  }

  /** Returns what the Frames tab says of it. */
  take(frame: CanFrame, route: Route, timeS: number, hasSeconds: boolean): string | Unplotted {
    const { data, length } = frame;
    if (route.count++ === 0) route.firstS = timeS;
    route.latestS = timeS;
    if (frame.kind === 'remote') return REMOTE;
    for (let i = 0; i < length; i++) route.latest[i] = data[i]!;
    route.latestLength = length;
    route.raw?.write(data, length, timeS, hasSeconds);
    if (route.raw) return route.id;
    if (this.shared.index!.isByPgn(frame) && isTransport(frame.id)) return this.transport(frame, timeS);
    const { fastPacket } = route;
    if (!fastPacket || length > CLASSIC_LENGTH) return written(route, data, length, timeS);
    const progress = fastPacket.add(data, length);
    return progress === 'whole' ? written(route, fastPacket.data, fastPacket.length, timeS) : PARTS[progress];
  }

  /** Frames were missed. */
  interrupt(): void {
    this.transfers.clear();
    for (const { raw, fastPacket } of this.routes.values()) {
      raw?.restart();
      fastPacket?.abandon();
    }
  }

  /** A sender's address is always part of the id, unless the DBC names that one, so ids do not depend on who spoke first. */
  writerFor(frame: Identified): Writer | undefined {
    const { index, channels } = this.shared;
    const message = index?.find(frame);
    if (!index || !message) return undefined;
    const isByPgn = index.isByPgn(frame);
    const [sender, destination] = [senderOf(frame.id), destinationOf(frame.id)];
    const parts = [
      ...(isByPgn && sender !== senderOf(message.id) ? [`from ${sender}`] : []),
      ...(isByPgn && destination !== EVERYONE && destination !== destinationOf(message.id)
        ? [`to ${destination}`]
        : []),
    ];
    const origin = {
      bus: this.prefix,
      address: parts.map((part) => part.replace(' ', '')).join('_'),
      words: [...parts, ...(this.prefix ? [`on ${this.prefix}`] : [])],
    };
    const key = `${message.name} ${origin.address}`;
    const matching = isByPgn ? index.matching : 'exact id';
    const writer =
      this.writers.get(key) ??
      (matching === 'NMEA 2000'
        ? new InstanceWriter(message, origin, channels)
        : new SignalWriter(message, matching, origin, channels));
    this.writers.set(key, writer);
    return writer;
  }

  private transport({ id, data, length }: CanFrame, timeS: number): string | Unplotted {
    const { transfers } = this;
    const addresses = id & 0xff_ff;
    if (!transfers.has(addresses) && transfers.size < MOST_TRANSFERS) transfers.set(addresses, new Transfer());
    const transfer = transfers.get(addresses);
    const progress = transfer?.add(id, data, length) ?? 'broken';
    if (progress !== 'whole') return PARTS[progress];
    return written(this.routeOf({ id: transfer!.id, isExtended: true }), transfer!.data, transfer!.length, timeS);
  }
}

function written(route: Route | undefined, data: Uint8Array, length: number, timeS: number): string | Unplotted {
  if (!route?.signals) return UNKNOWN;
  return route.signals.write(data, length, timeS) ? route.signals.message.name : NO_SIGNALS;
}
