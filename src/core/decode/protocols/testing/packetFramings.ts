import protobuf from 'protobufjs';
import { cobs, slip } from '../../binary/testing/frames';

/** How to wrap a message in each framing of MessagePack, CBOR and Protobuf. */
export const PACKET_FRAMINGS = {
  'back to back': (bytes) => bytes,
  'varint length': (bytes) => protobuf.Writer.create().bytes(bytes).finish(),
  COBS: cobs,
  SLIP: (bytes) => [0xc0, ...slip([...bytes])],
};
