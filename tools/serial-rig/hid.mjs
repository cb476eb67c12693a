// A hidraw device, whose report descriptor the browser's own parser reads.
import path from 'node:path';
import { hex4, SocketDevice, writeRecord } from './udev.mjs';

export class HidDevice extends SocketDevice {
  /** The output reports that the browser has sent, each with its id first. */
  reports = [];

  describe(folder, node) {
    const { name, usbVendorId, usbProductId, serialNumber, descriptor } = this.info;
    const parent = path.join(folder, 'hid');
    const id = `0003:0000${hex4(usbVendorId)}:0000${hex4(usbProductId)}`;
    writeRecord(folder, { SUBSYSTEM: 'hidraw', DEVNAME: node, PARENT: parent });
    writeRecord(
      parent,
      { SUBSYSTEM: 'hid', HID_ID: id, HID_NAME: name, HID_UNIQ: serialNumber },
      { report_descriptor: Buffer.from(descriptor) },
    );
  }

  /** One input report, with its id first if the descriptor has ids. */
  write(report) {
    for (const socket of this.sockets) socket.write(Buffer.from([report.length & 255, report.length >> 8, ...report]));
  }

  take(bytes) {
    const end = bytes.length < 2 ? Infinity : 2 + bytes.readUInt16LE();
    if (end > bytes.length) return 0;
    this.reports.push([...bytes.subarray(2, end)]);
    return end;
  }
}
