import { expect, test } from 'vitest';
import { startHarness } from '../src/app/testing/harness';
import { readCorpus } from './files';

const [LOG, DBC] = ['candumpSample3.txt', 'canboat.dbc'];
const bytesOf = (name) => readCorpus('devices', 'can-nmea2000', name);

test('without a DBC, a candump log shows all its frames, with their ids and dates', async () => {
  const { open, run, values } = await startHarness(null);
  const [id] = (await open(LOG, bytesOf(LOG))).sources;
  expect(await run('source.status', { id })).toMatchObject({ format: 'CAN (candump)', frames: 2368, rejected: 0 });
  expect(await values(`${id}.id_09F112CC_byte1`)).toHaveLength(175);
  expect((await values(`${id}.id_09F112CC_rate`)).at(-1)).toBeCloseTo(10, 0);
});

test.each([[[LOG, DBC]], [[DBC, LOG]]])('%j are matched by PGN, with the senders of one apart', async (names) => {
  const { open, run, values } = await startHarness(null);
  for (const name of names) await open(name, bytesOf(name));
  const [id, ...others] = Object.keys((await run('project.get')).sources);
  expect(others).toEqual([]);
  const heading = await values(`${id}.PGN_127250_vesselHeading_heading_from204`);
  expect([heading.length, heading[0]]).toEqual([175, 2.3154]);
  expect((await values(`${id}.PGN_127250_vesselHeading_reference_from204_label`))[0]).toBe('Magnetic');
  const channels = await run('channel.list');
  // Its deviation is always 7FFF.
  expect(channels.filter((channel) => channel.id.includes('vesselHeading_deviation'))).toEqual([]);
  // Sender 204 reports two rudders.
  const rudders = channels.filter((channel) => channel.id.includes('rudder_instance_'));
  expect(Object.fromEntries(rudders.map((each) => [each.id.split('_from')[1], each.count]))).toEqual({
    '172_instance252': 174,
    '204_instance252': 174,
    204: 174,
  });
});
