// Tune a PID loop.
import { ask, operate, valueOf, viewer } from '../support/analysis';
import { sendLine } from '../support/byHand';
import { expect, inkOf, startDemo, test } from '../support/fixtures';
import { drag, enter, fill, goTo, isByKeyboard, look, press, select, tick, turnTo } from '../support/hands';
import { addProvider } from '../support/model';

async function addWidget(app, kind, title, setUp) {
  await press(app.button('Add widget'));
  await press(app.getByRole('menuitem', { name: kind, exact: true }));
  const form = app.getByRole('dialog', { name: `${kind} settings` });
  await fill(form.getByLabel('Title'), title);
  await setUp(form);
  await look(app, `4-add-${title}`);
  await press(form.getByRole('button', { name: 'Save' }));
  await expect(form).toBeHidden();
  return app.tile(`${kind}: ${title}`);
}

async function showResponse(form) {
  const channels = form.getByRole('group', { name: 'Channels', exact: true });
  await expect(channels.getByLabel('time')).not.toBeChecked();
  for (const name of ['setpoint', 'output']) await tick(channels.getByLabel(name));
  for (const name of ['drive', 'kp', 'ki', 'kd']) await tick(channels.getByLabel(name), false);
}

async function send(app, line) {
  await sendLine(app, line);
  await turnTo(app, 'Dashboard');
}

/** The slider has five notches above its least. */
async function raiseGain(app, notch) {
  const slider = app.getByRole('slider', { name: 'Gain' });
  if (isByKeyboard()) return enter(slider).then(() => app.keyboard.press('ArrowRight'));
  const { width, height } = await slider.boundingBox();
  return press(slider, { position: { x: (width * notch) / 5, y: height / 2 } });
}

/** Raises the gain by a notch, and steps up from rest while the view is paused. Returns the time of the step. */
async function tryNextGain(app, notch) {
  const newest = async (id, last) => (await app.run('channel.read', { id, last })).v;
  const soon = (read) => expect.poll(read, { timeout: 20_000, intervals: [100] });
  await raiseGain(app, notch);
  await soon(async () => Math.max(...(await newest('pid.output', 300)).map(Math.abs))).toBeLessThan(0.001);
  await press(app.tile('Button: Step').getByRole('button', { name: 'Step', exact: true }));
  await press(app.button('Pause'));
  await soon(async () => Math.min(...(await newest('pid.setpoint', 1500)))).toBe(1);
  await press(app.button('Go live'));
  const { t, v } = await app.run('channel.read', { id: 'pid.setpoint' });
  expect(t.filter((time, i) => i > 0 && Math.abs(time - t[i - 1] - 0.001) > 0.0004)).toEqual([]);
  return t[v.lastIndexOf(0) + 1];
}

/** Shift and an arrow move a cursor by a fiftieth of the plot, and an arrow alone by one sample. */
async function stepCursor(app, cursor, { from, to }, timeS) {
  await enter(cursor);
  await app.keyboard.press('Home');
  const strideS = (to - from) / 50;
  const strides = Math.floor((timeS - from) / strideS);
  for (let i = 0; i < strides; i++) await app.keyboard.press('Shift+ArrowRight');
  const samples = Math.round((timeS - from - strides * strideS) / 0.001);
  for (let i = 0; i < samples; i++) await app.keyboard.press('ArrowRight');
}

async function moveCursor(app, plot, name, timeS) {
  const { from, to } = await app.run('view.pause');
  const cursor = plot.getByRole('slider', { name: `Cursor ${name}` });
  if (isByKeyboard()) return stepCursor(app, cursor, { from, to }, timeS);
  const { x, y, width, height } = await cursor.locator('..').boundingBox();
  return drag(cursor, { x: x + (width * (timeS - from)) / (to - from), y: y + height / 2 });
}

test('job 4: a PID loop gets controls and a trigger, and two runs are measured and overlaid', async ({
  app,
  provider,
}) => {
  test.slow();
  await startDemo(app, 'PID loop');
  await send(app, 'set 0');

  await addWidget(app, 'Slider', 'Gain', async (form) => {
    for (const [label, value] of Object.entries({ Maximum: '300', Minimum: '50', Step: '50', Template: 'kp {value}' }))
      await fill(form.getByLabel(label, { exact: true }), value);
  });
  await addWidget(app, 'Button', 'Step', (form) => fill(form.getByLabel('Template'), 'step'));
  const plot = await addWidget(app, 'Time plot', 'Response', showResponse);
  const scope = await addWidget(app, 'Oscilloscope', 'Edge', async (form) => {
    await showResponse(form);
    await select(form.getByLabel('Trigger on'), 'setpoint');
    await select(form.getByLabel('Trigger mode'), 'single');
    await fill(form.getByLabel('Level'), '0.5');
  });
  await expect(scope).not.toContainText('Caught');
  const stepS = await tryNextGain(app, 1);
  await scope.scrollIntoViewIfNeeded();
  await expect(scope).toContainText('Caught');
  await look(app, '4-caught');

  await select(app.getByLabel('Time window'), '2 s');
  await press(app.button('Sends'));
  await press(app.getByRole('menuitem', { name: /^step/ }));
  await press(plot.getByRole('button', { name: 'Widget menu' }));
  await press(app.getByRole('menuitem', { name: 'Analyse this range' }));
  await press(app.button('Response to a setpoint'));
  await select(app.getByLabel('First signal'), 'output');
  await select(app.getByLabel('Second signal'), 'setpoint');
  await press(app.button('Run'));
  // With a damping of 0.5 at 10 rad/s, they are exp(-π / √3) and π / (10 √0.75).
  expect(Math.abs((await valueOf(app, 'Overshoot')) - 16.3)).toBeLessThan(0.5);
  expect(Math.abs((await valueOf(app, 'Peak time')) - 0.363)).toBeLessThan(0.005);
  await look(app, '4-response');

  await addProvider(app, provider, { local: true });
  await press(app.button('Assistant'));
  const request = { operation: 'setpointResponse', inputs: ['pid.output', 'pid.setpoint'], from: stepS - 0.25 };
  const { numbers } = await ask(app, provider, 'How is the step?', request, ['overshoot', 'peakTime']);
  await press(app.button('Assistant'));
  await goTo(app, 'Dashboard');
  await press(plot.getByRole('button', { name: 'Measuring cursors' }));
  await moveCursor(app, plot, 'A', stepS);
  await moveCursor(app, plot, 'B', (await app.run('channel.measure', { id: 'pid.output', from: stepS })).maxAt);
  const difference = async (name) =>
    parseFloat(await plot.getByRole('row', { name }).getByRole('cell').last().textContent());
  await expect(async () => {
    expect(Math.abs(100 * ((await difference(/^output/)) - 1) - numbers[0])).toBeLessThan(0.15);
    expect(Math.abs((await difference(/^Time/)) - 1000 * numbers[1])).toBeLessThan(1.5);
  }).toPass({ timeout: 10_000 });
  await look(app, '4-cursors');
  await press(plot.getByRole('button', { name: 'Measuring cursors' }));

  await press(app.button('Go live'));
  await send(app, 'set 0');
  const laterS = await tryNextGain(app, 2);
  await press(app.button('Sends'));
  await expect(app.getByRole('menuitem', { name: /^kp/ })).toHaveText([/kp 150/, /kp 100/]);
  await app.keyboard.press('Escape');

  await goTo(app, 'Analysis');
  for (const fromS of [stepS, laterS]) {
    await press(app.getByRole('list', { name: 'Channels' }).getByRole('button', { name: 'output' }));
    await expect(viewer(app).getByRole('heading')).toHaveText(/^output/);
    await fill(app.getByLabel('Range start'), fromS.toFixed(3));
    await fill(app.getByLabel('Range end'), (fromS + 1.4).toFixed(3));
    await operate(app, 'Crop');
    await tick(app.getByLabel('Start at 0'));
    await press(app.button('Run again'));
    await expect(viewer(app).getByRole('group', { name: 'Findings' })).toContainText('from 0 to 1.');
  }
  const kept = app.getByRole('list', { name: 'Kept in the project' });
  await expect(kept.getByRole('button', { name: /^output/ }).last()).toHaveAccessibleName(/^output \d\d:\d\d:\d\d$/);
  await tick(app.getByLabel('Show Crop of output too').first());
  await expect(viewer(app).getByRole('list', { name: 'Traces' })).toHaveText(/Crop of output.*Crop of output/);
  await expect.poll(async () => (await inkOf(viewer(app), 'orange')).pixels).toBeGreaterThan(0);
  // The later run is the first trace, and its higher gain overshoots more.
  await expect
    .poll(async () => (await inkOf(viewer(app), 'orange')).top - (await inkOf(viewer(app), 'blue')).top)
    .toBeGreaterThan(0.03);
  await look(app, '4-overlay');
});
