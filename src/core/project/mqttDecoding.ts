import * as z from 'zod';
import { NETWORK_LIMITS } from '../network/limits';
import { binaryLayout } from './binaryLayout';
import { topicFilter } from './networkLinks';
import { PROTOCOL_KINDS } from './protocols';

const payloadDecoder = z.discriminatedUnion('kind', [
  PROTOCOL_KINDS.cbor.schema,
  PROTOCOL_KINDS.msgpack.schema,
  PROTOCOL_KINDS.protobuf.schema,
  binaryLayout,
]);
export type PayloadDecoder = z.infer<typeof payloadDecoder>;

export const mqttDecoding = z.strictObject({
  kind: z.literal('mqtt'),
  payloads: z
    .array(z.strictObject({ topic: topicFilter, decoder: payloadDecoder }))
    .max(NETWORK_LIMITS.subscriptions)
    .optional()
    .meta({ description: 'Only for binary payloads. The first topic filter that matches chooses the decoder.' }),
});
export type MqttConfig = z.infer<typeof mqttDecoding>;
