// Descriptors as chapter 9 of USB 2.0 lays them out.
const TRANSFER_TYPES = { bulk: 2, interrupt: 3 };
const word = (n) => [n & 255, n >> 8];
const descriptor = (type, ...bytes) => [bytes.length + 2, type, ...bytes];

export const PACKET_BYTES = 64;

/** The two interfaces of a CDC-ACM port. The extra descriptors are its header, capabilities and union. */
export const cdcAcm = (number = 0, endpoint = 1) => [
  {
    number,
    class: [2, 2, 1],
    extra: [descriptor(0x24, 0, 0x10, 1), descriptor(0x24, 2, 6), descriptor(0x24, 6, number, number + 1)].flat(),
    endpoints: { [0x81 + endpoint]: 'interrupt' },
  },
  { number: number + 1, class: [10, 0, 0], endpoints: { [endpoint]: 'bulk', [0x80 + endpoint]: 'bulk' } },
];

export function descriptorsOf({ usbVendorId, usbProductId, interfaces }) {
  const body = interfaces.flatMap(({ number, alternate = 0, class: codes = [255, 0, 0], extra = [], endpoints }) => [
    ...descriptor(4, number, alternate, Object.keys(endpoints).length, ...codes, 0),
    ...extra,
    ...Object.entries(endpoints).flatMap(([address, type]) =>
      descriptor(5, Number(address), TRANSFER_TYPES[type], ...word(PACKET_BYTES), 1),
    ),
  ]);
  const count = new Set(interfaces.map(({ number }) => number)).size;
  return Buffer.from([
    ...descriptor(1, 0, 2, 0, 0, 0, PACKET_BYTES, ...word(usbVendorId), ...word(usbProductId), 0, 1, 1, 2, 3, 1),
    ...descriptor(2, ...word(9 + body.length), count, 1, 0, 0x80, 50),
    ...body,
  ]);
}
