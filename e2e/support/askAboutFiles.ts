// Drop a file and ask a question, on any capture of a 1 kHz signal and any log of an IMU.
import { ask, chooseFile, findings, operate, quantity, valueOf, viewer } from './analysis';
import { addModel, drop } from './byHand';
import { expect } from './fixtures';
import { choose, fill, isByKeyboard, isOnPhone, look, press, turnTo } from './hands';
import { chat, say } from './model';

export async function askAboutFiles(app, provider, { scope, imu, expected }) {
  const firstChannel = async (source) => (await app.run('channel.list')).find(({ id }) => source.test(id)).id;
  await addModel(app, provider, { isLocal: true });
  provider.replies.push(
    { calls: [['run', { command: 'file.ask', args: {} }]] },
    { text: 'Pick it.' },
    { text: 'Got it.' },
  );
  await say(app, 'I have a capture from a scope.');
  await expect(chat(app)).toContainText('Pick it.');
  await chooseFile(app, () => press(app.button('Choose a file…')), scope);
  await expect(chat(app)).toContainText('Got it.');
  const ch1 = await firstChannel(/\.CH1$/);
  const tone = await ask(app, provider, 'What is the frequency?', { operation: 'frequency', inputs: [ch1] }, [
    'frequency',
  ]);
  expect(Math.abs(tone.numbers[0] - 1000)).toBeLessThan(10);
  await look(app, '6-answer');
  await press(tone.links[0]);
  expect(await valueOf(app, 'Frequency')).toBe(tone.numbers[0]);
  await look(app, '6-frequency');
  await operate(app, 'Sampling quality');
  await expect(quantity(app, 'Median step')).toHaveText('5 µs');

  // Only a mouse drops files.
  if (isByKeyboard() || isOnPhone()) await chooseFile(app, () => choose(app, 'Add source', /^File/), imu);
  else await drop(app, imu.name, imu.buffer.toString());
  await turnTo(app, 'Sources');

  await press(app.tile(imu.name).getByRole('button', { name: /^Gyroscope X/ }));
  await press(app.getByRole('menuitem', { name: 'Analyse this range' }));
  await expect(viewer(app).getByRole('heading')).toHaveText('Gyroscope X');
  const request = { operation: 'samplingQuality', inputs: [await firstChannel(/Gyroscope/)], params: { gap: 0.004 } };
  const timing = await ask(app, provider, 'Can the sampling be trusted?', request, ['medianRate', 'repeats', 'gaps']);
  expect(timing.numbers.map(Math.round)).toEqual(expected);
  // Only what was done by hand is in the project.
  expect(Object.values((await app.run('project.get')).results).map(({ name }) => name)).toEqual([
    'CH1',
    'Sampling quality of CH1',
  ]);

  // The link outlasts the result, and needs no model.
  const requestCount = provider.requests.length;
  await app.reopen();
  await turnTo(app, 'Assistant');
  await press(timing.links[2]);
  await expect(findings(app).locator('[aria-current=true]')).toHaveText(`Gaps${expected[2]}`);
  await expect(app.getByLabel('A gap is over')).toHaveValue('0.004');
  await look(app, '6-gaps');
  await fill(app.getByLabel('A gap is over'), '1');
  await press(app.button('Run again'));
  await expect(quantity(app, 'Gaps')).toHaveText('0');
  await turnTo(app, 'Assistant');
  await press(timing.links[2]);
  await expect(quantity(app, 'Gaps')).toHaveText(String(expected[2]));
  expect(await valueOf(app, 'Median rate')).toBe(timing.numbers[0]);
  expect(provider.requests).toHaveLength(requestCount);
}
