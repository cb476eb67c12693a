import { BAD_PORT, reportsOf, startPorts } from '../../src/core/devices/switchOutput';
import { findTheBadPort } from '../support/badPort';
import { test } from '../support/fixtures';

test('find the bad port on a switch', async ({ rig, provider }) => {
  const healthy = startPorts().filter(({ crcErrors }) => crcErrors === 0);
  const { interfaces: listing } = reportsOf(
    [...healthy, ...healthy, ...startPorts(), ...healthy, ...healthy],
    'sw1',
    [],
    0,
  );
  await findTheBadPort({ rig, provider }, { listing, port: BAD_PORT.name, crcErrors: BAD_PORT.crcErrors });
});
