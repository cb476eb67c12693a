import { ModbusDecoder } from '../modbus/modbusDecoder';
import type { DecoderConfig } from '../project/decoding';
import { RepliesDecoder } from '../send/replies/repliesDecoder';
import { createBinaryDecoder } from './binary/binaryFormat';
import { CanDecoder } from './can/canDecoder';
import type { Decoder, DecoderOutput } from './decoder';
import { DetectingDecoder } from './detect/detectingDecoder';
import { MqttDecoder } from './mqtt/mqttDecoder';
import { createAudioDecoder } from './hardware/audioBlocks';
import { createHidDecoder } from './hardware/hidReports';
import { ProtocolDecoder } from './protocols/protocolDecoder';
import { TableDecoder } from './table/tableDecoder';
import { WavDecoder } from './wav/wavDecoder';

/** `learned` must come from a decoder of the same kind. */
export function createDecoder(
  config: Exclude<DecoderConfig, { kind: 'script' }>,
  output: DecoderOutput,
  learned: unknown,
): Decoder {
  switch (config.kind) {
    case 'auto':
      return new DetectingDecoder(output, {
        decimalMark: config.decimalMark,
        header: learned as DetectingDecoder['learned'],
      });
    case 'binary':
      return createBinaryDecoder(output, config);
    case 'table':
      return new TableDecoder(output, config, learned as TableDecoder['learned']);
    case 'mqtt':
      return new MqttDecoder(output, config, (inner, own) => createDecoder(inner, own, undefined));
    case 'can':
      return new CanDecoder(output, config);
    case 'wav':
      return new WavDecoder(output);
    case 'hid':
      return createHidDecoder(output, learned);
    case 'audio':
      return createAudioDecoder(output);
    case 'replies':
      return new RepliesDecoder(output, config);
    case 'modbus':
      return new ModbusDecoder(output, config);
    case 'gnss':
    case 'mavlink':
    case 'vedirect':
    case 'dsmr':
    case 'justfloat':
    case 'scpi':
    case 'msgpack':
    case 'cbor':
    case 'protobuf':
    case 'regex':
      return new ProtocolDecoder(output, config);
  }
}
