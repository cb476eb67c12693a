import { readCorpus } from '../../corpus/files';
import { findTheBadPort } from '../support/badPort';
import { test } from '../support/fixtures';

test('find the bad port in a real listing, which takes 77 s at 9600 baud', async ({ rig, provider }) => {
  test.skip(!process.env.CORPUS, 'Set CORPUS to the folder of public captures.');
  const listing = readCorpus('devices', 'network-cli/cisco_ios_show_interfaces2.raw')
    .toString()
    .trimEnd()
    .split(/\r?\n/);
  await findTheBadPort({ rig, provider }, { listing, port: 'FastEthernet1/0/29', crcErrors: 14_167, bytesPerS: 960 });
});
