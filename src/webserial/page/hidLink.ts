import { descriptorRecord, reportRecord } from '../../core/decode/hardware/hidReports';
import type { Notice } from '../../core/engine/api';
import type { LinkConfig, LinkOf } from '../../core/project/source';
import { countOf } from '../../core/text';
import type { Link, LinkListener } from '../../links/link';
import { nowMs } from '../../links/link';
import { Finder } from '../finder';
import { bytesIn } from '../packets';
import { CLOSED, lacking, noticeOf, Refusal, refusal } from '../refusal';
import { systemOf, udevAdvice } from '../usb/explain';

type Config = LinkOf<'hid'>;

export const noWebHid = (): Refusal => lacking('WebHID', 'Chrome or Edge on a computer');

export function hidLinkFor({ vendorId, productId, collections: [first] }: HIDDevice): Config {
  return {
    kind: 'hid',
    usbVendorId: vendorId,
    usbProductId: productId,
    usagePage: first?.usagePage,
    usage: first?.usage,
  };
}

export const hidFinder = (hid: HID | undefined): Finder<HIDDevice> | undefined =>
  hid && new Finder(hid, (device) => JSON.stringify(hidLinkFor(device)));

/** A top-level collection lists the items of its children too, in order. */
export const reportsOf = ({ collections }: HIDDevice, which: 'inputReports' | 'outputReports'): HIDReportInfo[] =>
  collections.flatMap((collection) => collection[which] ?? []);

function whyDenied({ vendorId }: HIDDevice): string {
  const system = systemOf(navigator.userAgent);
  if (system === 'Linux') return udevAdvice('hidraw', vendorId);
  const permission = system === 'macOS' ? ' The browser may also need Input Monitoring, in Privacy & Security.' : '';
  return `${system} does not let the browser open the device. Close any other program that uses it.${permission}`;
}

/** Bytes as one output report: its id first, if the device has ids, and zeros to fill it. */
function outputReport(device: HIDDevice, bytes: Uint8Array): [id: number, data: Uint8Array<ArrayBuffer>] {
  const reports = reportsOf(device, 'outputReports');
  if (reports.length === 0) throw new Error('This HID device takes no output reports, so nothing was sent.');
  const [id = 0, data] = reports[0]!.reportId ? [bytes[0], bytes.subarray(1)] : [0, bytes];
  const report = reports.find(({ reportId = 0 }) => reportId === id);
  if (!report)
    throw new Error(
      `Nothing was sent. Begin with the id of an output report: ${reports.map(({ reportId }) => reportId).join(', ')}.`,
    );
  const bits = (report.items ?? []).reduce(
    (sum, { reportSize = 0, reportCount = 0 }) => sum + reportSize * reportCount,
    0,
  );
  const filled = new Uint8Array(Math.ceil(bits / 8));
  if (data.length > filled.length)
    throw new Error(`Nothing was sent. The report holds only ${countOf(filled.length, 'byte')}.`);
  filled.set(data);
  return [id, filled];
}

/** One interface of a HID device. Its stream is the descriptor and then the reports, as records. */
export class HidLink implements Link {
  private ending: AbortController | undefined;

  constructor(
    private readonly finder: Finder<HIDDevice> | undefined,
    private device?: HIDDevice,
  ) {}

  async open(config: LinkConfig, listener: LinkListener): Promise<Notice | undefined> {
    try {
      const device = await this.find(config as Config);
      if (device.opened) throw refusal('pick', 'Another source here has this device open. Disconnect that one first.');
      await device.open().catch(() => {
        throw refusal('busy', whyDenied(device));
      });
      this.listen(device, listener);
      return undefined;
    } catch (error) {
      return noticeOf(error);
    }
  }

  async close(): Promise<void> {
    if (!this.ending) return;
    this.ending.abort();
    this.ending = undefined;
    await this.device!.close().catch(() => undefined);
  }

  async adjust(): Promise<boolean> {
    return false;
  }

  async write(bytes: Uint8Array): Promise<void> {
    if (!this.ending) throw new Error(CLOSED);
    await this.device!.sendReport(...outputReport(this.device!, bytes)).catch((cause: unknown) => {
      throw new Error('The device, or the browser, refused the report.', { cause });
    });
  }

  private listen(device: HIDDevice, listener: LinkListener): void {
    const { signal } = (this.ending = new AbortController());
    const receive = ({ reportId, data, timeStamp }: HIDInputReportEvent): void => {
      void listener.data(reportRecord(reportId, bytesIn(data)), performance.timeOrigin + timeStamp);
    };
    const lose = (event: HIDConnectionEvent): void => {
      const atMs = nowMs();
      if (event.device === device) void this.close().then(() => listener.lost(atMs));
    };
    void listener.data(descriptorRecord(reportsOf(device, 'inputReports')), nowMs());
    device.addEventListener('inputreport', receive as EventListener, { signal });
    navigator.hid.addEventListener('disconnect', lose as EventListener, { signal });
  }

  private async find(config: Config): Promise<HIDDevice> {
    if (!this.finder) throw noWebHid();
    const fits = (device: HIDDevice): boolean => {
      const { usbVendorId, usbProductId, usagePage, usage } = hidLinkFor(device);
      const isPart = usagePage === (config.usagePage ?? usagePage) && usage === (config.usage ?? usage);
      return usbVendorId === config.usbVendorId && usbProductId === config.usbProductId && isPart;
    };
    const found = await this.finder.find(fits, this.device);
    if ('code' in found) throw new Refusal(found);
    return (this.device = found);
  }
}
