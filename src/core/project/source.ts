import * as z from 'zod';
import { DEMO_NAMES } from '../devices/demos';
import { describeLine } from '../lineSpeed';
import { clockConfig, decoderConfig } from './decoding';
import { HARDWARE_LINKS } from './hardwareLinks';
import { displayName, entityId } from './ids';
import type { LinkKind } from './linkKind';
import { defineLink } from './linkKind';
import { NETWORK_LINKS } from './networkLinks';
import { serialSettings } from './serialSettings';

const usbId = z.int().min(0).max(0xffff).optional();
/** All that a browser tells about a port. Built-in and Bluetooth ports have neither. */
export const portIds = z.strictObject({ usbVendorId: usbId, usbProductId: usbId });
export type PortIds = z.infer<typeof portIds>;

export interface PickedPort {
  ids: PortIds;
  hasTwin: boolean;
  /** Makes this port the one that a source opens. */
  assignTo(sourceId: string): Promise<void>;
}

export const serialLink = z.strictObject({ kind: z.literal('serial'), ...portIds.shape, ...serialSettings.shape });
export type SerialLinkConfig = z.infer<typeof serialLink>;

const demoLink = z.strictObject({ kind: z.literal('demo'), device: z.enum(DEMO_NAMES).meta({ title: 'Device' }) });

export const shiftS = z
  .number()
  .meta({ title: 'Time shift (s)', description: 'Moves it along its axis, to line runs up.' });

/** A stored capture, or the copy of a file. */
export const captureLink = z.strictObject({
  kind: z.literal('capture'),
  capture: z.string().max(64),
  /** The source on whose axis it is laid. */
  over: entityId.optional(),
  shiftS: shiftS.optional(),
});

/** Every link to something live, by its `kind`. The engine worker has a table of what opens each. */
export const LINK_KINDS = {
  serial: defineLink({
    label: 'Serial port',
    schema: serialLink,
    describe: describeLine,
    isPicked: true,
  }),
  ...HARDWARE_LINKS,
  ...NETWORK_LINKS,
  demo: defineLink({ label: 'Simulated device', schema: demoLink, describe: () => 'Simulated' }),
};
export type LiveKind = keyof typeof LINK_KINDS;
export type LiveSchema = (typeof LINK_KINDS)[LiveKind]['schema'];
export const linkKindOf = (kind: LiveKind): LinkKind => LINK_KINDS[kind];
export const LIVE_SCHEMAS: LiveSchema[] = Object.values(LINK_KINDS).map(({ schema }) => schema);

export const linkConfig = z.discriminatedUnion('kind', [captureLink, ...LIVE_SCHEMAS]);
export type LinkConfig = z.infer<typeof linkConfig>;
export type LinkOf<Kind extends LinkConfig['kind']> = Extract<LinkConfig, { kind: Kind }>;

export const sourceConfig = z.strictObject({
  name: displayName,
  /** Tells this source from an earlier one of the same id, so that only undo and redo bring back its samples. */
  instance: z.string(),
  link: linkConfig,
  decoder: decoderConfig,
  clock: clockConfig,
  /** Where in the capture the decoder and clock begin to apply. Without it, they apply to all of it. */
  period: z.strictObject({ id: z.string(), from: z.enum(['start', 'connection', 'now']) }).optional(),
});
export type SourceConfig = z.infer<typeof sourceConfig>;
