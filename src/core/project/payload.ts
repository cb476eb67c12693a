// What a control or a sender sends.
import * as z from 'zod';
import { LIMITS } from '../limits';
import { parseHex, parseText } from '../send/template';
import { messageOf } from '../text';
import { binaryLayout, FIELD_TYPES } from './binaryLayout';
import { canPayloadWith } from './can';
import { channelId, entityId } from './ids';
import { modbusPayload } from './modbus';
import { topicName } from './networkLinks';
import { hexBytes, lineEnding, nonZeroScale } from './settings';

export const targetSource = entityId.meta({ title: 'Device', input: 'source' });
export const topic = topicName.optional().meta({ description: 'MQTT only. Text then has no ending unless set.' });
export const scriptChannels = z.array(channelId).max(LIMITS.expressionChannels).optional();
export const scriptCode = z.string().min(1).max(LIMITS.scriptLength);

const templateFor = (parse: (template: string) => unknown): z.ZodString =>
  z
    .string()
    .max(LIMITS.templateLength, { abort: true })
    .superRefine((template, context) => {
      try {
        parse(template);
      } catch (error) {
        context.addIssue(messageOf(error));
      }
    });

const { byteOrder, checksum } = binaryLayout.shape;

const field = z.strictObject({
  type: z.enum(FIELD_TYPES),
  value: z
    .union([z.number(), templateFor(parseText)])
    .optional()
    .meta({ description: 'A constant, or a template such as "{value}".' }),
  /** The bytes of a `string`, which is filled up with zeros, or of a `pad`. */
  count: z.int().min(1).max(LIMITS.templateLength).optional(),
  byteOrder,
  /** As in a decoder's layout: value = stored × scale + add. */
  scale: nonZeroScale.optional(),
  add: z.number().optional(),
});
export type PayloadField = z.infer<typeof field>;

export const payload = z.discriminatedUnion(
  'kind',
  [
    z.strictObject({
      kind: z.literal('text'),
      template: templateFor(parseText).meta({
        description:
          'Such as "VOLT {value:.2f}". Braces may also name a variable or a channel. It ends in lf unless set.',
      }),
      ending: lineEnding.optional(),
      topic,
    }),
    z.strictObject({
      kind: z.literal('hex'),
      template: templateFor(parseHex).min(1).meta({ description: 'Such as "a5 01 {value:u16le}".' }),
      checksum,
      topic,
    }),
    z.strictObject({
      kind: z.literal('binary'),
      sync: hexBytes.optional(),
      fields: z.array(field).min(1).max(LIMITS.payloadFields),
      byteOrder,
      checksum,
      end: hexBytes.optional(),
      stuffing: z.enum(['cobs', 'slip']).optional(),
      topic,
    }),
    z.strictObject({
      kind: z.literal('script'),
      code: scriptCode.meta({
        description: 'function payload(value, { variables, channels }), returning a string or an array of bytes.',
      }),
      channels: scriptChannels,
      topic,
    }),
    canPayloadWith(templateFor(parseHex), templateFor(parseText)).extend({ topic }),
    modbusPayload.extend({ topic }),
  ],
  {
    error:
      'A payload is an object whose kind is text, hex, binary, script, can or modbus, such as { kind: "text", template: "on" }.',
  },
);
export type Payload = z.infer<typeof payload>;
