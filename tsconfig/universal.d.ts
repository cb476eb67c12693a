// The only globals beyond ECMAScript that core may use. Pages, workers and Node all have them.
declare class TextDecoder {
  constructor(encoding?: string, options?: { ignoreBOM?: boolean; fatal?: boolean });
  decode(bytes: Uint8Array, options?: { stream: boolean }): string;
}
declare class TextEncoder {
  encode(text: string): Uint8Array<ArrayBuffer>;
}
declare const crypto: { subtle: { digest(algorithm: 'SHA-256', bytes: Uint8Array): Promise<ArrayBuffer> } };
