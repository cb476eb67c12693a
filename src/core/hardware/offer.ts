import type { HardwareKind, HardwareLinkConfig } from '../project/hardwareLinks';
import type { LinkConfig } from '../project/source';

/** One way to read a chosen device: an interface, a service or an input. */
export interface Way {
  label: string;
  link: HardwareLinkConfig;
  /** What the device has for some fields of the link. */
  choices?: Record<string, { value: string | number; label: string }[]>;
}

/** What came of one of the browser's choosers. It has at least one way. */
export interface Offer {
  name: string;
  ways: Way[];
}

export interface ChosenDevice extends Offer {
  hasTwin(way: number): boolean;
  /** Makes this device the one that a source opens. */
  assignTo(sourceId: string, way: number): Promise<void>;
}

export interface HardwareService {
  /** Shows the browser's chooser. `service` is a Bluetooth service to ask for, besides the well-known ones. */
  choose(kind: HardwareKind, service: string | undefined): Promise<ChosenDevice>;
  /** What the last chooser gave. */
  readonly chosen: ChosenDevice | undefined;
  /** USB serial stands in where a browser has WebUSB and no Web Serial, as on Android. */
  readonly hasOnlyUsb: boolean;
}

/** The fields that say which device a link is for, and those that say which part of it. */
const FIELDS: Record<HardwareKind, { device: string[]; part: string[] }> = {
  usbSerial: { device: ['usbVendorId', 'usbProductId', 'serialNumber'], part: ['interface'] },
  usb: { device: ['usbVendorId', 'usbProductId', 'serialNumber'], part: ['interface', 'alternate'] },
  bluetooth: { device: ['deviceId'], part: ['service'] },
  hid: { device: ['usbVendorId', 'usbProductId'], part: ['usagePage', 'usage'] },
  microphone: { device: [], part: ['deviceId'] },
};

export const isHardwareLink = (link: LinkConfig): link is HardwareLinkConfig => link.kind in FIELDS;

const valueOf = (link: LinkConfig, field: string): unknown => (link as Record<string, unknown>)[field];
const agree = (a: HardwareLinkConfig, b: LinkConfig, which: 'device' | 'part'): boolean =>
  a.kind === b.kind && FIELDS[a.kind][which].every((field) => valueOf(a, field) === valueOf(b, field));

export const partFields = ({ kind }: HardwareLinkConfig): string[] => FIELDS[kind].part;
const isSamePart = (a: HardwareLinkConfig, b: LinkConfig): boolean => agree(a, b, 'part');
/** Two sources can read two characteristics of one service, but not two endpoints of one interface. */
export const isSameTarget = (a: HardwareLinkConfig, b: LinkConfig): boolean =>
  isSamePart(a, b) && agree(a, b, 'device') && valueOf(a, 'notify') === valueOf(b, 'notify');

/** The offered link, with what the user had set on an earlier one. Endpoints and characteristics last only while they exist. */
export function withSettingsOf({ link, choices = {} }: Way, earlier: LinkConfig | undefined): HardwareLinkConfig {
  if (earlier?.kind !== link.kind) return link;
  const { device, part } = FIELDS[link.kind];
  const kept = Object.entries(earlier).filter(
    ([field, value]) =>
      ![...device, ...part].includes(field) && (choices[field]?.some((choice) => choice.value === value) ?? true),
  );
  return { ...link, ...Object.fromEntries(kept) };
}

/** The way that is most like a source's link, or else the first. */
export function bestWay({ ways }: Offer, link: LinkConfig | undefined): number {
  const samePart = ways.findIndex((way) => link && isSamePart(way.link, link));
  return samePart >= 0
    ? samePart
    : Math.max(
        0,
        ways.findIndex((way) => way.link.kind === link?.kind),
      );
}
