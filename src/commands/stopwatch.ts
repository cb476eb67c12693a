import * as z from 'zod';
import { LIVE_AXIS } from '../core/engine/api';
import { entityId } from '../core/project/ids';
import { stopwatchAt } from '../core/stopwatch';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { rangesNow } from './viewState';

export const stopwatchCommands = [
  defineCommand({
    name: 'stopwatch.press',
    summary: "Press a button of a stopwatch widget at the timeline's time. Returns what it shows.",
    input: z.strictObject({ id: entityId, button: z.enum(['start', 'stop', 'lap', 'reset']) }),
    effects: ['view'],
    async run({ id, button }, { view, project, engine }) {
      const { kind } = entryOf(project.history.project.widgets, 'widget', id);
      if (kind !== 'stopwatch') throw new Error(`id: "${id}" is a ${kind}, not a stopwatch.`);
      const { axis, presses } = view.getState().stopwatches[id] ?? { axis: view.getState().axis, presses: [] };
      const timeS =
        rangesNow(view.getState())[axis]?.toS ??
        (axis === LIVE_AXIS ? performance.now() / 1000 : (await engine.overview(axis, undefined, 0)).range.toS);
      // A press in the past replaces those after it.
      const kept = button === 'reset' ? [] : [...presses.filter((press) => press.timeS <= timeS), { button, timeS }];
      const { [id]: _replaced, ...others } = view.getState().stopwatches;
      view.setState({ stopwatches: kept.length > 0 ? { ...others, [id]: { axis, presses: kept } } : others });
      return stopwatchAt(kept, timeS);
    },
  }),
] as const;
