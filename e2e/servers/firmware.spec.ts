import { readFileSync, writeFileSync } from 'node:fs';
import { MICROPYTHON } from '../../tools/consoles.mjs';
import { buildSketch, expect, test } from '../support/fixtures';

function saveExample(language, name, head = '') {
  const code = new RegExp(`\`\`\`${language}\\n(.*?)\`\`\``, 's').exec(readFileSync('docs/firmware.md', 'utf8'))[1];
  const file = test.info().outputPath(name);
  writeFileSync(file, head + code);
  return file;
}

test("the manual's firmware plots with no set-up, and takes its command", async ({ rig }) => {
  const flash = buildSketch(saveExample('cpp', 'sketch.cpp', '#include <Arduino.h>\n'));
  const { app, devices, connect } = await rig([{}, {}]);
  await connect('uno', devices[0]);
  await connect('pico', devices[1]);
  flash(devices[0]);
  devices[1].run(MICROPYTHON, [saveExample('python', 'main.py')]);
  const measured = (id) => app.run('channel.measure', { id: `${id}.wave`, last: 150 }).catch(() => ({}));
  for (const id of ['uno', 'pico']) {
    await expect.poll(async () => (await measured(id)).count).toBeGreaterThan(5);
    await app.run('source.send', { id, text: 'gain 3' });
  }
  for (const id of ['uno', 'pico'])
    await expect
      .poll(() => measured(id), { timeout: 30_000 })
      .toMatchObject({ rms: expect.closeTo(3 / Math.SQRT2, 1), frequency: expect.closeTo(2, 2) });
  expect(await app.run('channel.list', {})).toContainEqual(expect.objectContaining({ id: 'uno.input', unit: 'V' }));
});
