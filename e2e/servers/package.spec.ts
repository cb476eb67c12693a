import path from 'node:path';
import { test } from '../support/fixtures';
import { npm, useInstalled } from '../support/installed';

test('the packed app installs elsewhere, and its command serves it', async ({ profile }) => {
  // Without scripts, which would build dist/ again under the other tests.
  await useInstalled(profile, (folder) =>
    path.join(folder, npm(['pack', '--ignore-scripts', '--pack-destination', folder]).trim()),
  );
});
