import type { Notice } from '../../core/engine/api';
import type { LinkConfig, LinkOf } from '../../core/project/source';
import type { Link, LinkListener } from '../../links/link';
import { Finder } from '../finder';
import { CLOSED, lacking, noticeOf, Refusal, refusal } from '../refusal';
import { UsbSession } from './session';

const FORGOTTEN =
  'The device has no USB serial number, so once it is unplugged nothing tells it from another. Plug it in, and choose it again.';

export const noWebUsb = (): Refusal => lacking('WebUSB', 'Chrome or Edge, on a computer or on Android');

export const usbFinder = (usb: USB | undefined): Finder<USBDevice> | undefined =>
  usb && new Finder(usb, ({ vendorId, productId, serialNumber }) => `${vendorId} ${productId} ${serialNumber ?? ''}`);

/** What the two kinds of WebUSB link share. One runs in the engine worker, or on the page for a device with a twin. */
export abstract class UsbLink<Config extends LinkOf<'usb' | 'usbSerial'>> implements Link {
  private session: UsbSession | undefined;

  constructor(
    private readonly finder: Finder<USBDevice> | undefined,
    private device?: USBDevice,
  ) {}

  async open(config: LinkConfig, listener: LinkListener): Promise<Notice | undefined> {
    const { finder } = this;
    if (!finder) return noWebUsb().notice;
    return finder.changes.take(async () => {
      let session: UsbSession | undefined;
      try {
        session = new UsbSession(await this.find(finder, config as Config), listener);
        await this.start(session, config as Config);
        this.session = session;
        return undefined;
      } catch (error) {
        await session?.close();
        return noticeOf(error);
      }
    });
  }

  async close(): Promise<void> {
    await this.finder?.changes.take(async () => this.session?.close(() => this.farewell()));
    this.session = undefined;
  }

  abstract adjust(config: LinkConfig): Promise<boolean>;
  abstract write(bytes: Uint8Array): Promise<void>;
  protected abstract start(session: UsbSession, config: Config): Promise<void>;
  protected async farewell(): Promise<void> {}

  protected openSession(): UsbSession {
    if (!this.session) throw new Error(CLOSED);
    return this.session;
  }

  private async find(
    finder: Finder<USBDevice>,
    { usbVendorId, usbProductId, serialNumber }: Config,
  ): Promise<USBDevice> {
    const fits = (device: USBDevice): boolean =>
      device.vendorId === usbVendorId &&
      device.productId === usbProductId &&
      (serialNumber === undefined || device.serialNumber === serialNumber);
    const held = this.device && fits(this.device) ? this.device : undefined;
    // Settings with no serial number fit any such device, but the one that comes back must be the one that went.
    const found = await finder.find(
      (device) => fits(device) && (!held || device.serialNumber === held.serialNumber),
      held,
    );
    if (held && found !== held && !held.serialNumber) throw refusal('pick', FORGOTTEN);
    if ('code' in found) throw new Refusal(found);
    return (this.device = found);
  }
}
