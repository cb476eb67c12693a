import * as z from 'zod';
import { bestWay, isSameTarget, withSettingsOf } from '../core/hardware/offer';
import type { HardwareKind, HardwareLinkConfig } from '../core/project/hardwareLinks';
import { bluetoothUuid, HARDWARE_LINKS } from '../core/project/hardwareLinks';
import { entityId } from '../core/project/ids';
import { entityIdFrom } from '../core/project/keys';
import { uniqueName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';

/** It leaves room for a twin's number. */
const LONGEST_NAME = 72;

/** One step, for a button that has no form: the chooser, and then the way that fits best. */
export async function pickHardware(
  kind: HardwareKind,
  id: string | undefined,
  context: Context,
): Promise<{ id: string }> {
  const link = id === undefined ? undefined : context.project.history.project.sources[id]!.link;
  const chosen = await context.hardware.choose(kind, link?.kind === 'bluetooth' ? link.service : undefined);
  return connectChosen({ id, way: bestWay(chosen, link), settings: {} }, context);
}

const connection = z.strictObject({
  id: entityId
    .optional()
    .meta({ description: 'A source to give it to. By default the one that had it, or a new one.' }),
  way: z.int().min(0).default(0),
  settings: z
    .record(z.string(), z.unknown())
    .default({})
    .meta({ description: "Changes to the way's link; null clears." }),
});

async function connectChosen(input: z.output<typeof connection>, context: Context): Promise<{ id: string }> {
  const { hardware, project, engine, run } = context;
  const { chosen } = hardware;
  if (!chosen) throw new Error('No device has been chosen. Run hardware.choose first.');
  const way = chosen.ways[input.way];
  if (!way) throw new Error(`way: give a number from 0 to ${chosen.ways.length - 1}.`);
  const { sources } = project.history.project;
  // A device that is chosen again gets its old source, and with it its dashboard. A twin never does.
  const wanted = changed(way.link, input.settings);
  const alike = Object.keys(sources).filter((id) => isSameTarget(wanted, sources[id]!.link));
  const known = input.id ?? (alike.length === 1 && !chosen.hasTwin(input.way) ? alike[0] : undefined);
  const earlier = known === undefined ? undefined : entryOf(sources, 'source', known).link;
  const link = changed(withSettingsOf(way, earlier), input.settings);
  const id = known ?? (await addDevice(chosen.name, link, context));
  // Or the open link would follow the new settings first.
  if (input.id) await engine.disconnect(id, 'disconnected');
  if (known) await run('source.setLink', { id, link });
  const isOpen = (await engine.snapshot()).sources.some((source) => source.id === id && source.state === 'connected');
  // Reopening would reset many boards for nothing.
  if (!isOpen) await chosen.assignTo(id, input.way);
  await run('view.show', {});
  await engine.connect(id);
  return { id };
}

const changed = (link: HardwareLinkConfig, settings: object): HardwareLinkConfig =>
  Object.fromEntries(
    Object.entries({ ...link, ...settings, kind: link.kind }).filter(
      ([, value]) => value !== null && value !== undefined,
    ),
  ) as HardwareLinkConfig;

/** Adds a source that is named after its device, with a number if that name is taken. */
export async function addDevice(deviceName: string, link: object, { project, run }: Context): Promise<string> {
  const name = deviceName.trim().slice(0, LONGEST_NAME) || 'Device';
  const wanted = entityIdFrom(name, 'device');
  const id = uniqueName(wanted, (taken) => taken in project.history.project.sources);
  await run('source.add', { id, name: name + id.slice(wanted.length).replace('_', ' '), link });
  return id;
}

export const hardwareCommands = [
  defineCommand({
    name: 'hardware.choose',
    summary:
      "Show the browser's chooser for a USB device (WebUSB), Bluetooth LE (BLE, Nordic UART) or HID (gamepad, joystick), or ask for the microphone (audio input), and list the ways to read it. It needs a click.",
    input: z.strictObject({
      kind: z.enum(Object.keys(HARDWARE_LINKS) as HardwareKind[]),
      service: bluetoothUuid.meta({ description: 'A Bluetooth service other than Nordic UART.' }),
    }),
    effects: ['private'],
    role: 'user',
    async run({ kind, service }, { hardware }) {
      const { name, ways } = await hardware.choose(kind, service);
      return { name, ways };
    },
  }),
  defineCommand({
    name: 'hardware.connect',
    summary: 'Connect the device that hardware.choose gave, in one of its ways.',
    input: connection,
    effects: ['private'],
    role: 'user',
    run: connectChosen,
  }),
] as const;
