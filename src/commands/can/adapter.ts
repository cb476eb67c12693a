// An adapter's settings live only in the sender that opens it, so what is shown is what is sent.
import * as z from 'zod';
import type { AdapterSettings } from '../../core/can/slcanCommands';
import { BIT_RATES, DATA_BIT_RATES, settingsOf } from '../../core/can/slcanCommands';
import type { Project } from '../../core/project/project';

/** As a template spells CR. */
export const BETWEEN_COMMANDS = String.raw`\r`;

export const adapterSettings = z.strictObject({
  bitRate: z.literal(BIT_RATES).meta({ title: 'Bit rate', description: 'J1939 and NMEA 2000 mostly use 250000.' }),
  listenOnly: z.boolean().default(true).meta({
    title: 'Listen only',
    description: 'It neither sends nor acknowledges, so it cannot disturb the bus.',
  }),
  firmware: z.enum(['Lawicel', 'CANable']).default('Lawicel').meta({
    title: 'Firmware',
    description: 'CANUSB, USBtin and most others follow Lawicel.',
  }),
  timestamps: z.boolean().default(false).meta({ title: 'Timestamps', description: 'The adapter times each frame.' }),
  dataBitRate: z
    .literal(DATA_BIT_RATES)
    .optional()
    .meta({ title: 'CAN FD data rate', description: 'Only for a CAN FD bus.' }),
});

export function openingOf({ senders }: Project, source: string): { id: string; settings: AdapterSettings } | undefined {
  for (const [id, sender] of Object.entries(senders)) {
    if (sender.kind !== 'onConnect' || sender.source !== source || sender.payload.kind !== 'text') continue;
    const settings = settingsOf(sender.payload.template.split(BETWEEN_COMMANDS));
    if (settings) return { id, settings };
  }
  return undefined;
}
