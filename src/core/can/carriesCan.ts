import type { DecoderConfig } from '../project/decoding';

/** Whether a source is set to CAN, or its `format` shows that CAN was recognised. */
export const carriesCan = (decoder: DecoderConfig, format: string): boolean =>
  decoder.kind === 'can' || format.includes('CAN (');
