import { describe, expect, it, vi } from 'vitest';
import { HARDWARE_LINKS } from '../../core/project/hardwareLinks';
import { AcmLink } from './acmLink';
import { acmPorts } from './interfaces';
import { usbFinder } from './usbLink';

const BULK_PAIR = ['in', 'out'].map((direction) => ({ direction, type: 'bulk', endpointNumber: 1, packetSize: 64 }));
const NOTIFIER = [{ direction: 'in', type: 'interrupt', endpointNumber: 2, packetSize: 8 }];
const CONTROL = { interfaceClass: 2, interfaceSubclass: 2, interfaceProtocol: 1, endpoints: NOTIFIER };
const DATA = { interfaceClass: 10, endpoints: BULK_PAIR };

function fakeDevice(changes = {}, settings = [CONTROL, DATA]) {
  const reads = { 1: [], 2: [] };
  const interfaces = settings.map((alternate, interfaceNumber) => ({ interfaceNumber, alternates: [alternate] }));
  return {
    vendorId: 1,
    productId: 2,
    serialNumber: 'A',
    configuration: { interfaces },
    open: async () => undefined,
    close: async () => undefined,
    claimInterface: async () => undefined,
    controlTransferOut: async () => ({ status: 'ok' }),
    transferIn: (endpoint) => new Promise((resolve) => reads[endpoint].push(resolve)),
    notify: (...bytes) => reads[2].shift()({ status: 'ok', data: new DataView(Uint8Array.from(bytes).buffer) }),
    ...changes,
  };
}

function start(...devices) {
  const bus = Object.assign(new EventTarget(), { devices, getDevices: async () => bus.devices });
  const link = new AcmLink(usbFinder(bus));
  const listener = { data: vi.fn(), lineError: vi.fn(), lost: vi.fn() };
  const open = async (settings = {}, userAgent = 'Linux') => {
    vi.stubGlobal('navigator', { userAgent });
    const config = HARDWARE_LINKS.usbSerial.schema.parse({
      kind: 'usbSerial',
      usbVendorId: 1,
      usbProductId: 2,
      ...settings,
    });
    const problem = await link.open(config, listener);
    vi.unstubAllGlobals();
    return problem?.message;
  };
  return { bus, link, listener, open };
}

describe('finding a USB device', () => {
  it('goes by serial number, and does not guess without one', async () => {
    const { open } = start(fakeDevice(), fakeDevice({ serialNumber: 'B' }));
    expect(await open()).toContain('does not guess');
    expect(await open({ serialNumber: 'B' })).toBeUndefined();
  });

  it('waits for the one that went, though the settings fit another', async () => {
    const { bus, open } = start(fakeDevice());
    await open();
    bus.devices = [fakeDevice({ serialNumber: 'B' })];
    expect(await open()).toContain('not there');
    bus.devices.push(fakeDevice());
    expect(await open()).toBeUndefined();
  });

  it('does not take back a lone device once a clone with its serial number has been seen', async () => {
    const { bus, open } = start(fakeDevice());
    await open();
    bus.devices = [...bus.devices, fakeDevice()];
    bus.dispatchEvent(new Event('connect'));
    await Promise.resolve();
    bus.devices = bus.devices.slice(1);
    expect(await open()).toContain('does not guess');
  });

  it('never takes back a device with no serial number', async () => {
    const { bus, open } = start(fakeDevice({ serialNumber: null }));
    await open();
    bus.devices = [fakeDevice({ serialNumber: null })];
    expect(await open()).toContain('choose it again');
  });
});

describe('CDC-ACM', () => {
  it('pairs each port with its data, and leaves a network adapter alone', () => {
    const device = fakeDevice({}, [{ ...CONTROL, interfaceProtocol: 0xff }, DATA, CONTROL, DATA, CONTROL, DATA]);
    expect(acmPorts(device).map(({ control, data }) => [control.number, data.number])).toEqual([
      [2, 3],
      [4, 5],
    ]);
  });

  it('joins a serial state that comes in two packets', async () => {
    const device = fakeDevice();
    const { link, listener, open } = start(device);
    await open();
    device.notify(0xa1, 0x20, 0, 0, 0, 0, 2, 0);
    device.notify(0x41, 0);
    await vi.waitFor(() => expect(listener.lineError).toHaveBeenCalledWith('overrun', expect.any(Number)));
    expect(await link.signals()).toMatchObject({ dataCarrierDetect: true, dataSetReady: false });
  });

  it('reports a baud rate that is refused, but reads a device that has none to set', async () => {
    const only9600 = async (_, data) => ({ status: data[0] === 0x80 ? 'ok' : 'stall' });
    expect(await start(fakeDevice({ controlTransferOut: only9600 })).open()).toContain('refuses 115200 8N1');
    expect(await start(fakeDevice({ controlTransferOut: async () => ({ status: 'stall' }) })).open()).toBeUndefined();
  });

  it.each([
    ['claimInterface', 'NetworkError', 'Macintosh; Intel Mac OS X', 'macOS has probably made a serial port of it'],
    ['claimInterface', 'NetworkError', 'Linux; Android 14', 'Another app'],
    ['open', 'SecurityError', 'Windows NT 10.0', 'WinUSB'],
    ['open', 'SecurityError', 'X11; Linux', 'ATTRS{idVendor}=="0001"'],
  ])('explains %s failing with a %s on %s', async (step, name, userAgent, advice) => {
    const device = fakeDevice({ [step]: () => Promise.reject(new DOMException('', name)) });
    expect(await start(device).open({}, userAgent)).toContain(advice);
  });
});
