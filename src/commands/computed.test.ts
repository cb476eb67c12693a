import { expect, test } from 'vitest';
import { startHarness } from '../app/testing/harness';
import { newProject } from '../core/project/project';
import { checkProject } from '../core/project/projectSchema';

const expression = (text) => ({ kind: 'expression', expression: text });
const plotsOf = async (run) => Object.values(await run('widget.list')).map(({ channels }) => channels);

test('an expression covers the past and what follows, and follows its variables, calibrations and undo', async () => {
  const { run, print, values } = await startHarness();
  await run('variable.set', { name: 'gain', value: 2 });
  const definition = expression('gain * dev.temp - dev.hum');
  expect(await run('channel.compute', { name: 'Dew gap', unit: 'K', definition })).toEqual({ id: 'dev.Dew_gap' });
  await run('channel.compute', { definition: { kind: 'ema', input: 'dev.Dew_gap', alpha: 0.5 } });
  print('temp:30,hum:50\n');
  expect(await values('dev.Dew_gap')).toEqual([0, 3, 6, 10]);
  expect((await run('channel.list')).at(-1)).toMatchObject({ name: 'Dew gap (ema)', unit: 'K', count: 4 });
  await run('variable.set', { name: 'gain', value: 0 });
  await run('channel.set', { id: 'dev.hum', scale: -1, offset: 40 });
  expect(await values('dev.Dew_gap_ema')).toEqual([0, 0.5, 1.25, 5.625]);
  await run('project.undo');
  await run('project.undo');
  expect(await values('dev.Dew_gap_ema')).toEqual([0, 1.5, 3.75, 6.875]);
});

test.each(['automatic', 'own'])(
  'on an %s dashboard, a smoothed channel joins its input and others get a plot',
  async (mode) => {
    const { run } = await startHarness('temp:20\ntemp:22\n');
    if (mode === 'own') await run('widget.update', { id: 'plot_temp', min: 0 });
    await run('channel.compute', { definition: { kind: 'median', input: 'dev.temp', samples: 3 } });
    await run('channel.compute', { definition: { kind: 'derivative', input: 'dev.temp' } });
    await run('channel.smooth', { id: 'dev.temp', samples: 2 });
    expect(await plotsOf(run)).toEqual([['dev.temp', 'dev.temp_median', 'dev.temp_avg'], ['dev.temp_derivative']]);
  },
);

test('mistakes are refused with the way out', async () => {
  const { run, open } = await startHarness();
  const compute = (text, id?) => run('channel.compute', { id, definition: expression(text) });
  await expect(compute('1 + dev.tmp')).rejects.toThrow(/^At character 5: .* Did you mean "dev.temp"/);
  await expect(compute('dev.hum * temp')).rejects.toThrow(/^At character 11: .* Did you mean "dev.temp"/);
  await expect(compute('dev.hum *')).rejects.toThrow(/^definition.expression: At character 10/);
  await expect(compute('1 + 2')).rejects.toThrow('It needs a channel');
  await expect(compute('dev.hum', 'dev.temp')).rejects.toThrow('dev.temp comes from its source');
  await expect(run('variable.set', { name: 'pi', value: 3 })).rejects.toThrow('reserved');

  await run('variable.set', { name: 'k', value: 1 });
  await compute('dev.temp * k', 'dev.a');
  await compute('dev.hum + dev.a', 'dev.b');
  await expect(compute('dev.temp + dev.b', 'dev.a')).rejects.toThrow('dev.a → dev.b → dev.a is a cycle');
  await expect(run('variable.set', { name: 'k', value: null })).rejects.toThrow('k is used by dev.a');

  await open('log.csv', 'time,v,mode\n0,1,idle\n1,2,busy\n2,3,idle\n');
  await expect(compute('dev.temp + log.v')).rejects.toThrow('log.v is on another time axis');
  await expect(compute('log.mode * 2')).rejects.toThrow('log.mode holds text');
});

test('the list says why a channel has no values', async () => {
  const { run, print } = await startHarness('');
  await run('channel.compute', { id: 'dev.sum', definition: expression('dev.a + dev.b') });
  expect(await run('channel.list')).toEqual([]);
  print('a:1\na:2\n');
  await run('channel.compute', { definition: { kind: 'notch', input: 'dev.a', centerHz: 50, rateHz: 80 } });
  expect((await run('channel.list')).map(({ problem }) => problem)).toEqual([
    undefined,
    'Its input dev.b has not been received.',
    expect.stringContaining('50 Hz is not below half the sample rate of 80 Hz'),
  ]);
});

test('a short file is filtered at the rate of all that it has', async () => {
  const { run, open, values } = await startHarness(null);
  await open('log.csv', 'time,v\n0,0\n0.25,4\n0.5,4\n');
  // At a quarter of the rate, a first-order low-pass is the mean of two samples.
  await run('channel.compute', { definition: { kind: 'lowPass', input: 'log.v', cutoffHz: 1, order: 1 } });
  expect(await values('log.v_lowpass')).toEqual([0, 2, 4].map((value) => expect.closeTo(value, 12)));
});

test('removing a source removes what depends on it in other sources', async () => {
  const { run } = await startHarness();
  await run('source.add', { id: 'other', link: { kind: 'serial' } });
  await run('channel.compute', { id: 'dev.sum', definition: expression('dev.temp + other.v') });
  await run('channel.compute', { definition: { kind: 'integral', input: 'dev.sum' } });
  await run('channel.smooth', { id: 'dev.temp', samples: 2 });
  await run('source.remove', { id: 'other' });
  expect(Object.keys((await run('project.get')).computed)).toEqual(['dev.temp_avg']);
});

test("the assistant's card shows the definition and its result, and its turn is not undone from under a later expression", async () => {
  const { run, replies, assistant } = await startHarness();
  const points = [
    [20, 0],
    [24, 1],
  ];
  const steps = [
    { command: 'variable.set', args: { name: 'k', value: 2 } },
    { command: 'channel.compute', args: { id: 'dev.twice', definition: expression('k * dev.temp') } },
    { command: 'channel.compute', args: { definition: { kind: 'table', input: 'dev.temp', points } } },
  ];
  replies.push({ calls: [['change', { steps }]] }, { text: 'Done.' });
  await run('assistant.send', { text: 'Double it' });
  const { diff, trial } = assistant.store.getState().phase.question;
  expect(diff).toEqual([
    { kind: 'add', subject: 'Variable k', details: ['value: 2'] },
    { kind: 'add', subject: 'Expression dev.twice', details: ['expression: k * dev.temp'] },
    { kind: 'add', subject: 'Calibration table of temp', details: ['points: [[20,0],[24,1]]'] },
  ]);
  expect(trial.traces.map(({ trace }) => [...trace.values])).toEqual([
    [40, 44, 48],
    [0, 0.5, 1],
  ]);
  await run('assistant.answer', { approve: true });
  await run('channel.compute', { definition: expression('k + dev.hum') });
  const turn = assistant.store.getState().conversation.entries[0].turn;
  await expect(run('project.undo', { turn })).rejects.toThrow('A later edit builds on that turn');
});

test('a document from before variables opens with none', () => {
  expect(checkProject({ ...newProject(), variables: undefined }).variables).toEqual({});
});

test("what a transform throws may hold a reading, so the model's list of channels leaves it out", async () => {
  const { run, replies, requests } = await startHarness('temp:4711\ntemp:4711\n');
  const definition = {
    kind: 'script',
    input: 'dev.temp',
    code: 'function transform(value) { throw new Error(value); }',
  };
  const { id } = await run('channel.compute', { definition });
  expect((await run('channel.measure', { id })).problem).toContain('4711');
  replies.push({ calls: [['channel_list', {}]] }, { text: 'It failed.' });
  await run('assistant.send', { text: 'Why is it empty?' });
  const sent = JSON.stringify(requests.at(-1).entries);
  expect(sent).toContain('The script stopped');
  expect(sent).not.toContain('4711');
});
