import { expect, test } from 'vitest';
import { Engine } from '../../workers/engine';
import { Importer } from '../../storage/captures/importer';
import { joinBytes } from '../bytes';
import { decodeHeader, headerLength } from '../capture/format';
import { memoryStorage } from '../capture/testing/memoryStorage';
import { exportPieces } from '../engine/exports';
import { decoderConfig } from '../project/decoding';
import { bytesOf, textOf } from '../text';

const LINK = { kind: 'serial', baudRate: 1000, dataBits: 8, parity: 'none', stopBits: 1 };
/** 10 and 13 are line ends, which must mean nothing inside a binary frame. */
const VALUES = [7, 10, 13, 20, 21, 22, 23, 24, 10, 26, 27, 28];

/** Records a frame a second, and returns a function that exports from the time of one of them on. */
async function recorded(config, feed) {
  const storage = memoryStorage();
  const engine = new Engine({ createLink: () => ({}), storage, withImporter: (work) => work(new Importer(storage)) });
  const source = { name: 'a', link: LINK, decoder: decoderConfig.parse(config), clock: { kind: 'auto' } };
  const show = (others) => engine.configure({ sources: { a: source, ...others }, channels: {}, computed: {} });
  await show();
  const { intake } = engine.store.source('a');
  intake.opened(0);
  for (const [i, value] of VALUES.entries()) feed(intake, value, i + 1);
  intake.closed(VALUES.length + 1, 'Disconnected');
  const { times } = await engine.read({ id: 'a.v' });
  const exported = async (request) => {
    const pieces = [];
    for await (const { bytes } of exportPieces(request, engine.store, engine.library)) pieces.push(bytes);
    return joinBytes(pieces);
  };
  return {
    logFrom: async (index) => textOf(await exported({ format: 'log', source: 'a', from: times[index] })),
    async valuesFrom(index) {
      const bundle = await exported({ format: 'bundle', parts: [{ source: 'a', from: times[index] }] });
      const length = headerLength(bundle);
      const { captures } = decodeHeader(bundle.subarray(0, length));
      const [{ id }] = await engine.captures.addBundle(new Blob([bundle]), length, captures);
      await show({ b: { ...source, instance: id, link: { kind: 'capture', capture: id } } });
      return [...(await engine.read({ id: 'b.v' })).values];
    },
  };
}

const printing = (frameOf) => (intake, value, atS) => intake.receive(Uint8Array.from(frameOf(value)), atS);
const binary = (framing) => ({
  kind: 'binary',
  framing,
  messages: [
    {
      fields: [
        { name: 'v', type: 'u8' },
        { name: 'w', type: 'u8' },
      ],
    },
  ],
});

test.each([
  ['lines', { kind: 'auto' }, printing((value) => bytesOf(`v:${value}\r\n`))],
  ['very long lines', { kind: 'auto' }, printing((value) => bytesOf(`v:${value}${' '.repeat(5000)}\n`))],
  ['frames after a sync word', binary({ kind: 'fixed', sync: 'aa 55' }), printing((value) => [0xaa, 0x55, value, 10])],
  ['frames with no sync word', binary({ kind: 'fixed' }), printing((value) => [value, 1])],
  ['COBS frames', binary({ kind: 'cobs' }), printing((value) => [3, value, 10, 0])],
  ['SLIP frames', binary({ kind: 'slip' }), printing((value) => [0xc0, value, 10, 0xc0])],
  [
    'replies to queries',
    { kind: 'replies', protocol: 'scpi', queries: [{ send: 'READ?', name: 'v' }] },
    (intake, value, atS) => {
      intake.sent(bytesOf('READ?\n'), atS - 0.5);
      intake.receive(bytesOf(`${value}\r\n`), atS);
    },
  ],
])('a bundle of %s that begins at the time of a sample has that one, and none before', async (_, decoder, feed) => {
  const { valuesFrom } = await recorded(decoder, feed);
  for (const index of [0, 1, 2, 3, 8]) expect(await valuesFrom(index)).toEqual(VALUES.slice(index));
});

test('a log that begins at the time of a sample has all of its line, and none before', async () => {
  const line = (value) => `v:${value}${' '.repeat(5000)}`;
  const { logFrom } = await recorded(
    { kind: 'auto' },
    printing((value) => bytesOf(`${line(value)}\r\n`)),
  );
  expect((await logFrom(9)).match(/(?<=\tRX\t).*/g)).toEqual(VALUES.slice(9).map(line));
});
