// Apart from the schemas, so that the engine worker and the first screen load no zod.
import type { PortIds } from './source';

export const sourceOf = (channel: string): string => channel.slice(0, channel.indexOf('.'));

export const deviceKey = ({ usbVendorId, usbProductId }: PortIds): string =>
  [usbVendorId, usbProductId].map((id) => id?.toString(16).padStart(4, '0') ?? '').join(':');

/** An id for something that a person has only named. */
export const entityIdFrom = (name: string, fallback: string): string =>
  name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '_')
    .replace(/^_|_$/g, '')
    .slice(0, 48) || fallback;
