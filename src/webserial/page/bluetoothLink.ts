import type { Notice } from '../../core/engine/api';
import { pause } from '../../core/pause';
import type { LinkConfig, LinkOf } from '../../core/project/source';
import { messageOf } from '../../core/text';
import { Turns } from '../../core/turns';
import type { Link, LinkListener } from '../../links/link';
import { nowMs } from '../../links/link';
import { bytesIn, cutUp, marked } from '../packets';
import { LONGEST_DRAIN_MS } from '../ports';
import type { Refusal } from '../refusal';
import { CLOSED, lacking, nameOf, noticeOf, refusal } from '../refusal';
import { characteristicFor, fullUuid, NORDIC_UART } from './gatt';

type Config = LinkOf<'bluetooth'>;

/** Some systems go on looking for an absent device for ever. */
const CONNECT_TIMEOUT_MS = 15_000;
const NO_ANSWER =
  'The Bluetooth device does not answer. Check that it is on and near, that Bluetooth is on, and that no phone or other program is connected to it.';
const KEPT_MS = 3000;
const OUT_OF_REACH: Notice = {
  code: 'unplugged',
  message: 'The Bluetooth device is off or out of range. Reading resumes when it is back.',
};
const FORGOTTEN = 'The browser does not keep Bluetooth devices from one visit to the next. Choose the device again.';

export const noWebBluetooth = (): Refusal =>
  lacking('Web Bluetooth', 'Chrome or Edge (on Linux, with chrome://flags/#enable-experimental-web-platform-features)');

export async function connectGatt({ gatt }: BluetoothDevice): Promise<BluetoothRemoteGATTServer> {
  const answered = new AbortController();
  const server = await Promise.race([
    gatt!.connect().catch(() => undefined),
    pause(CONNECT_TIMEOUT_MS, answered.signal),
  ]);
  answered.abort();
  if (server) return server;
  throw refusal('busy', NO_ANSWER);
}

async function characteristicsOf(
  server: BluetoothRemoteGATTServer,
  service: string,
): Promise<BluetoothRemoteGATTCharacteristic[]> {
  try {
    return await (await server.getPrimaryService(fullUuid(service))).getCharacteristics();
  } catch (error) {
    if (nameOf(error) === 'SecurityError')
      throw refusal('pick', `The browser has not allowed service ${service}. Choose the device again.`);
    if (nameOf(error) === 'NotFoundError')
      throw refusal('pick', `The device has no service ${service}. Check the UUID in the source's settings.`);
    throw error;
  }
}

/** The sources that share a device share its one connection, which the last of them closes. */
export class GattUsers {
  private readonly users = new Map<object, BluetoothDevice>();

  join(user: object, device: BluetoothDevice): void {
    this.users.set(user, device);
  }

  leave(user: object): void {
    const device = this.users.get(user);
    this.users.delete(user);
    if (![...this.users.values()].includes(device!)) device?.gatt?.disconnect();
  }
}

/** One characteristic that notifies and one that takes writes, as in Nordic UART. Only a page has Web Bluetooth. */
export class BluetoothLink implements Link {
  private session:
    { ending: AbortController; out: BluetoothRemoteGATTCharacteristic | undefined; config: Config } | undefined;
  /** A device takes one operation at a time. */
  private readonly writes = new Turns();

  constructor(
    private readonly users: GattUsers,
    private device?: BluetoothDevice,
  ) {}

  async open(link: LinkConfig, listener: LinkListener): Promise<Notice | undefined> {
    const config = link as Config;
    const ending = new AbortController();
    const { signal } = ending;
    try {
      const device = await this.find(config);
      this.users.join(this, device);
      const all = await characteristicsOf(await connectGatt(device), config.service ?? NORDIC_UART);
      const source = characteristicFor(all, 'notify', config.notify);
      const out = characteristicFor(all, 'write', config.write);
      const receive = (): void => void listener.data(marked(bytesIn(source!.value), config.packets), nowMs());
      source?.addEventListener('characteristicvaluechanged', receive, { signal });
      await source?.startNotifications().catch((error: unknown) => {
        throw refusal(
          'busy',
          `The device refused to send notifications. It may need pairing first, in the system's Bluetooth settings. ${messageOf(error)}`,
        );
      });
      const lose = (): void => {
        this.end();
        void listener.lost(nowMs(), OUT_OF_REACH);
      };
      device.addEventListener('gattserverdisconnected', lose, { signal });
      this.session = { ending, out, config };
      return undefined;
    } catch (error) {
      ending.abort();
      this.users.leave(this);
      return noticeOf(error);
    }
  }

  async close(): Promise<void> {
    await Promise.race([this.writes.take(async () => undefined), pause(LONGEST_DRAIN_MS)]);
    this.end();
  }

  /** Looking for the device can take many seconds. The connection is kept a moment for the opening that follows. */
  async obstacle(): Promise<Notice | undefined> {
    const probe = {};
    this.users.join(probe, this.device!);
    const problem = await connectGatt(this.device!).then(
      () => undefined,
      () => OUT_OF_REACH,
    );
    setTimeout(() => this.users.leave(probe), problem ? 0 : KEPT_MS);
    return problem;
  }

  async adjust(): Promise<boolean> {
    return false;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (!this.session) throw new Error(CLOSED);
    const { out, config, ending } = this.session;
    if (!out)
      throw new Error(
        "No characteristic is chosen to send to, so nothing was sent. Name one in the source's settings.",
      );
    await this.writes.take(async () => {
      try {
        for (const part of cutUp(bytes, config.writeBytes)) {
          ending.signal.throwIfAborted();
          // A write that is answered cannot overrun the device.
          await (out.properties.write ? out.writeValueWithResponse(part) : out.writeValueWithoutResponse(part));
        }
      } catch (cause) {
        const advice = `It may need pairing, or fewer than ${config.writeBytes} bytes in a write.`;
        throw new Error(
          `The device did not take all the bytes. ${ending.signal.aborted ? 'It has disconnected.' : advice}`,
          { cause },
        );
      }
    });
  }

  private end(): void {
    this.session?.ending.abort();
    this.session = undefined;
    this.users.leave(this);
  }

  /** An id belongs to one device, so there are no twins. */
  private async find({ deviceId }: Config): Promise<BluetoothDevice> {
    if (this.device && this.device.id === deviceId) return this.device;
    const bluetooth = navigator.bluetooth as Partial<Bluetooth> | undefined;
    if (!bluetooth) throw noWebBluetooth();
    const device = (await bluetooth.getDevices?.())?.find(({ id }) => id === deviceId);
    if (!device)
      throw refusal('pick', deviceId === undefined ? 'No Bluetooth device is chosen yet. Choose one.' : FORGOTTEN);
    return (this.device = device);
  }
}
