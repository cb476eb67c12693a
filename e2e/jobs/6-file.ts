import { askAboutFiles } from '../support/askAboutFiles';
import { lines, test } from '../support/fixtures';

const csv = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

test('drop a file and ask a question', ({ app, provider }) => {
  const square = lines(1400, (i) => `${i},${i % 200 < 100 ? 0.3 : 0.008},0,`);
  // Steps of 2.5 ms, but for a repeated time in each 100 rows and a step of 5 ms in each 250.
  let timeS = 0;
  const stepAt = (i) => (i % 100 === 7 ? 0 : i % 250 === 20 ? 0.005 : 0.0025);
  const rows = lines(2000, (i) => `${(timeS += stepAt(i)).toFixed(4)},${Math.sin(i / 9).toFixed(3)}`);
  return askAboutFiles(app, provider, {
    scope: csv('scope.csv', `X,CH1,CH2,Start,Increment,\nSequence,Volt,Volt,-3.5e-03,5.0e-06,\n${square}`),
    imu: csv('imu.csv', `Time (s),Gyroscope X (deg/s)\n${rows}`),
    expected: [400, 20, 8],
  });
});
