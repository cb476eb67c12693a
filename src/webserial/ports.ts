import type { Notice } from '../core/engine/api';
import { isSame } from '../core/isSame';
import type { LinkConfig, PortIds } from '../core/project/source';
import { deviceKey } from '../core/project/keys';

export const UNSUPPORTED: Notice = {
  code: 'unsupported',
  message:
    'This browser has no Web Serial, so it cannot open a port. Use Chrome or Edge on a computer, on https or localhost. The demos work here.',
};

export const TWINS: Notice = {
  code: 'pick',
  message: 'More than one device has these USB ids, and Sonde does not guess between them. Choose the port.',
};

const NOT_FOUND: Notice = {
  code: 'pick',
  message: 'The port is not there, or this site has no permission to use it. Plug the device in, then choose the port.',
};

export const idsOf = (port: SerialPort): PortIds => {
  const { usbVendorId, usbProductId } = port.getInfo();
  return usbVendorId === undefined ? {} : { usbVendorId, usbProductId };
};

/** The granted ports with these ids. Their order means nothing. */
export async function portsLike(serial: Serial, ids: PortIds): Promise<SerialPort[]> {
  return (await serial.getPorts()).filter((port) => deviceKey(idsOf(port)) === deviceKey(ids));
}

export async function onlyPortLike(serial: Serial | undefined, ids: PortIds): Promise<SerialPort | Notice> {
  if (!serial) return UNSUPPORTED;
  const [port, twin] = await portsLike(serial, ids);
  return twin ? TWINS : (port ?? NOT_FOUND);
}

/** Chromium gives one message for every failure of the system's open(), so it has to name each likely cause. */
export function explainOpenError(error: unknown): Notice {
  switch (error instanceof Error ? error.name : '') {
    case 'InvalidStateError':
      return {
        code: 'pick',
        message: 'Another source here already has this port open. Disconnect that one, or choose another port.',
      };
    case 'SecurityError':
    case 'NotAllowedError':
      return {
        code: 'pick',
        message:
          "Permission to use serial ports was denied. Allow them in this site's settings, then choose the port again.",
      };
    default:
      return {
        code: 'busy',
        message:
          "The port is busy or off limits. Close whatever has it open, such as the Arduino IDE's Serial Monitor or another tab, and retry. On Linux, you also need to be in the dialout group. An adapter may refuse an unusual baud rate, too.",
      };
  }
}

/** DTR and RTS can change while a port stays open. */
export const differsOnlyInLines = (a: LinkConfig, b: LinkConfig): boolean =>
  isSame({ ...a, dtr: 0, rts: 0 }, { ...b, dtr: 0, rts: 0 });

/** How long closing waits for what is still being sent. */
export const LONGEST_DRAIN_MS = 2000;
