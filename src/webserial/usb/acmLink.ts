// USB's standard serial port: the Abstract Control Model of CDC's PSTN subclass.
import { joinBytes, viewOf } from '../../core/bytes';
import type { InputSignals } from '../../core/engine/api';
import { describeLine } from '../../core/lineSpeed';
import type { SerialSettings } from '../../core/project/serialSettings';
import type { LinkConfig, LinkOf } from '../../core/project/source';
import { nowMs } from '../../links/link';
import { pause } from '../../core/pause';
import { differsOnlyInLines } from '../ports';
import { refusal } from '../refusal';
import { whyNotSerial } from './explain';
import type { AcmPort } from './interfaces';
import { acmPorts, endpointsOf } from './interfaces';
import type { UsbSession } from './session';
import { UsbLink } from './usbLink';

type Config = LinkOf<'usbSerial'>;

const REQUESTS = { setLineCoding: 0x20, setControlLineState: 0x22, sendBreak: 0x23 };
const UNTIL_FURTHER_NOTICE = 0xffff;
const PARITIES = { none: 0, odd: 1, even: 2 };
const PLAINEST_LINE = { baudRate: 9600, dataBits: 8, parity: 'none', stopBits: 1 } as const;

const NOTIFICATION = { requestType: 0xa1, serialState: 0x20, headBytes: 8 };
const LEVELS = { dataCarrierDetect: 0x01, dataSetReady: 0x02, ringIndicator: 0x08 };
const EVENTS = [
  ['break', 0x04],
  ['framing', 0x10],
  ['parity', 0x20],
  ['overrun', 0x40],
] as const;

function lineCoding({
  baudRate,
  stopBits,
  parity,
  dataBits,
}: Pick<SerialSettings, keyof typeof PLAINEST_LINE>): Uint8Array<ArrayBuffer> {
  const coding = Uint8Array.of(0, 0, 0, 0, stopBits === 2 ? 2 : 0, PARITIES[parity], dataBits);
  viewOf(coding).setUint32(0, baudRate, true);
  return coding;
}

export class AcmLink extends UsbLink<Config> {
  private opening!: { session: UsbSession; port: AcmPort; config: Config };
  private state = 0;

  async adjust(config: LinkConfig): Promise<boolean> {
    if (config.kind !== 'usbSerial' || !differsOnlyInLines(config, this.opening.config)) return false;
    return this.setLines(config).catch(() => false);
  }

  async write(bytes: Uint8Array): Promise<void> {
    await this.openSession().write(endpointsOf(this.opening.port.data, 'out', 'bulk')[0]!, bytes);
  }

  async sendBreak(durationMs: number): Promise<void> {
    // Much firmware takes any duration as "on", so the end is sent too.
    if (!(await this.request('sendBreak', UNTIL_FURTHER_NOTICE))) throw new Error('This device cannot send a break.');
    await pause(durationMs);
    await this.request('sendBreak', 0);
  }

  /** The standard has no CTS. USB makes the sender wait by itself, so it counts as on. */
  async signals(): Promise<InputSignals> {
    const isOn = (line: keyof typeof LEVELS): boolean => (this.state & LEVELS[line]) !== 0;
    return {
      clearToSend: true,
      dataCarrierDetect: isOn('dataCarrierDetect'),
      dataSetReady: isOn('dataSetReady'),
      ringIndicator: isOn('ringIndicator'),
    };
  }

  protected async start(session: UsbSession, config: Config): Promise<void> {
    const port = acmPorts(session.device).find(
      ({ control }) => control.number === (config.interface ?? control.number),
    );
    if (!port) throw refusal('pick', whyNotSerial(session.device));
    this.opening = { session, port, config };
    this.state = 0;
    await session.claim([...new Set([port.control, port.data])], true);
    // A device with no UART behind it may refuse every line coding, and reads well without.
    if (
      !(await this.request('setLineCoding', 0, lineCoding(config))) &&
      (await this.request('setLineCoding', 0, lineCoding(PLAINEST_LINE)))
    )
      throw refusal('busy', `The device refuses ${describeLine(config)}. Choose another baud rate or framing.`);
    await this.setLines(config);
    session
      .read(endpointsOf(port.data, 'in', 'bulk')[0]!, (packet) => session.listener.data(packet, nowMs()))
      .catch(() => session.lose());
    const [notifications] = endpointsOf(port.control, 'in', 'interrupt');
    if (notifications) this.followState(session, notifications).catch(() => undefined);
  }

  /** As a system's driver does, so that the firmware knows that nobody is listening. */
  protected override async farewell(): Promise<void> {
    await this.setLines({ dtr: false, rts: false });
  }

  private setLines({ dtr, rts }: Pick<SerialSettings, 'dtr' | 'rts'>): Promise<boolean> {
    return this.request('setControlLineState', Number(dtr) | (Number(rts) << 1));
  }

  /** Resolves to whether the device took it. */
  private async request(name: keyof typeof REQUESTS, value: number, data?: Uint8Array<ArrayBuffer>): Promise<boolean> {
    const { session, port } = this.opening;
    const { status } = await session.device.controlTransferOut(
      { requestType: 'class', recipient: 'interface', request: REQUESTS[name], value, index: port.control.number },
      data ?? new Uint8Array(0),
    );
    return status === 'ok';
  }

  /** A notification has ten bytes, and the endpoint's packets often only eight. */
  private followState(session: UsbSession, endpoint: USBEndpoint): Promise<void> {
    const { requestType, serialState, headBytes } = NOTIFICATION;
    let begun = new Uint8Array(0);
    const take = async (packet: Uint8Array): Promise<void> => {
      const message = joinBytes([begun, packet]);
      const isWhole = message.length >= headBytes && message.length >= headBytes + viewOf(message).getUint16(6, true);
      const goesOn = !isWhole && message[0] === requestType && packet.length === endpoint.packetSize;
      begun = goesOn ? message : new Uint8Array(0);
      if (!isWhole || message[0] !== requestType || message[1] !== serialState) return;
      const state = (this.state = message[headBytes] ?? 0);
      for (const [error, bit] of EVENTS) if (state & bit) await session.listener.lineError(error, nowMs());
    };
    return session.read(endpoint, take, { inFlight: 2 });
  }
}
