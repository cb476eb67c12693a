// Marks what "Work it out" makes of a seeded stream, by running the real decoder on its top candidate.
import { checksumOf } from '../src/core/decode/binary/checksum';
import { startDecoder } from '../src/core/decode/testing/decodeAll';
import { lineOf, receive, USUAL_RATES } from '../src/core/discover/testing/uart.mjs';
import { workOut } from '../src/core/discover/workOut';
import { randomOf } from '../tools/random.mjs';
import { randomDevice, randomStream } from './randomDevice.mjs';

/** The places of the frames that the decoder plots, by their end. */
export function plottedBy(layout, bytes) {
  const run = startDecoder({ decoder: layout });
  const starts = new Map();
  run.output.frames.plotted = (start, end) => starts.set(end, start);
  run.push(bytes);
  run.decoder.finish();
  return starts;
}

/** The decoder may lose a frame beside damage, or take a damaged one that has no checksum: one frame and 3% are allowed. */
function cutsAlike(layout, { bytes, sent }) {
  const starts = plottedBy(layout, bytes);
  // A delimiter before a frame may be counted with it or not.
  const slack = ['fixed', 'lengthField'].includes(layout.framing.kind) ? 0 : 1;
  const alike = sent.filter(({ start, wire }) => Math.abs(starts.get(start + wire.length) - start) <= slack).length;
  return Math.max(sent.length, starts.size) - alike <= 1 + 0.03 * sent.length;
}

/** Several descriptions can be one checksum, so it is right if it has the right size and fits every frame that was sent. */
function hasRightChecksum({ checksum, framing }, { device, sent }) {
  if (!checksum) return device.checksumSize === 0;
  const { size, compute } = checksumOf(checksum);
  const endBytes = framing.kind !== 'delimiter' && framing.end ? framing.end.split(' ').length : 0;
  const fits = ({ frame }) => {
    const at = frame.length - endBytes - size;
    const stored = Buffer.from(frame)[checksum.byteOrder === 'big' ? 'readUIntBE' : 'readUIntLE'](at, size);
    return compute(Uint8Array.from(frame), checksum.from, at) === stored;
  };
  return size === device.checksumSize && sent.every(fits);
}

/** For each field that changes, whether a field of the layout gives the same value in every frame. */
function markFields(layout, { device, sent }) {
  return [...new Set(sent.map(({ id }) => id))].flatMap((id) => {
    const frames = sent.filter((made) => made.id === id);
    const message = layout?.messages.find(
      (other) => other.id === undefined || other.id === frames[0].frame[layout.typeField.offset],
    );
    const changes = ({ type, offset }) =>
      new Set(frames.map(({ frame }) => frame.slice(offset, offset + type.slice(1) / 8).join())).size > 1;
    return frames[0].fields.filter(changes).map(({ type, offset }) => {
      const found = message?.fields.find((field) => field.offset === offset)?.type;
      const size = type.slice(1) / 8;
      if (found?.slice(1) !== type.slice(1) || (size > 1 && (layout.byteOrder === 'big') !== device.isBig))
        return false;
      const isSignUsed = frames.some(({ frame }) => frame[device.isBig ? offset : offset + size - 1] >= 0x80);
      return found === type || (!isSignUsed && found !== 'f32' && type !== 'f32');
    });
  });
}

function timed(bytes) {
  const before = process.cpuUsage();
  const result = workOut(bytes);
  const { user, system } = process.cpuUsage(before);
  return { ...result, cpuMs: (user + system) / 1000 };
}

export function tryLayout(seed) {
  const stream = randomStream(seed);
  const { candidates, cpuMs } = timed(stream.bytes);
  const layout = candidates[0]?.layout;
  const isFramed = layout !== undefined && cutsAlike(layout, stream);
  const isChecked = layout !== undefined && hasRightChecksum(layout, stream);
  return { stream, candidates, cpuMs, isFramed, isChecked, fields: markFields(isFramed ? layout : undefined, stream) };
}

/** Streams that hold no frames. */
export const NON_FRAMES = {
  'Uniform noise': ({ bytes, pick }) => bytes(pick([100, 1000, 10_000, 262_144])),
  'Noise of few values': ({ bytes, int, pick, next }) => {
    const values = [0, 0xff, ...bytes(int(0, 30))];
    return Array.from({ length: pick([300, 3000, 100_000]) }, () => values[Math.floor(next() ** 2 * values.length)]);
  },
  Text: ({ int, normal }) =>
    Buffer.from(Array.from({ length: int(20, 2000) }, (_, i) => `${i},${normal().toFixed(3)} °C\r\n`).join('')),
  'Frames at a wrong baud rate': (random) => {
    const device = randomDevice(random);
    const sentBaud = random.pick([9600, 57_600, 115_200]);
    const heardBaud = random.pick(
      USUAL_RATES.filter((rate) => rate !== sentBaud && Math.abs(Math.log2(rate / sentBaud)) < 3.6),
    );
    const frames = Array.from({ length: 300 }, () => device.nextFrame().wire);
    return receive(lineOf(frames, random.pick([0, 30, 500])), sentBaud, heardBaud).bytes;
  },
};

export const tryNonFrames = (kind, seed) => timed(Uint8Array.from(NON_FRAMES[kind](randomOf(seed))));
