import type { PortIds } from '../project/source';

const MAKERS: Record<number, string> = {
  0x2341: 'Arduino',
  0x2a03: 'Arduino',
  0x303a: 'ESP32',
  0x2e8a: 'Pico',
  0x0483: 'STM32',
  0x16c0: 'Teensy',
  0x239a: 'Adafruit',
  0x1915: 'nRF',
  0x1366: 'J-Link',
  0x0403: 'FTDI',
  0x1a86: 'WCH',
  0x10c4: 'CP210x',
};

/** A browser gives no product name, so the maker's has to do. */
export const makerOf = ({ usbVendorId }: PortIds): string => MAKERS[usbVendorId ?? 0] ?? 'Serial';
