import { expect, test } from 'vitest';
import { newProject } from '../project';
import { checkProject } from '../projectSchema';
import { specFor } from '../widget';

const infos = (...specs) =>
  specs.map((spec) => {
    const [name, unit = '', magnitude = '50'] = spec.split('|');
    return { id: `d.${name}`, source: 'd', name, unit, magnitude: Number(magnitude), isText: unit === 'text' };
  });
const DRONE = infos(
  ...'mode|text rollspeed|rad/s max gx gy gz accX accY accZ pitch roll yawRate hdg armed||1 flags||300'.split(' '),
);

test.each([
  ['attitude', { rollChannel: 'd.roll', pitchChannel: 'd.pitch', yawChannel: 'd.hdg' }],
  ['accelerometer', { xChannel: 'd.accX', yChannel: 'd.accY', zChannel: 'd.accZ' }],
  ['compass', { channel: 'd.hdg' }],
  ['leds', { channels: ['d.armed'] }],
  ['gauge', { channel: 'd.rollspeed' }],
])('%s picks its channels by name', (kind, options) => expect(specFor(kind, DRONE)).toMatchObject(options));

test('a status word gets a light for each bit, percentages get their scale, and one channel is no attitude', () => {
  expect(specFor('leds', infos('flags||300', 'armed||1'))).toMatchObject({ channels: ['d.flags'], bits: 16 });
  expect(specFor('bar', infos('a|%', 'v|V', 'b|%'))).toMatchObject({ channels: ['d.a', 'd.b'], min: 0, max: 100 });
  expect(specFor('attitude', infos('roll'))).toBeUndefined();
});

test('gauges and values of format 2 open unchanged', () => {
  const place = { workspace: 'overview', box: { x: 0, y: 0, w: 3, h: 2 } };
  const widgets = {
    a: { kind: 'gauge', title: 'Supply', channel: 'd.v', min: 0, max: 5, decimals: 2, ...place },
    b: { kind: 'value', channel: 'd.v', ...place },
  };
  const { images: _images, alarms: _alarms, senders: _senders, ...old } = newProject();
  expect(checkProject({ ...old, version: 2, widgets }).widgets).toEqual(widgets);
});
