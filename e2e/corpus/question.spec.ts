// Drop a file and ask a question.
import { readCorpus } from '../../corpus/files';
import { chooseFile, operate, valueOf, viewer } from '../support/analysis';
import { askAboutFiles } from '../support/askAboutFiles';
import { expect, test } from '../support/fixtures';

const fileOf = (path) => ({ name: path.split('/').at(-1), mimeType: 'text/csv', buffer: readCorpus('devices', path) });

test("a scope's frequency and an IMU's sampling are answered with links", ({ app, provider }) =>
  askAboutFiles(app, provider, {
    scope: fileOf('scope-csv/DS2072A-1.csv'),
    imu: fileOf('imu-csv/short_walk.first9000.csv'),
    expected: [398, 113, 89],
  }));

test("every other scope's file is analysed with no import settings", async ({ app }) => {
  await app.button('Analysis').click();
  const files = { 'DS1102E-B.csv': 600, 'DS1054Z-A.csv': 1200, 'DS1052E.csv': 8192, 'rs_rtp_01.Wfm.csv': 4000 };
  for (const [name, count] of Object.entries(files)) {
    await app.button('Add').click();
    await chooseFile(
      app,
      () => app.getByRole('menuitem', { name: 'File or picture…' }).click(),
      fileOf(`scope-csv/${name}`),
    );
    await expect(viewer(app)).toContainText(`${count.toLocaleString('en-US')} samples of`);
    await operate(app, 'Sampling quality');
    expect(await valueOf(app, 'Samples')).toBe(count);
  }
});
