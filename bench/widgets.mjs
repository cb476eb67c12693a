// Adding one widget of each kind, which includes loading its code, over a usual and a tenfold history.
import { channelNames, kindsOfWidget, sendLines } from './dashboardWidgets.mjs';
import { openSonde } from './sonde.mjs';
import { reportGrowth, timeActions } from './timing.mjs';

const USUAL = { channels: 32, lines: 2000 };

async function timeKinds(scale) {
  const sonde = await openSonde();
  const { page, run } = sonde;
  const names = channelNames(USUAL.channels * scale);
  await sendLines(sonde, names, USUAL.lines * scale);
  await run('source.disconnect', { id: 'dev' });
  await run('workspace.add', { id: 'empty', name: 'Empty' });
  await run('view.show', { workspace: 'empty' });
  const { id: result } = await run('analysis.run', { operation: 'spectrum', inputs: ['dev.c0'] });
  await run('analysis.keep', { id: result });
  const widgetOf = kindsOfWidget(names);
  const figures = await timeActions(page, `widgets-${scale}`, async (time) => {
    for (const kind of Object.keys(await run('widget.kinds'))) {
      const args = { ...widgetOf(kind), ...(kind === 'result' && { result }), workspace: 'empty' };
      await time(kind, { command: ['widget.add', args], until: '.tile-body > *' });
      await run('project.undo');
    }
  });
  await sonde.close();
  return figures;
}

export async function benchWidgets(report) {
  reportGrowth(report, 'Adding a widget', 'Kind', [await timeKinds(1), await timeKinds(10)]);
}
