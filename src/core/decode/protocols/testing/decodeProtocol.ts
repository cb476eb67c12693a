import { fedWith, startDecoder } from '../../testing/decodeAll';

/** Parts are strings or arrays of bytes. */
export const joined = (...parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));

export const everyByte = (bytes) => Array.from(bytes, (_, i) => i);

/** Decodes to the end. The other options are `startDecoder`'s. `values` has the channels by name. */
export function decodeProtocol(bytes, { splits = [], ...options } = {}) {
  const run = fedWith(bytes, splits, options);
  run.decoder.finish();
  const result = run.result();
  return { ...result, values: Object.fromEntries(result.channels.map(({ name, values }) => [name, values])) };
}

/** What the Hex tab says of a frame, as `{ name: [start, end, value] }`. */
export function explained(config, frame) {
  const spans = startDecoder({ decoder: config }).decoder.explain(joined(frame));
  return Object.fromEntries(spans.map(({ name, start, end, value }) => [name, [start, end, value]]));
}
