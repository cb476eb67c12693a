// Finding the characteristics to use in a Bluetooth service.
import { refusal } from '../refusal';

export const NORDIC_UART = '6e400001-b5a3-f393-e0a9-e50e24dcca9e';
const SHORT_UUID = /^0000(....)-0000-1000-8000-00805f9b34fb$/;

export function fullUuid(uuid: string): string {
  const bare = uuid.toLowerCase().replace(/^0x/, '');
  return bare.length === 4 ? `0000${bare}-0000-1000-8000-00805f9b34fb` : bare;
}

export const shortUuid = (uuid: string): string => SHORT_UUID.exec(uuid)?.[1] ?? uuid;

/** A page sees only the services that it asks for by UUID. These carry serial data on common modules. */
export const KNOWN_SERVICES: Record<string, string> = {
  [NORDIC_UART]: 'Nordic UART',
  ffe0: 'HM-10 serial',
  '49535343-fe7d-4ae5-8fa9-9fafd205e455': 'Microchip transparent UART',
  fff0: 'Serial',
};

type Characteristic = BluetoothRemoteGATTCharacteristic;

export const notifies = ({ properties }: Characteristic): boolean => properties.notify || properties.indicate;
export const takesWrites = ({ properties }: Characteristic): boolean =>
  properties.write || properties.writeWithoutResponse;

/** The one that is named, or else the only one. It goes by properties, since some boards swap Nordic UART's two. */
export function characteristicFor(
  all: Characteristic[],
  use: 'notify' | 'write',
  wanted: string | undefined,
): Characteristic | undefined {
  const able = all.filter(use === 'notify' ? notifies : takesWrites);
  const fitting = able.filter(({ uuid }) => wanted === undefined || uuid === fullUuid(wanted));
  if (fitting.length === 1) return fitting[0];
  if (wanted === undefined && (use === 'write' || able.length === 0)) return undefined;
  const names = able.map(({ uuid }) => shortUuid(uuid)).join(', ') || 'none';
  throw refusal(
    'pick',
    `The characteristics of this service that ${use === 'notify' ? 'notify' : 'take writes'} are: ${names}. Name one in the source's settings.`,
  );
}
