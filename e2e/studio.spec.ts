import { readFileSync } from 'node:fs';
import { PUMP_STATION } from '../src/core/studio/testing/projects';
import { expectFlawless } from './shortcuts';
import { chooseFile } from './support/analysis';
import { downloaded, expect, lines, test } from './support/fixtures';
import { addProvider } from './support/model';

test(
  'a Serial Studio project is dropped, reported on, given a port, and its Lua is edited, all offline',
  { tag: '@installed' },
  async ({ rig, site, provider }) => {
    const { app, device } = await rig();
    await app.waitForFunction(() => navigator.serviceWorker.controller);
    await site.close();
    await app.reopen();
    await chooseFile(app, () => app.button(/Open a file/).click(), {
      name: 'pump.ssproj',
      mimeType: 'application/json',
      buffer: Buffer.from(JSON.stringify(PUMP_STATION)),
    });
    const report = app.getByRole('dialog', { name: 'Import report' });
    await expect(report).toContainText('A browser cannot receive UDP');
    await expectFlawless(app, '.modal');
    await app.button('Choose a link for Station').click();
    await app.button('Cancel').click();
    await app.button('Done').click();
    await app.button('Project: Pump station').click();
    await app.getByRole('menuitem', { name: 'Import report…' }).click();
    expect(readFileSync(await downloaded(app, () => app.button('Save report').click()), 'utf8')).toContain(
      'system.exec',
    );
    await app.button('Done').click();

    const { usbVendorId, usbProductId } = device.info;
    await app.run('source.setLink', { id: 'station', link: { kind: 'serial', usbVendorId, usbProductId } });
    await app.run('source.connect', { id: 'station' });
    device.write(lines(2, (i) => `<${120 + 80 * i},900,Run,0,0,1,48.1,11.5,1>`));
    await expect.poll(() => app.values('station.Volume')).toEqual([3, 5]);
    await app.tile(/Sight glass/).scrollIntoViewIfNeeded();
    await expect(app.getByRole('img', { name: /Raw level 200/ })).toBeVisible();
    await expect(app.getByRole('alert')).toHaveCount(0);

    await app.button('Decoder of Station').click();
    const [editor, dryRun] = [
      app.getByRole('textbox', { name: 'Script' }),
      app.getByRole('region', { name: 'Dry run' }),
    ];
    await editor.fill('function parse(frame)\n  while true do end\nend');
    await expect(dryRun).toContainText(/Line 2: It had not returned/);
    await editor.fill('function parse(frame)\n  return { frame:match("%d+") * 2 }\nend');
    await app.button('Save').click();
    await expect.poll(() => app.values('station.Level')).toEqual([2.4, 4]);

    await addProvider(app, provider);
    provider.replies.push({ text: 'Only the simulator is left.' });
    await app.button('Project: Pump station').click();
    await app.getByRole('menuitem', { name: 'Import report…' }).click();
    await app.button('Have the assistant port the rest').click();
    await expect(app.getByText('Only the simulator is left.').first()).toBeVisible();
    expect(JSON.stringify(provider.requests.at(-1).body.messages)).toContain('pumpsim');
  },
);
