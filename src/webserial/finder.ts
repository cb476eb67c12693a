import type { Notice } from '../core/engine/api';
import { Turns } from '../core/turns';

export const TWIN_DEVICES: Notice = {
  code: 'pick',
  message: 'More than one device looks like this one, and Sonde does not guess between them. Choose the device.',
};

export const NO_DEVICE: Notice = {
  code: 'pick',
  message:
    'The device is not there, or this site has no permission to use it. Plug it in. If that does not help, choose the device again.',
};

/** `navigator.usb` or `navigator.hid`. */
interface Bus<Device> {
  getDevices(): Promise<Device[]>;
  addEventListener(type: 'connect', listener: () => void): void;
}

/** Finds a device among those that the site may use, unless it might be another that looks the same. */
export class Finder<Device> {
  /** Sources can share a device, which takes one opening or closing at a time. */
  readonly changes = new Turns();
  /** Once two devices with one key have been seen, one that returns alone may still be the other. */
  private readonly twinKeys = new Set<string>();

  constructor(
    private readonly bus: Bus<Device>,
    private readonly keyOf: (device: Device) => string,
  ) {
    bus.addEventListener('connect', () => void this.survey());
  }

  async survey(): Promise<Device[]> {
    const devices = await this.bus.getDevices();
    const keys = devices.map(this.keyOf);
    for (const [i, key] of keys.entries()) if (keys.indexOf(key) < i) this.twinKeys.add(key);
    return devices;
  }

  hasTwin(device: Device): boolean {
    return this.twinKeys.has(this.keyOf(device));
  }

  /** Replugging yields a new object, so `held`, if it is still listed, is surely the same device. */
  async find(fits: (device: Device) => boolean, held: Device | undefined): Promise<Device | Notice> {
    const fitting = (await this.survey()).filter(fits);
    if (held && fitting.includes(held)) return held;
    const [only, twin] = fitting;
    if (!only) return NO_DEVICE;
    return twin || (held && this.hasTwin(only)) ? TWIN_DEVICES : only;
  }
}
