// Links through WebUSB, Web Bluetooth, WebHID and the microphone.
import * as z from 'zod';
import { describeLine } from '../lineSpeed';
import { deviceKey } from './keys';
import { defineLink } from './linkKind';
import { DEFAULT_SERIAL_SETTINGS as USUAL, serialSettings } from './serialSettings';

const word = z.int().min(0).max(0xffff).optional();
const byte = z.int().min(0).max(255).optional();
const endpoint = z.int().min(1).max(15).optional();
const text = z.string().max(256).optional();
const ids = { usbVendorId: word, usbProductId: word };
const line = serialSettings.shape;

export const bluetoothUuid = z
  .string()
  .regex(/^(?:(?:0x)?[\da-f]{4}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})$/i, 'Give a UUID, whole or short as in ffe0.')
  .optional();

const packets = z.enum(['joined', 'one a line', 'length first']).default('joined').meta({
  title: 'Packets',
  description: 'Joined suits a stream. The others keep packets apart, by a line end or a 16-bit length.',
});
export type Packets = z.infer<typeof packets>;

export const HARDWARE_LINKS = {
  usbSerial: defineLink({
    label: 'USB serial',
    schema: z.strictObject({
      kind: z.literal('usbSerial'),
      ...ids,
      serialNumber: text,
      /** The control interface. By default, the first. */
      interface: byte,
      baudRate: line.baudRate.default(USUAL.baudRate),
      dataBits: line.dataBits.default(USUAL.dataBits),
      parity: line.parity.default(USUAL.parity),
      stopBits: line.stopBits.default(USUAL.stopBits),
      flowControl: z.literal('none', 'USB serial (CDC-ACM) has no flow control to set.').default('none'),
      dtr: line.dtr.default(USUAL.dtr),
      rts: line.rts.default(USUAL.rts),
    }),
    describe: (link) => `USB ${describeLine(link)}`,
    isPicked: true,
  }),
  usb: defineLink({
    label: 'USB endpoints',
    schema: z.strictObject({
      kind: z.literal('usb'),
      ...ids,
      serialNumber: text,
      interface: byte.meta({ title: 'Interface' }),
      alternate: byte,
      inEndpoint: endpoint.meta({ title: 'Receive from', description: "An endpoint's number." }),
      outEndpoint: endpoint.meta({ title: 'Send to' }),
      readPackets: z.int().min(1).max(32).default(1).meta({
        title: 'Packets in a read',
        description: 'More is faster, but a read waits until it is full or a packet is short.',
      }),
      packets,
    }),
    describe: () => 'USB',
    isPicked: true,
  }),
  bluetooth: defineLink({
    label: 'Bluetooth LE',
    schema: z.strictObject({
      kind: z.literal('bluetooth'),
      /** The browser's id for it, which differs from site to site. */
      deviceId: text,
      service: bluetoothUuid.meta({ title: 'Service', description: 'By default, Nordic UART.' }),
      notify: bluetoothUuid.meta({ title: 'Receive from', description: "A characteristic's UUID." }),
      write: bluetoothUuid.meta({ title: 'Send to' }),
      writeBytes: z.int().min(1).max(512).default(20).meta({
        title: 'Bytes in a write',
        description: 'Longer sends are cut up. Every device takes 20.',
      }),
      packets,
    }),
    describe: () => 'Bluetooth',
    isPicked: true,
  }),
  hid: defineLink({
    label: 'HID device',
    /** The usage tells the interfaces of one device apart. */
    schema: z.strictObject({ kind: z.literal('hid'), ...ids, usagePage: word, usage: word }),
    describe: deviceKey,
    isPicked: true,
  }),
  microphone: defineLink({
    label: 'Microphone',
    schema: z.strictObject({
      kind: z.literal('microphone'),
      /** Without it, the system's default input. */
      deviceId: text,
      rateHz: z.int().min(8000).max(192_000).optional().meta({
        title: 'Sample rate (Hz)',
        description: "By default, the input's own.",
      }),
      stereo: z.boolean().optional().meta({ title: 'Stereo' }),
    }),
    describe: () => 'Microphone',
    isPicked: true,
  }),
};

export type HardwareKind = keyof typeof HARDWARE_LINKS;
export type HardwareLinkConfig = z.output<(typeof HARDWARE_LINKS)[HardwareKind]['schema']>;
