import * as z from 'zod';
import { widgetsOf } from '../core/project/autoDashboard';
import { entityId } from '../core/project/ids';
import { defineCommand } from './command';
import { entryOf } from './editing';

export const lookCommands = [
  defineCommand({
    name: 'screen.look',
    summary:
      "See a picture of a widget, the dashboard or the screen, which leaves out the terminal. id is a widget's, or else a workspace's. Take numbers from channel.measure.",
    input: z
      .strictObject({ at: z.enum(['widget', 'dashboard', 'screen']), id: entityId.optional() })
      .refine(({ at, id }) => at !== 'widget' || id !== undefined, 'Give the id of the widget, from widget.list.'),
    effects: ['data'],
    async run({ at, id }, { project, engine, screen, run }) {
      const widgets = widgetsOf(project.history.project, (await engine.snapshot()).channels);
      if (at === 'dashboard' && Object.keys(widgets).length === 0)
        throw new Error('The dashboard has no widgets. source.diagnose says why.');
      // Only what is on screen is drawn.
      await run('view.show', { workspace: at === 'widget' ? entryOf(widgets, 'widget', id!).workspace : id });
      return { picture: await screen.picture(at === 'widget' ? { at, id: id! } : { at }) };
    },
  }),
] as const;
