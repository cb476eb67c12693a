// The ways to read a device that has just been chosen.
import { usageName } from '../../core/decode/hardware/hidNames';
import type { Way } from '../../core/hardware/offer';
import { HARDWARE_LINKS } from '../../core/project/hardwareLinks';
import { countOf } from '../../core/text';
import { whyNotSerial } from '../usb/explain';
import type { Setting } from '../usb/interfaces';
import { acmPorts, endpointsOf, PROTECTED_CLASSES, rawSettings, settingsOf } from '../usb/interfaces';
import { connectGatt } from './bluetoothLink';
import { KNOWN_SERVICES, notifies, shortUuid, takesWrites } from './gatt';
import { hidLinkFor, reportsOf } from './hidLink';
import { openInput } from './microphoneLink';

type Choices = NonNullable<Way['choices']>[string];

/** Where bytes go is never a guess. */
const onlyOf = <Value>(choices: { value: Value }[]): Value | undefined =>
  choices.length === 1 ? choices[0]!.value : undefined;

export function usbWays(device: USBDevice, isSerialOnly: boolean): Way[] {
  const which = {
    usbVendorId: device.vendorId,
    usbProductId: device.productId,
    serialNumber: device.serialNumber || undefined,
  };
  const title = ({ number, alternate: { alternateSetting, interfaceName } }: Setting): string =>
    `${number}${alternateSetting ? `, setting ${alternateSetting}` : ''}${interfaceName ? `, ${interfaceName}` : ''}`;
  const ports = acmPorts(device);
  const serial = ports.map(({ control }): Way => ({
    label: `Serial port (interface ${title(control)})`,
    link: HARDWARE_LINKS.usbSerial.schema.parse({ kind: 'usbSerial', ...which, interface: control.number }),
  }));
  if (isSerialOnly && serial.length === 0) throw new Error(whyNotSerial(device));
  if (isSerialOnly) return serial;
  const isInPort = ({ number }: Setting): boolean =>
    ports.some(({ control, data }) => [control.number, data.number].includes(number));
  const raw = rawSettings(device)
    .filter((setting) => !isInPort(setting))
    .map((setting): Way => {
      const [ins = [], outs = []] = (['in', 'out'] as const).map((direction) =>
        endpointsOf(setting, direction).map(({ endpointNumber: value, type, packetSize }) => ({
          value,
          label: `Endpoint ${value} (${type}, ${packetSize} bytes)`,
        })),
      );
      const part = { interface: setting.number, alternate: setting.alternate.alternateSetting };
      return {
        label: `Raw endpoints (interface ${title(setting)})`,
        link: {
          kind: 'usb',
          ...which,
          ...part,
          inEndpoint: ins[0]?.value,
          outEndpoint: onlyOf(outs),
          readPackets: 1,
          packets: 'joined',
        },
        choices: { inEndpoint: ins, outEndpoint: outs },
      };
    });
  if (serial.length + raw.length > 0) return [...serial, ...raw];
  const classes = new Set(
    settingsOf(device).flatMap(({ alternate }) => PROTECTED_CLASSES[alternate.interfaceClass] ?? []),
  );
  throw new Error(
    classes.size > 0
      ? `This device is ${[...classes].join(' and ')}, which browsers keep from WebUSB. Add source has HID device and Microphone for those kinds.`
      : 'This device has no bulk or interrupt endpoint to read.',
  );
}

/** The service that was asked for comes first. */
export async function bluetoothWays(device: BluetoothDevice, asked: string[]): Promise<Way[]> {
  const services = await (await connectGatt(device)).getPrimaryServices().catch(() => []);
  const ways: Way[] = [];
  for (const service of asked.flatMap((uuid) => services.find((each) => each.uuid === uuid) ?? [])) {
    const all = await service.getCharacteristics().catch(() => []);
    const [notify = [], write = []] = [notifies, takesWrites].map((can): Choices =>
      all.filter(can).map(({ uuid }) => ({ value: shortUuid(uuid), label: shortUuid(uuid) })),
    );
    if (notify.length + write.length === 0) continue;
    const uuid = shortUuid(service.uuid);
    const link = {
      kind: 'bluetooth',
      deviceId: device.id,
      service: uuid,
      notify: notify[0]?.value,
      write: onlyOf(write),
    };
    ways.push({
      label: KNOWN_SERVICES[uuid] ?? `Service ${uuid}`,
      link: HARDWARE_LINKS.bluetooth.schema.parse(link),
      choices: { notify, write },
    });
  }
  if (ways.length > 0) return ways;
  throw new Error(
    `${device.name ?? 'The device'} has no Nordic UART or other known service that notifies or takes writes. A page sees only the services that it names, so enter the UUID of yours and choose again.`,
  );
}

export const isReadable = (device: HIDDevice): boolean => reportsOf(device, 'inputReports').length > 0;

export function hidWay(device: HIDDevice): Way {
  const link = hidLinkFor(device);
  const name = usageName((link.usagePage ?? 0) * 2 ** 16 + (link.usage ?? 0)) ?? "Maker's own";
  return { label: `${name}, ${countOf(reportsOf(device, 'inputReports').length, 'input report')}`, link };
}

/** Inputs have names only once the user has allowed one. */
export async function microphoneWays(): Promise<Way[]> {
  const track = await openInput({});
  const inputs = (await navigator.mediaDevices.enumerateDevices()).filter(({ kind }) => kind === 'audioinput');
  track.stop();
  return inputs.map(({ label, deviceId }) => ({ label, link: { kind: 'microphone', deviceId } }));
}
