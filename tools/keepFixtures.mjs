// Uses a built Sonde in a real browser, and keeps all that it stored in fixtures/<version>, for later versions to open.
// Run it once for each release: node tools/keepFixtures.mjs [the folder of a built checkout]
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { gzipSync } from 'node:zlib';
import { dumpDatabase, dumpFiles, makeKeysExportable } from './fixtures/dump.mjs';
import { KEY, useEverything } from './fixtures/session.mjs';
import { startScriptedProvider } from './scriptedProvider.mjs';
import { launchWithSerialPorts } from './serial-rig/rig.mjs';
import { serveFolder } from './staticServer.mjs';

const checkout = process.argv[2] ?? '.';
const { version } = JSON.parse(readFileSync(path.join(checkout, 'package.json'), 'utf8'));
const site = await serveFolder({ folder: path.join(checkout, 'dist') });
const provider = await startScriptedProvider([], { apiKey: KEY });
const browser = await launchWithSerialPorts({ origin: site.origin, serviceWorkers: 'block' });
try {
  const [page] = browser.context.pages();
  await page.addInitScript(makeKeysExportable);
  await page.goto(site.url);
  await page.waitForFunction(() => window.sonde);
  const exported = await useEverything(page, browser.devices[0], provider, version);
  // A page of the same origin that is not the app, so that nothing changes while it is read.
  await page.goto(`${site.url}manifest.webmanifest`);
  const files = {
    ...exported,
    ...(await page.evaluate(dumpFiles)),
    'database.json.gz': gzipSync(await page.evaluate(dumpDatabase), { level: 9 }).toString('base64'),
  };
  const folder = path.join('fixtures', version);
  rmSync(folder, { recursive: true, force: true });
  for (const [name, base64] of Object.entries(files)) {
    mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    writeFileSync(path.join(folder, name), base64, 'base64');
  }
  console.log(`Kept ${Object.keys(files).length} files in ${folder}.`);
} finally {
  await Promise.all([browser.close(), provider.close(), site.close()]);
}
