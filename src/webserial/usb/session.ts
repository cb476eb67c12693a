import { pause } from '../../core/pause';
import type { LinkListener } from '../../links/link';
import { nowMs } from '../../links/link';
import { bytesIn } from '../packets';
import { LONGEST_DRAIN_MS } from '../ports';
import { nameOf, refusal } from '../refusal';
import { systemOf, whyClaimed, whyDenied } from './explain';
import type { Setting } from './interfaces';
import { configurationOf } from './interfaces';

const READS_IN_FLIGHT = 64;
const MOST_STALLS_IN_A_ROW = 8;

/** One opening of some interfaces of a USB device. */
export class UsbSession {
  private readonly claimed: number[] = [];
  private writing: Promise<unknown> = Promise.resolve();
  private isOver = false;

  constructor(
    readonly device: USBDevice,
    readonly listener: LinkListener,
  ) {}

  async claim(settings: Setting[], isSerial: boolean): Promise<void> {
    const { device } = this;
    const system = systemOf(navigator.userAgent);
    await device.open().catch((error: unknown) => {
      throw nameOf(error) === 'SecurityError' ? refusal('busy', whyDenied(system, device.vendorId)) : error;
    });
    if (!device.configuration) await device.selectConfiguration(configurationOf(device)!.configurationValue);
    for (const { number, alternate } of settings) {
      const own = device.configuration!.interfaces.find(({ interfaceNumber }) => interfaceNumber === number)!;
      if (own.claimed)
        throw refusal('pick', `Another source here has USB interface ${number} open. Disconnect that one first.`);
      await device.claimInterface(number).catch(() => {
        throw refusal('busy', whyClaimed(system, number, isSerial));
      });
      this.claimed.push(number);
      if (own.alternates.length > 1) await device.selectAlternateInterface(number, alternate.alternateSetting);
    }
  }

  /**
   * Hands over each read until the session ends. It rejects if the device goes, or the endpoint keeps stalling.
   * A read of several packets would hold back a full last packet until the device sent more, so one is the default.
   */
  async read(
    { endpointNumber, packetSize }: USBEndpoint,
    take: (packet: Uint8Array) => void | Promise<void>,
    { inFlight = READS_IN_FLIGHT, readPackets = 1 } = {},
  ): Promise<void> {
    const start = (): Promise<USBInTransferResult | undefined> =>
      this.device.transferIn(endpointNumber, packetSize * readPackets).catch(() => undefined);
    for (let stalls = 0; stalls < MOST_STALLS_IN_A_ROW; stalls++) {
      const reads = Array.from({ length: inFlight }, start);
      let isHalted = false;
      while (reads.length > 0) {
        const result = await reads.shift();
        if (this.isOver) return;
        if (!result && !isHalted) throw new Error('A transfer failed.');
        isHalted ||= result?.status === 'stall';
        if (!isHalted) reads.push(start());
        if (result?.status === 'babble') await this.listener.lineError('overrun', nowMs());
        if (!result?.data?.byteLength) continue;
        stalls = 0;
        await take(bytesIn(result.data));
      }
      await this.device.clearHalt('in', endpointNumber);
    }
    throw new Error('The endpoint keeps stalling.');
  }

  async write({ endpointNumber }: USBEndpoint, bytes: Uint8Array): Promise<void> {
    const transfer = this.device.transferOut(endpointNumber, bytes.slice());
    this.writing = transfer.catch(() => undefined);
    const { status } = await transfer.catch((cause: unknown) => {
      throw new Error('The device failed while sending, so some bytes may not have reached it.', { cause });
    });
    if (status === 'ok') return;
    await this.device.clearHalt('out', endpointNumber);
    throw new Error(
      `The device refused the bytes: endpoint ${endpointNumber} stalled. It is cleared, so you can retry.`,
    );
  }

  async lose(): Promise<void> {
    if (this.isOver) return;
    const atMs = nowMs();
    await this.release();
    await this.listener.lost(atMs);
  }

  /** `farewell` runs after what was being written. A device that takes neither does not hold up the closing. */
  async close(farewell?: () => Promise<unknown>): Promise<void> {
    if (this.isOver) return;
    await Promise.race([this.writing.then(farewell).catch(() => undefined), pause(LONGEST_DRAIN_MS)]);
    await this.release();
  }

  /** Another source may have another interface of the same device. */
  private async release(): Promise<void> {
    const { device } = this;
    this.isOver = true;
    const isShared = device.configuration?.interfaces.some(
      ({ claimed, interfaceNumber }) => claimed && !this.claimed.includes(interfaceNumber),
    );
    if (!isShared) return device.close().catch(() => undefined);
    for (const number of this.claimed) await device.releaseInterface(number).catch(() => undefined);
  }
}
