import * as z from 'zod';

export const BAUD_RATES = [
  300, 1200, 2400, 4800, 9600, 19_200, 38_400, 57_600, 74_880, 115_200, 230_400, 250_000, 460_800, 500_000, 921_600,
  1_000_000, 2_000_000, 3_000_000,
];

export const serialSettings = z.strictObject({
  baudRate: z.int().min(1).max(1e9).meta({ title: 'Baud rate', examples: BAUD_RATES }),
  dataBits: z.literal([8, 7]).meta({ title: 'Data bits' }),
  parity: z.enum(['none', 'even', 'odd']).meta({ title: 'Parity' }),
  stopBits: z.literal([1, 2]).meta({ title: 'Stop bits' }),
  flowControl: z.enum(['none', 'hardware']).meta({ title: 'Flow control' }),
  dtr: z.boolean().meta({ title: 'DTR', description: 'Some boards are silent without it.' }),
  rts: z.boolean().meta({ title: 'RTS', description: 'Some boards stay in reset with it.' }),
});
export type SerialSettings = z.infer<typeof serialSettings>;

export const DEFAULT_SERIAL_SETTINGS: SerialSettings = {
  baudRate: 115_200,
  dataBits: 8,
  parity: 'none',
  stopBits: 1,
  flowControl: 'none',
  dtr: true,
  rts: true,
};
