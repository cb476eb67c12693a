// Apart from the schemas, so that the engine worker loads no zod.
import type { PortIds } from './source';

export const sourceOf = (channel: string): string => channel.slice(0, channel.indexOf('.'));

export const deviceKey = ({ usbVendorId, usbProductId }: PortIds): string =>
  [usbVendorId, usbProductId].map((id) => id?.toString(16).padStart(4, '0') ?? '').join(':');
