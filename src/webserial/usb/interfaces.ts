// What a USB device has that a link can use.

export interface Setting {
  number: number;
  alternate: USBAlternateInterface;
}

/** The two interfaces of a CDC-ACM port, which a few devices make one. */
export interface AcmPort {
  control: Setting;
  data: Setting;
}

const CLASSES = { communications: 2, data: 10 };
const ABSTRACT_CONTROL_MODEL = 2;
/** RNDIS, a network adapter, calls itself ACM with this protocol. */
const VENDOR_PROTOCOL = 0xff;

/** The classes that WebUSB keeps from every page. */
export const PROTECTED_CLASSES: Record<number, string> = {
  0x01: 'audio',
  0x03: 'HID',
  0x08: 'mass storage',
  0x09: 'a hub',
  0x0b: 'a smart card',
  0x0e: 'video',
  0x10: 'audio and video',
  0xe0: 'a wireless controller',
};

export const configurationOf = (device: USBDevice): USBConfiguration | undefined =>
  device.configuration ?? device.configurations[0];

export const settingsOf = (device: USBDevice): Setting[] =>
  (configurationOf(device)?.interfaces ?? []).flatMap(({ interfaceNumber: number, alternates }) =>
    alternates.map((alternate) => ({ number, alternate })),
  );

export const endpointsOf = ({ alternate }: Setting, direction: USBDirection, type?: USBEndpointType): USBEndpoint[] =>
  alternate.endpoints.filter(
    (endpoint) => endpoint.direction === direction && (type ? endpoint.type === type : endpoint.type !== 'isochronous'),
  );

export const rawSettings = (device: USBDevice): Setting[] =>
  settingsOf(device).filter(
    ({ alternate }) =>
      !PROTECTED_CLASSES[alternate.interfaceClass] && alternate.endpoints.some(({ type }) => type !== 'isochronous'),
  );

/** WebUSB hides the union descriptor that pairs the interfaces, so the nth control interface gets the nth that has data. */
export function acmPorts(device: USBDevice): AcmPort[] {
  const all = settingsOf(device);
  const carriesData = (setting: Setting): boolean =>
    endpointsOf(setting, 'in', 'bulk').length > 0 && endpointsOf(setting, 'out', 'bulk').length > 0;
  const isFirstOfItsInterface = ({ number }: Setting, i: number, among: Setting[]): boolean =>
    among[i - 1]?.number !== number;
  const spare = all
    .filter((setting) => setting.alternate.interfaceClass === CLASSES.data && carriesData(setting))
    .filter(isFirstOfItsInterface);
  return all
    .filter(({ alternate }) => alternate.interfaceClass === CLASSES.communications)
    .filter(isFirstOfItsInterface)
    .flatMap((control) => {
      const data = carriesData(control) ? control : spare.shift();
      const { interfaceSubclass, interfaceProtocol } = control.alternate;
      return data && interfaceSubclass === ABSTRACT_CONTROL_MODEL && interfaceProtocol !== VENDOR_PROTOCOL
        ? { control, data }
        : [];
    });
}
