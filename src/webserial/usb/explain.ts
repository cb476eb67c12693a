// Browsers give one bare error for each failure, though the cause and the cure depend on the system.

export type System = 'Android' | 'ChromeOS' | 'Windows' | 'macOS' | 'Linux';

export function systemOf(userAgent: string): System {
  if (userAgent.includes('Android')) return 'Android';
  if (userAgent.includes('CrOS')) return 'ChromeOS';
  if (userAgent.includes('Windows')) return 'Windows';
  return userAgent.includes('Mac OS') ? 'macOS' : 'Linux';
}

const OTHERS = 'Close any other program, tab or source that uses it.';
const ZADIG = 'WebUSB needs the WinUSB driver, which Zadig can install; its usual programs then stop seeing it.';

export const udevAdvice = (subsystem: string, vendorId: number): string =>
  `Linux does not let you open the device. Put SUBSYSTEM=="${subsystem}", ATTRS{idVendor}=="${vendorId.toString(16).padStart(4, '0')}", TAG+="uaccess" in /etc/udev/rules.d/70-sonde.rules, and replug it.`;

export function whyDenied(system: System, vendorId: number): string {
  if (system === 'Linux') return udevAdvice('usb', vendorId);
  if (system === 'Windows') return `Windows does not let the browser open the device. ${OTHERS} ${ZADIG}`;
  if (system === 'Android')
    return 'Android did not give the browser the device. Retry and allow it when asked, and close any other app that uses it.';
  return `${system} does not let the browser open the device. ${OTHERS}`;
}

const HOLDERS: Record<System, string> = {
  Linux: 'A kernel driver probably has it: lsusb -t names it, and it lets go once it is unbound or unloaded.',
  Windows: `Windows has probably given it another driver. ${ZADIG}`,
  macOS: 'macOS has probably given it a driver of its own, which a browser cannot remove.',
  ChromeOS: 'ChromeOS has probably given it a driver, or shared it with Linux or Android apps. Stop sharing it.',
  Android: "Another app or the phone's own driver has it. Stop that app, replug it, and pick no app when Android asks.",
};

export function whyClaimed(system: System, number: number, isSerial: boolean): string {
  const cause =
    isSerial && system !== 'Android'
      ? `${system} has probably made a serial port of it, so add it with Add source, Serial port.`
      : HOLDERS[system];
  return `USB interface ${number} is already taken. ${cause} ${OTHERS}`;
}

const BRIDGES: Record<number, string> = { 0x0403: 'FTDI', 0x067b: 'Prolific', 0x10c4: 'CP210x', 0x1a86: 'CH340' };

export function whyNotSerial({ vendorId }: USBDevice): string {
  const bridge = BRIDGES[vendorId];
  return bridge
    ? `This ${bridge} adapter speaks its maker's protocol, and over WebUSB Sonde speaks only the standard one, CDC-ACM. Open it as a serial port on a computer.`
    : 'This device has no standard serial interface (CDC-ACM) there. Add it with Add source, USB device, to read its endpoints.';
}
