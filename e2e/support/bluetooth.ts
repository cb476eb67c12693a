// A peripheral in Chromium's own Bluetooth emulation, behind the real navigator.bluetooth.
const ADDRESS = '09:09:09:09:09:09';
const CLIENT_CONFIGURATION = '00002902-0000-1000-8000-00805f9b34fb';
const PAGE_TIMEOUT = 4;

export const BLUETOOTH_FLAG = '--enable-blink-features=WebBluetooth';

/** `services` is { service: { characteristic: properties } }. The browser's chooser picks the peripheral by itself. */
export async function emulatePeripheral(page, name, services) {
  const browser = await page.context().browser().newBrowserCDPSession();
  const send = (method, params) => browser.send(`BluetoothEmulation.${method}`, params);
  const on = (event, listener) => browser.on(`BluetoothEmulation.${event}`, listener);
  const uuids = new Map();
  const readings = [];
  const peripheral = {
    isInRange: true,
    /** Each as [characteristic, text]. */
    writes: [],
    /**
     * The emulation cannot notify. A read fires the same event on the same object, so this reads the one that the page
     * subscribed to.
     */
    async notify(data) {
      readings.push(Buffer.from(data).toString('base64'));
      await page.evaluate(() => window.subscribed.readValue().then(() => undefined));
    },
    async leave() {
      peripheral.isInRange = false;
      await send('simulateGATTDisconnection', { address: ADDRESS });
    },
  };

  await send('enable', { state: 'powered-on', leSupported: true });
  await send('simulatePreconnectedPeripheral', { address: ADDRESS, name, manufacturerData: [], knownServiceUuids: [] });
  const addServices = async () => {
    for (const [serviceUuid, characteristics] of Object.entries(services)) {
      const { serviceId } = await send('addService', { address: ADDRESS, serviceUuid });
      for (const [characteristicUuid, own] of Object.entries(characteristics)) {
        const properties = { read: true, ...own };
        const { characteristicId } = await send('addCharacteristic', { serviceId, characteristicUuid, properties });
        await send('addDescriptor', { characteristicId, descriptorUuid: CLIENT_CONFIGURATION });
        uuids.set(characteristicId, characteristicUuid);
      }
    }
  };
  on('gattOperationReceived', async ({ address, type }) => {
    // A disconnection makes the emulation forget them.
    if (type === 'connection' && peripheral.isInRange) await addServices();
    await send('simulateGATTOperationResponse', { address, type, code: peripheral.isInRange ? 0 : PAGE_TIMEOUT });
  });
  on('characteristicOperationReceived', ({ characteristicId, type, data }) => {
    if (type === 'write') peripheral.writes.push([uuids.get(characteristicId), Buffer.from(data, 'base64').toString()]);
    const reading = type === 'read' ? { data: readings.shift() } : {};
    void send('simulateCharacteristicOperationResponse', { characteristicId, type, code: 0, ...reading });
  });

  const chooser = await page.context().newCDPSession(page);
  await chooser.send('DeviceAccess.enable');
  const answered = new Set();
  chooser.on('DeviceAccess.deviceRequestPrompted', ({ id, devices: [device] }) => {
    if (device && !answered.has(id)) void chooser.send('DeviceAccess.selectPrompt', { id, deviceId: device.id });
    if (device) answered.add(id);
  });
  await page.evaluate(() => {
    const { prototype } = BluetoothRemoteGATTCharacteristic;
    const { startNotifications } = prototype;
    prototype.startNotifications = function () {
      return startNotifications.call((window.subscribed = this));
    };
  });
  return peripheral;
}
