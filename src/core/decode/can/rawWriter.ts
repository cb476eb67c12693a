import { LIMITS } from '../../limits';
import type { DiscoveredChannel } from '../../series/channelSet';
import type { CanChannels } from './canChannels';

const RATE_WINDOW_S = 0.5;
/** The rest is kept for rates, so that ids that come late still show. */
const CHANNELS_FOR_BYTES = 0.75 * LIMITS.channelsPerSource;
const BYTES_LEFT_OUT = 'The bus has too many ids to plot every byte. Drop its DBC file here to see signals instead.';

/** Without a DBC, an id has a channel for its rate and one for each byte. */
export class RawWriter {
  private readonly bytes: (DiscoveredChannel | null)[] = [];
  private rate: DiscoveredChannel | null | undefined;
  private windowS = NaN;
  private inWindow = 0;

  constructor(
    private readonly bus: string,
    private readonly id: string,
    private readonly channels: CanChannels,
    private readonly notices: Set<string>,
  ) {}

  write(data: Uint8Array, length: number, timeS: number, hasSeconds: boolean): void {
    const { bytes } = this;
    if (hasSeconds) this.count(timeS);
    while (bytes.length < length) {
      const hasRoom = this.channels.size < CHANNELS_FOR_BYTES;
      if (!hasRoom) this.notices.add(BYTES_LEFT_OUT);
      bytes.push(hasRoom ? this.channel(`byte ${bytes.length}`, '') : null);
    }
    for (let i = 0; i < length; i++) bytes[i]?.series.append(timeS, data[i]!);
  }

  /** The time that the link was down says nothing of the rate. */
  restart(): void {
    this.windowS = NaN;
  }

  private count(timeS: number): void {
    const elapsedS = timeS - this.windowS;
    if (this.rate === undefined) this.rate = this.channel('rate', 'Hz');
    this.inWindow++;
    if (elapsedS < RATE_WINDOW_S) return;
    if (elapsedS > 0) this.rate?.series.append(timeS, Number((this.inWindow / elapsedS).toPrecision(4)));
    this.windowS = timeS;
    this.inWindow = 0;
  }

  private channel(what: string, unit: string): DiscoveredChannel | null {
    const title = `${this.bus} 0x${this.id}`.trim();
    return this.channels.get({
      path: [this.bus, 'id', this.id, what.replace(' ', '')],
      name: `${title} ${what}`,
      unit,
      featured: unit ? 'Frames a second' : title,
    });
  }
}
