// Tune a PID loop.
import { ask, operate, valueOf, viewer } from '../support/analysis';
import { expect, inkOf, startDemo, test } from '../support/fixtures';
import { addProvider } from '../support/model';

async function addWidget(app, kind, title, setUp) {
  await app.button('Add widget').click();
  await app.getByRole('menuitem', { name: kind, exact: true }).click();
  const form = app.getByRole('dialog', { name: `${kind} settings` });
  await form.getByLabel('Title').fill(title);
  await setUp(form);
  await form.getByRole('button', { name: 'Save' }).click();
  await expect(form).toBeHidden();
  return app.tile(`${kind}: ${title}`);
}

async function showResponse(form) {
  const channels = form.getByRole('group', { name: 'Channels', exact: true });
  for (const name of ['setpoint', 'output']) await channels.getByLabel(name).check();
  for (const name of ['drive', 'kp', 'ki', 'kd']) await channels.getByLabel(name).uncheck();
}

async function send(app, line) {
  await app.getByLabel('Line to send').fill(line);
  await app.keyboard.press('Enter');
}

/** Raises the gain by a notch, and steps up from rest while the view is paused. Returns the time of the step. */
async function tryNextGain(app) {
  const newest = async (id, last) => (await app.run('channel.read', { id, last })).v;
  const soon = (read) => expect.poll(read, { timeout: 20_000, intervals: [100] });
  await app.getByRole('slider', { name: 'Gain' }).press('ArrowRight');
  await soon(async () => Math.max(...(await newest('pid.output', 300)).map(Math.abs))).toBeLessThan(0.001);
  await app.tile('Button: Step').getByRole('button', { name: 'Step', exact: true }).click();
  await app.button('Pause').click();
  await soon(async () => Math.min(...(await newest('pid.setpoint', 1500)))).toBe(1);
  await app.button('Go live').click();
  const { t, v } = await app.run('channel.read', { id: 'pid.setpoint' });
  expect(t.filter((time, i) => i > 0 && Math.abs(time - t[i - 1] - 0.001) > 0.0004)).toEqual([]);
  return t[v.lastIndexOf(0) + 1];
}

async function dragCursor(app, plot, name, timeS) {
  const { from, to } = await app.run('view.pause');
  const cursor = plot.getByRole('slider', { name: `Cursor ${name}` });
  const { x, y, width, height } = await cursor.locator('..').boundingBox();
  await cursor.hover();
  await app.mouse.down();
  await app.mouse.move(x + (width * (timeS - from)) / (to - from), y + height / 2, { steps: 2 });
  await app.mouse.up();
}

test('job 4: a PID loop gets controls and a trigger, and two runs are measured and overlaid', async ({
  app,
  provider,
}) => {
  test.slow();
  await startDemo(app, 'PID loop');
  await send(app, 'set 0');
  await app.button('Use time as the clock…').click();
  await app.button('Save').click();
  await expect(app.button('Use time as the clock…')).toBeHidden();

  await addWidget(app, 'Slider', 'Gain', async (form) => {
    for (const [label, value] of Object.entries({ Maximum: '300', Minimum: '50', Step: '50', Template: 'kp {value}' }))
      await form.getByLabel(label, { exact: true }).fill(value);
  });
  await addWidget(app, 'Button', 'Step', (form) => form.getByLabel('Template').fill('step'));
  const plot = await addWidget(app, 'Time plot', 'Response', showResponse);
  const scope = await addWidget(app, 'Oscilloscope', 'Edge', async (form) => {
    await showResponse(form);
    await form.getByLabel('Trigger on').selectOption({ label: 'setpoint' });
    await form.getByLabel('Trigger mode').selectOption('single');
    await form.getByLabel('Level').fill('0.5');
  });
  await expect(scope).not.toContainText('Caught');
  const stepS = await tryNextGain(app);
  await scope.scrollIntoViewIfNeeded();
  await expect(scope).toContainText('Caught');

  await app.getByLabel('Time window').selectOption({ label: '2 s' });
  await app.button('Sends').click();
  await app.getByRole('menuitem', { name: /^step/ }).click();
  await plot.hover();
  await plot.getByRole('button', { name: 'Widget menu' }).click();
  await app.getByRole('menuitem', { name: 'Analyse this range' }).click();
  await app.button('Response to a setpoint').click();
  await app.getByLabel('First signal').selectOption({ label: 'output' });
  await app.getByLabel('Second signal').selectOption({ label: 'setpoint' });
  await app.button('Run').click();
  // With a damping of 0.5 at 10 rad/s, they are exp(-π / √3) and π / (10 √0.75).
  expect(Math.abs((await valueOf(app, 'Overshoot')) - 16.3)).toBeLessThan(0.5);
  expect(Math.abs((await valueOf(app, 'Peak time')) - 0.363)).toBeLessThan(0.005);

  await addProvider(app, provider, { local: true });
  await app.button('Assistant').click();
  const request = { operation: 'setpointResponse', inputs: ['pid.output', 'pid.setpoint'], from: stepS - 0.25 };
  const { numbers } = await ask(app, provider, 'How is the step?', request, ['overshoot', 'peakTime']);
  await app.button('Assistant').click();
  await app.button('Dashboard').click();
  await plot.hover();
  await plot.getByRole('button', { name: 'Measuring cursors' }).click();
  await dragCursor(app, plot, 'A', stepS);
  await dragCursor(app, plot, 'B', (await app.run('channel.measure', { id: 'pid.output', from: stepS })).maxAt);
  const difference = async (name) =>
    parseFloat(await plot.getByRole('row', { name }).getByRole('cell').last().textContent());
  await expect(async () => {
    expect(Math.abs(100 * ((await difference(/^output/)) - 1) - numbers[0])).toBeLessThan(0.15);
    expect(Math.abs((await difference(/^Time/)) - 1000 * numbers[1])).toBeLessThan(1.5);
  }).toPass({ timeout: 10_000 });
  await plot.getByRole('button', { name: 'Measuring cursors' }).click();

  await app.button('Go live').click();
  await send(app, 'set 0');
  const laterS = await tryNextGain(app);
  await app.button('Sends').click();
  await expect(app.getByRole('menuitem', { name: /^kp/ })).toHaveText([/kp 150/, /kp 100/]);
  await app.keyboard.press('Escape');

  await app.button('Analysis').click();
  for (const fromS of [stepS, laterS]) {
    await app.getByRole('list', { name: 'Channels' }).getByRole('button', { name: 'output' }).click();
    await expect(viewer(app).getByRole('heading')).toHaveText(/^output/);
    await app.getByLabel('Range start').fill(fromS.toFixed(3));
    await app.getByLabel('Range end').fill((fromS + 1.4).toFixed(3));
    await operate(app, 'Crop');
    await app.getByLabel('Start at 0').check();
    await app.button('Run again').click();
    await expect(viewer(app).getByRole('group', { name: 'Findings' })).toContainText('from 0 to 1.');
  }
  await app.getByLabel('Show Crop of output too').first().click();
  await expect(viewer(app).getByRole('list', { name: 'Traces' })).toHaveText(/Crop of output.*Crop of output/);
  // The later run is the first trace, and its higher gain overshoots more.
  await expect
    .poll(async () => (await inkOf(viewer(app), 'orange')).top - (await inkOf(viewer(app), 'blue')).top)
    .toBeGreaterThan(0.03);
});
