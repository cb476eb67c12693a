import type { ChosenDevice, HardwareService } from '../core/hardware/offer';
import type { HardwareKind } from '../core/project/hardwareLinks';
import type { Link } from '../links/link';
import type { PageHardware } from '../webserial/page/hardware';

/** Loads the code for USB, Bluetooth, HID and the microphone when one of them is first used. */
export class HardwareSession implements HardwareService {
  readonly hasOnlyUsb = !navigator.serial && Boolean(navigator.usb);
  chosen: ChosenDevice | undefined;
  private loading: Promise<PageHardware> | undefined;

  constructor(private readonly assignLink: (sourceId: string, link: Link | undefined) => Promise<void>) {}

  async choose(kind: HardwareKind, service: string | undefined): Promise<ChosenDevice> {
    return (this.chosen = await (await this.load()).choose(kind, service));
  }

  async createLink(kind: HardwareKind): Promise<Link> {
    return (await this.load()).createLink(kind);
  }

  private load(): Promise<PageHardware> {
    return (this.loading ??= import('../webserial/page/hardware').then(
      (module) => new module.PageHardware(this.assignLink),
    ));
  }
}
