import { expect, test } from 'vitest';
import { BASELINE, joined, PNG, WITH_THUMBNAIL } from '../pictures/testing/pictures';
import { understandFile } from './understand';

const understand = (name, bytes) => understandFile(name, bytes, bytes.length);

test("a camera's stream keeps its bytes, also when its last picture is cut short", () => {
  for (const stream of [
    joined(BASELINE, BASELINE),
    joined(PNG, '\r\nfps:9\r\n', PNG),
    joined(WITH_THUMBNAIL, '\n', BASELINE.subarray(0, 200)),
  ])
    expect(understand('camera.bin', stream)).toMatchObject({ decoder: { kind: 'auto' }, encoding: undefined });
});

test('one picture is refused, and so is a photo with another behind it', () => {
  for (const picture of [BASELINE, PNG, WITH_THUMBNAIL])
    expect(() => understand('photo', picture)).toThrow('This is an image');
  expect(() => understand('portrait.JPG', joined(BASELINE, BASELINE))).toThrow('This is an image');
});
