// How a source's bytes become samples: its decoder and its clock.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { binaryLayout } from './binaryLayout';
import { modbusDecoder } from './modbus';
import { mqttDecoding } from './mqttDecoding';
import { canDecoder } from './can';
import { PROTOCOL_KINDS, PROTOCOL_SCHEMAS } from './protocols';
import { scriptLanguage, studioSettings } from './script';

const decimalMark = z.enum(['.', ',']).optional().meta({
  title: 'Decimal mark',
  description: 'Needed only where 1,234 could be read two ways.',
});

const table = z.strictObject({
  kind: z.literal('table'),
  separator: z.enum(['comma', 'semicolon', 'tab', 'bar', 'space']).optional().meta({
    title: 'Separator',
    description: 'What stands between the cells of a row.',
  }),
  decimalMark,
  headerLine: z.int().min(0).max(10_000).optional().meta({
    title: 'Header line',
    description: 'The number of the line that names the columns, or 0 if none does.',
  }),
  dateOrder: z.enum(['day first', 'month first', 'year first']).optional().meta({
    title: 'Date order',
    description: 'Needed only where 01/02/2024 could be read two ways.',
  }),
  rowOrder: z.enum(['as written', 'reversed', 'by time']).optional().meta({
    title: 'Row order',
    description: 'For a file whose oldest row is not its first.',
  }),
});
export type TableConfig = z.infer<typeof table>;

export const query = z.strictObject({
  send: z.string().regex(/^[!-~](?:[ -~]{0,254}[!-~])?$/, 'A query is one line of plain text, such as MEAS:VOLT?'),
  name: z.string().min(1).max(LIMITS.labelLength).optional().meta({ description: 'Of its channel.' }),
  unit: z.string().max(24).optional(),
  item: z.int().min(1).max(256).optional().meta({ description: 'Which number of the reply, from 1.' }),
  after: z.string().min(1).max(80).optional().meta({ description: 'console: the text before the number.' }),
});
export type Query = z.infer<typeof query>;

export const replySettings = {
  protocol: z.enum(['scpi', 'at', 'obd', 'console']).meta({ title: 'Protocol' }),
  overload: PROTOCOL_KINDS.scpi.schema.shape.overload,
};

/** A poll sets this up. It keeps the queries of earlier polls too, so that their replies still decode. */
const replies = z.strictObject({
  kind: z.literal('replies'),
  ...replySettings,
  queries: z.array(query).max(LIMITS.channelsPerSource).optional(),
});
export type RepliesConfig = z.infer<typeof replies>;

const oneOf = (noun: string, kinds: object): { error: string } => ({
  error: `A ${noun} is an object whose kind is one of: ${Object.keys(kinds).join(', ')}.`,
});

/** One entry for each kind, with what can be set. A field with a title appears in the settings form. */
export const DECODER_KINDS = {
  auto: { label: 'Automatic', schema: z.strictObject({ kind: z.literal('auto'), decimalMark }) },
  table: { label: 'Table (CSV, TSV)', schema: table },
  binary: { label: 'Binary frames', schema: binaryLayout },
  wav: { label: 'WAV audio', schema: z.strictObject({ kind: z.literal('wav') }) },
  hid: { label: 'HID reports', schema: z.strictObject({ kind: z.literal('hid') }) },
  audio: { label: 'Microphone samples', schema: z.strictObject({ kind: z.literal('audio') }) },
  ...PROTOCOL_KINDS,
  mqtt: { label: 'MQTT topics', schema: mqttDecoding },
  can: { label: 'CAN (SLCAN, candump)', schema: canDecoder },
  replies: { label: 'Replies to a poll', schema: replies },
  modbus: { label: 'Modbus', schema: modbusDecoder },
  script: {
    label: 'JavaScript or Lua',
    schema: z.strictObject({
      kind: z.literal('script'),
      code: z.string().max(LIMITS.scriptLength).meta({
        description:
          "JavaScript: function parse(line) or parseBytes(bytes), returning {'name (unit)': value}, an array of such rows, or nothing.",
      }),
      language: scriptLanguage,
      studio: studioSettings.optional(),
    }),
  },
} as const;

export const decoderConfig = z.discriminatedUnion(
  'kind',
  [
    DECODER_KINDS.auto.schema,
    DECODER_KINDS.table.schema,
    binaryLayout,
    DECODER_KINDS.wav.schema,
    DECODER_KINDS.hid.schema,
    DECODER_KINDS.audio.schema,
    ...PROTOCOL_SCHEMAS,
    mqttDecoding,
    canDecoder,
    replies,
    modbusDecoder,
    DECODER_KINDS.script.schema,
  ],
  oneOf('decoder', DECODER_KINDS),
);
export type DecoderConfig = z.infer<typeof decoderConfig>;

const rate = z.strictObject({
  kind: z.literal('rate'),
  rateHz: z.number().min(1e-9).max(1e15).meta({ title: 'Rate (Hz)', description: 'Samples a second in each channel.' }),
});

const column = z.strictObject({
  kind: z.literal('column'),
  column: z.string().min(1).max(256).meta({
    title: 'Time column',
    description: 'Its name, or uptime for the number that starts the lines of a log.',
    input: 'column',
  }),
  unit: z.enum(['s', 'ms', 'us', 'ns', 'min', 'h', 'days', 'serial date']).optional().meta({
    title: 'Time unit',
    description: 'What its numbers count. A serial date is the day number of a spreadsheet.',
  }),
});
export type TimeUnit = NonNullable<z.infer<typeof column>['unit']>;

export const CLOCK_KINDS = {
  auto: { label: 'Automatic', schema: z.strictObject({ kind: z.literal('auto') }) },
  arrival: { label: 'Arrival time', schema: z.strictObject({ kind: z.literal('arrival') }) },
  rate: { label: 'Declared rate', schema: rate },
  column: { label: 'Device column', schema: column },
} as const;

export const clockConfig = z.discriminatedUnion(
  'kind',
  [CLOCK_KINDS.auto.schema, CLOCK_KINDS.arrival.schema, CLOCK_KINDS.rate.schema, CLOCK_KINDS.column.schema],
  oneOf('clock', CLOCK_KINDS),
);
export type ClockConfig = z.infer<typeof clockConfig>;
