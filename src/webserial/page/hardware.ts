import type { ChosenDevice, Offer } from '../../core/hardware/offer';
import type { HardwareKind } from '../../core/project/hardwareLinks';
import { messageOf } from '../../core/text';
import type { Link } from '../../links/link';
import { nameOf } from '../refusal';
import { AcmLink } from '../usb/acmLink';
import { EndpointLink } from '../usb/endpointLink';
import { noWebUsb, usbFinder } from '../usb/usbLink';
import { BluetoothLink, GattUsers, noWebBluetooth } from './bluetoothLink';
import { fullUuid, KNOWN_SERVICES } from './gatt';
import { hidFinder, HidLink, noWebHid } from './hidLink';
import { MicrophoneLink } from './microphoneLink';
import { bluetoothWays, hidWay, isReadable, microphoneWays, usbWays } from './offers';

/** A browser gives the same answer when the user closes a chooser and when the site is blocked from showing it. */
const nothingChosen = (advice: string): Error =>
  new Error(
    `No device was chosen. If yours was not listed, ${advice} If no list appeared, allow such devices in this site's settings.`,
  );

const ADVICE = {
  usb: 'check that its cable carries data. A phone needs an OTG adapter.',
  bluetooth:
    'check that it advertises and that nothing else is connected to it. Classic Bluetooth devices are serial ports.',
  hid: 'note that browsers hide keyboards, mice and security keys.',
};

const orExplain = <Device>(request: Promise<Device>, advice: string): Promise<Device> =>
  request.catch((cause: unknown) => {
    throw nameOf(cause) === 'NotFoundError'
      ? nothingChosen(advice)
      : new Error(`The browser did not show its chooser. ${messageOf(cause)}`, { cause });
  });

/** The page's side of USB, Bluetooth, HID and the microphone: the choosers, and the links that a worker cannot have. */
export class PageHardware {
  private readonly usb = usbFinder(navigator.usb);
  private readonly hid = hidFinder(navigator.hid);
  private readonly gattUsers = new GattUsers();

  constructor(private readonly assignLink: (sourceId: string, link: Link | undefined) => Promise<void>) {}

  /** For a source whose device was not chosen during this visit. */
  createLink(kind: HardwareKind): Link {
    if (kind === 'bluetooth') return new BluetoothLink(this.gattUsers);
    return kind === 'hid' ? new HidLink(this.hid) : new MicrophoneLink();
  }

  async choose(kind: HardwareKind, service: string | undefined): Promise<ChosenDevice> {
    if (kind === 'bluetooth') return this.chooseBluetooth(service);
    if (kind === 'hid') return this.chooseHid();
    if (kind === 'microphone')
      return this.chosen({ name: 'Microphone', ways: await microphoneWays() }, () => undefined);
    return this.chooseUsb(kind === 'usbSerial');
  }

  private async chooseUsb(isSerialOnly: boolean): Promise<ChosenDevice> {
    const { usb } = this;
    if (!usb) throw noWebUsb();
    const device = await orExplain(navigator.usb.requestDevice({ filters: [] }), ADVICE.usb);
    await usb.survey();
    const ways = usbWays(device, isSerialOnly);
    const hasTwin = usb.hasTwin(device);
    // A device cannot be posted to a worker, which finds it again by its ids. So the page keeps a twin.
    const linkFor = (way: number): Link | undefined =>
      hasTwin ? new (ways[way]!.link.kind === 'usb' ? EndpointLink : AcmLink)(usb, device) : undefined;
    return this.chosen({ name: device.productName || 'USB device', ways }, linkFor, () => hasTwin);
  }

  private async chooseBluetooth(service: string | undefined): Promise<ChosenDevice> {
    if (!navigator.bluetooth) throw noWebBluetooth();
    if (!(await navigator.bluetooth.getAvailability()))
      throw new Error('The browser finds no Bluetooth adapter. Turn Bluetooth on, and let the browser use it.');
    const optionalServices = [
      ...new Set([...(service ? [service] : []), ...Object.keys(KNOWN_SERVICES)].map(fullUuid)),
    ];
    // Few devices advertise the services that they have.
    const device = await orExplain(
      navigator.bluetooth.requestDevice({ acceptAllDevices: true, optionalServices }),
      ADVICE.bluetooth,
    );
    const visit = {};
    this.gattUsers.join(visit, device);
    const ways = await bluetoothWays(device, optionalServices).finally(() => this.gattUsers.leave(visit));
    return this.chosen(
      { name: device.name || 'Bluetooth device', ways },
      () => new BluetoothLink(this.gattUsers, device),
    );
  }

  private async chooseHid(): Promise<ChosenDevice> {
    const { hid } = this;
    if (!hid) throw noWebHid();
    const all = await orExplain(navigator.hid.requestDevice({ filters: [] }), ADVICE.hid);
    if (all.length === 0) throw nothingChosen(ADVICE.hid);
    const parts = all.filter(isReadable);
    if (parts.length === 0)
      throw new Error(
        'This device has no input report that a page may read. Browsers hide those of keyboards, mice and security keys.',
      );
    await hid.survey();
    const offer = { name: parts[0]!.productName || 'HID device', ways: parts.map(hidWay) };
    return this.chosen(
      offer,
      (way) => new HidLink(hid, parts[way]),
      (way) => hid.hasTwin(parts[way]!),
    );
  }

  private chosen(
    offer: Offer,
    linkFor: (way: number) => Link | undefined,
    hasTwin: ChosenDevice['hasTwin'] = () => false,
  ): ChosenDevice {
    return { ...offer, hasTwin, assignTo: (sourceId, way) => this.assignLink(sourceId, linkFor(way)) };
  }
}
