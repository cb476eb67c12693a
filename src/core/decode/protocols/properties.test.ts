import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { caseNamed } from '../../../../tools/cases.mjs';
import { decoderConfig } from '../../project/decoding';
import { startDecoder } from '../testing/decodeAll';
import { decodeProtocol, everyByte, joined } from './testing/decodeProtocol';
import { PACKET_FRAMINGS } from './testing/packetFramings';
import { noise, PROTOCOL_SAMPLES, sampleBytes, sampleFrames } from './testing/samples.mjs';

const AUTO = { kind: 'auto' };
const SAMPLES = Object.entries(PROTOCOL_SAMPLES).map(([name, sample]) => ({ name, ...sample }));
const reframed = ['msgpack', 'cbor', 'protobuf'].flatMap((name) =>
  ['varint length', 'COBS', 'SLIP'].map((framing) => ({
    name,
    decoder: { ...PROTOCOL_SAMPLES[name].decoder, framing },
    // Protobuf's samples come with a length of their own.
    reframe: (frame) => PACKET_FRAMINGS[framing](name === 'protobuf' ? frame.slice(1) : frame),
  })),
);
const detected = SAMPLES.filter(({ isDetected }) => isDetected).map(({ name }) => ({ name, decoder: AUTO }));

/** Frames that are whole, cut, altered or shortened, among noise and lines of text. */
function roughStream(frames) {
  const frame = fc.constantFrom(...frames);
  const piece = fc.oneof(
    { arbitrary: frame, weight: 6 },
    fc.tuple(frame, fc.nat()).map(([bytes, at]) => bytes.slice(at % bytes.length)),
    fc.tuple(frame, fc.nat()).map(([bytes, at]) => bytes.slice(0, at % bytes.length)),
    fc.tuple(frame, fc.nat(), fc.nat(255)).map(([bytes, at, byte]) => bytes.with(at % bytes.length, byte)),
    fc.uint8Array({ maxLength: 40 }),
    fc.constantFrom('temp: 21.5\r\n', 'ready\n', '\0', [0xc0]),
  );
  return fc.array(piece, { maxLength: 24, size: 'max' }).map((pieces) => joined(...pieces));
}

describe.each([...SAMPLES, ...reframed, ...detected])(
  '$name bytes as $decoder.kind $decoder.framing',
  ({ name, decoder, reframe = (frame) => frame }) => {
    const framesOf = (count) => sampleFrames(name, count).map((frame) => joined(reframe(frame)));

    test('any split gives the same output', () =>
      fc.assert(
        fc.property(
          roughStream(framesOf(6)),
          fc.array(fc.nat()),
          fc.constantFrom('live', 'file'),
          (bytes, cuts, origin) => {
            const whole = decodeProtocol(bytes, { decoder, origin });
            const splits = cuts.map((cut) => cut % (bytes.length + 1));
            expect(decodeProtocol(bytes, { decoder, origin, splits })).toEqual(whole);
            expect(decodeProtocol(bytes, { decoder, origin, splits: everyByte(bytes) })).toEqual(whole);
          },
        ),
        { seed: 1, numRuns: 25 },
      ));

    test('a frame that is cut or altered anywhere is explained with spans inside it', () => {
      const run = startDecoder({ decoder });
      run.push(joined(...framesOf(4)));
      const frames = framesOf(3).flatMap((frame) =>
        everyByte(frame).flatMap((at) => [frame.subarray(0, at + 1), frame.subarray(at), frame.with(at, ~frame[at])]),
      );
      const spans = frames.flatMap((frame) => run.decoder.explain(frame).map((span) => ({ ...span, frame })));
      expect(spans).not.toEqual([]);
      expect(spans.filter(({ start, end, frame }) => !(start >= 0 && start <= end && end <= frame.length))).toEqual([]);
    });
  },
);

describe.each(SAMPLES)('$name samples', ({ name, decoder, format, isDetected }) => {
  test('all decode', () => {
    const result = decodeProtocol(sampleBytes(name, 30), { decoder: decoderConfig.parse(decoder) });
    expect(result).toMatchObject({ format, counts: { plotted: 30, rejected: 0, text: 0 } });
  });

  test.each([
    ['a burst of noise', () => noise(300)],
    ['long noise', () => noise(100_000)],
    ...[1, 2, 6, 11].map((period) => [
      `a flood of a frame's first ${period} bytes`,
      (frame) => Uint8Array.from({ length: 20_000 }, (_, i) => frame[i % period]),
    ]),
  ])('decoding goes on after %s', (_, junkOf) => {
    const frames = sampleFrames(name, 60);
    const bytes = joined(...frames.slice(0, 30), junkOf(frames[0]), ...frames.slice(30));
    const lastOf = ({ channels }) => Object.fromEntries(channels.map(({ slug, values }) => [slug, values.slice(-8)]));
    const wanted = lastOf(decodeProtocol(joined(...frames), { decoder }));
    expect(wanted).not.toEqual({});
    for (const each of isDetected ? [decoder, AUTO] : [decoder])
      expect(lastOf(decodeProtocol(bytes, { decoder: each })), each.kind).toMatchObject(wanted);
  });
});

describe.each([
  ['nmea-no-fix', 'gnss'],
  ['ubx-false-length', 'gnss'],
  ['mavlink2-truncated-payload', 'mavlink'],
  ['vedirect-hex-and-awkward-checksum', 'vedirect'],
  ['dsmr-no-crc-continuation', 'dsmr'],
])('case %s', (id, kind) => {
  const { bytes, expect: wanted } = caseNamed(id);
  test.each([kind, 'auto'])('is decoded by %s as it arrives', (decoderKind) => {
    const run = startDecoder({ decoder: { kind: decoderKind } });
    for (const byte of bytes) run.push(Uint8Array.of(byte));
    const { channels, counts } = run.result();
    expect(Object.fromEntries(channels.map(({ name, values }) => [name, values]))).toMatchObject(wanted.channels);
    expect(counts.rejected).toBe(id === 'ubx-false-length' ? 1 : 0);
  });
});
