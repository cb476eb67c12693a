import { expect, test } from 'vitest';
import { checkPicture } from './header';
import { PictureScanner } from './scanner';
import { BASELINE, joined, PNG, PROGRESSIVE, THUMBNAIL_END, WITH_THUMBNAIL } from './testing/pictures';

const FILES = { BASELINE, PROGRESSIVE, PNG, WITH_THUMBNAIL };

function scan(stream, ...cuts) {
  const scanner = new PictureScanner();
  for (const [i, end] of [...cuts, stream.length].entries()) scanner.push(stream.subarray(cuts[i - 1] ?? 0, end));
  const nameOf = ({ start, end }) =>
    Object.keys(FILES).find((name) => FILES[name].equals(stream.subarray(start, end))) ?? `${end - start} bytes`;
  return { found: scanner.pictures.map(nameOf), damaged: scanner.damaged };
}

test('pictures are found whole among text and back to back, wherever the stream is split', () => {
  const stream = joined('boot é\r\n', WITH_THUMBNAIL, 'fps:9\n', PNG, PROGRESSIVE, BASELINE, BASELINE, '\nbye');
  const expected = { found: ['WITH_THUMBNAIL', 'PNG', 'PROGRESSIVE', 'BASELINE', 'BASELINE'], damaged: 0 };
  for (let cut = 0; cut < stream.length; cut += 3) expect(scan(stream, cut)).toEqual(expected);
  expect(scan(stream, ...stream.keys())).toEqual(expected);
});

test.each(Object.keys(FILES))('%s that is cut short counts as damaged, and the stream recovers', (name) => {
  // A length that was cut in half can claim 64 KiB.
  const after = joined('reset\n', ...Array(3).fill(PROGRESSIVE), PNG, '.'.repeat(66_000));
  const exceptions = [];
  for (let length = 8; length < FILES[name].length - 1; length += 2) {
    const { found, damaged } = scan(joined(FILES[name].subarray(0, length), after));
    expect(found.slice(-3), `at ${length}`).toEqual(['PROGRESSIVE', 'PROGRESSIVE', 'PNG']);
    if (damaged === 0 || found.length !== 4 || found[0] !== 'PROGRESSIVE') exceptions.push(length);
  }
  // A header may be cut so that its claimed end falls on a marker of the next picture, which makes one valid file of them.
  expect(exceptions.length).toBeLessThan(FILES[name].length / 50);
});

test('a thumbnail is not shown when its header loses bytes, or the stream is joined inside it', () => {
  const holed = joined(WITH_THUMBNAIL.subarray(0, 20), WITH_THUMBNAIL.subarray(30));
  expect(scan(joined(holed, PNG))).toEqual({ found: ['PNG'], damaged: 1 });
  expect(scan(joined(WITH_THUMBNAIL.subarray(20), PNG), THUMBNAIL_END - 20).found).toEqual(['PNG']);
});

test('a PNG with a flipped bit fails its checksum', () => {
  const flipped = Buffer.from(PNG);
  flipped[100] ^= 4;
  expect(scan(joined(flipped, BASELINE))).toEqual({ found: ['BASELINE'], damaged: 1 });
});

test('bytes missing from the capture spoil only their own picture', () => {
  const scanner = new PictureScanner();
  scanner.push(BASELINE.subarray(0, -100));
  scanner.push(joined(BASELINE.subarray(-50), PNG), BASELINE.length - 50);
  expect(scanner).toMatchObject({
    damaged: 1,
    pictures: [{ start: BASELINE.length, end: BASELINE.length + PNG.length }],
  });
});

test('a header gives the size of the picture, not of its thumbnail, and a huge one is refused', () => {
  expect(checkPicture(WITH_THUMBNAIL)).toEqual({ mediaType: 'image/jpeg', width: 48, height: 32 });
  expect(checkPicture(PROGRESSIVE)).toMatchObject({ width: 40, height: 24 });
  expect(checkPicture(PNG)).toEqual({ mediaType: 'image/png', width: 16, height: 12 });
  expect(() => checkPicture(Buffer.from(PNG).fill(1, 16, 24))).toThrow(/over 25 million pixels/);
  expect(() => checkPicture(Buffer.from('<svg/>'))).toThrow(/not a JPEG or PNG/);
});
