import { pathToFileURL } from 'node:url';
import { test } from '../support/fixtures';
import { useInstalled } from '../support/installed';

test('the last commit installs from a git URL, and its command serves it', async ({ profile }) => {
  await useInstalled(profile, () => `git+${pathToFileURL('.').href}`);
});
