import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { widgetsOf } from '../core/project/autoDashboard';
import { channelId, displayName, entityId } from '../core/project/ids';
import { channelsOf } from '../core/project/references';
import type { Widget } from '../core/project/widget';
import { WIDGET_KINDS } from '../core/project/widget';
import { idOf, kindOf, lineageOf, notesOf } from '../core/results/lineage';
import type { Section } from '../core/results/report';
import { reportHtml } from '../core/results/report';
import { gridOf, rowsOf } from '../core/results/tables';
import { recipeText } from '../core/results/wording';
import { bytesOf, messageOf } from '../core/text';
import { dataOf, resultsOf } from './analysis/objects';
import { figureFor } from './analysis/telling';
import type { Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { into, saveAs } from './files/saving';
import { rangesNow } from './viewState';

const MOST_ROWS = { result: 40, alarms: 500 };

const utc = (atMs: number): string => (new Date(Math.round(atMs)).toJSON() || '').slice(0, 19).replace('T', ' ');

async function resultSection(context: Context, reference: string): Promise<Section> {
  const results = resultsOf(context);
  const result = entryOf(results, 'object', idOf(reference));
  const [{ name, quantities }, notes] = [result, notesOf(result, results)];
  const { OPERATIONS } = await import('../core/analysis/catalogue/all');
  const steps = lineageOf(results, [idOf(reference)]).map((id) => recipeText(results[id]!, results, OPERATIONS));
  const section = { heading: name, caption: steps.join(' '), quantities, notes };
  try {
    const figure = await figureFor(context, [reference]);
    const grid = kindOf(results, reference) === 'table' && gridOf(await dataOf(context, reference));
    return {
      ...section,
      picture: figure.kind === 'table' ? undefined : await context.analysis.draw(figure),
      ...(grid && grid.rows > 0 && { table: { ...grid, rows: rowsOf(grid, 0, MOST_ROWS.result), total: grid.rows } }),
    };
  } catch (error) {
    return { ...section, notes: [...notes, messageOf(error)] };
  }
}

async function widgetSection(context: Context, id: string, widget: Widget): Promise<Section> {
  const heading = widget.title ?? WIDGET_KINDS[widget.kind].label;
  if (widget.kind === 'result' && widget.result) return { ...(await resultSection(context, widget.result)), heading };
  if (widget.kind === 'note') return { heading, text: widget.text };
  // Only what is on screen is drawn.
  await context.run('view.show', { workspace: widget.workspace });
  return { heading, picture: await context.screen.picture({ at: 'widget', id }) };
}

async function measurements({ engine, view }: Context, ids: string[]): Promise<Section> {
  const { channels, axes } = await engine.snapshot();
  const rows = [];
  for (const id of ids) {
    const info = channels.find((channel) => channel.id === id);
    const { fromS, toS } = (info && rangesNow(view.getState())[info.axis]) ?? {};
    const { unit, from, to, count, min, max, mean, std, frequency } = await engine.measure({
      id,
      from: fromS,
      to: toS,
    });
    const span = [from, to].map((end) => Number(end?.toPrecision(6))).join(' to ');
    const range = from === null ? '–' : `${span}${axes[info!.axis]?.kind === 'samples' ? '' : ' s'}`;
    rows.push([id, range, count, ...[min, max, mean, std].map((value) => value ?? NaN), unit, frequency ?? NaN]);
  }
  const headings = ['Channel', 'Range', 'Samples', 'Min', 'Max', 'Mean', 'Deviation', 'Unit', 'Hz'];
  return { heading: 'Measurements', caption: 'From exact samples, without gaps.', table: { headings, rows } };
}

async function alarmSection({ alarms }: Context): Promise<Section> {
  const { history } = await alarms.current();
  if (history.length === 0) return { heading: 'Alarms', text: 'No alarm has been raised.' };
  const rows = history
    .slice(-MOST_ROWS.alarms)
    .toReversed()
    .map(({ atMs, name, priority, kind, value, unit }) => [utc(atMs), name, priority, kind, value ?? NaN, unit]);
  const headings = ['Time (UTC)', 'Alarm', 'Priority', 'Event', 'Value', 'Unit'];
  return { heading: 'Alarms', caption: 'The newest first.', table: { headings, rows, total: history.length } };
}

export const reportCommands = [
  defineCommand({
    name: 'export.report',
    summary:
      "Save a report as one HTML file: notes, pictures of widgets, objects of analysis, measurements of channels (by default the widgets') and the alarm history.",
    input: z.strictObject({
      title: displayName.optional(),
      notes: z.string().max(LIMITS.notesLength).default(''),
      widgets: z.array(entityId).max(LIMITS.widgets).default([]),
      results: z.array(z.string().max(200)).max(LIMITS.results).default([]),
      channels: z.array(channelId).max(LIMITS.channelsPerSource).optional(),
      alarms: z.boolean().default(false),
      into,
    }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: ({ title, notes, widgets, results }) => ({
      title: `Save a report${title ? ` "${title}"` : ''} of ${[...widgets, ...results].join(', ') || 'measurements'}. ${notes}`,
    }),
    async run({ into: destination, ...chosen }, context) {
      const { project, engine, view, tasks, files } = context;
      const { name } = project.history.project;
      const { channels: known } = await engine.snapshot();
      const shown = widgetsOf(project.history.project, known);
      const widgets = chosen.widgets.map((id) => [id, entryOf(shown, 'widget', id)] as const);
      const isNumeric = (id: string): boolean => known.some((info) => info.id === id && !info.isText);
      const channels =
        chosen.channels ?? [...new Set(widgets.flatMap(([, each]) => channelsOf(each)))].filter(isNumeric);
      const makers = [
        ...widgets.map(
          ([id, widget]) =>
            () =>
              widgetSection(context, id, widget),
        ),
        ...(channels.length > 0 ? [() => measurements(context, channels)] : []),
        ...chosen.results.map((reference) => () => resultSection(context, reference)),
        ...(chosen.alarms ? [() => alarmSection(context)] : []),
      ];
      const sections: Section[] = chosen.notes.trim() ? [{ heading: 'Notes', text: chosen.notes.trim() }] : [];
      if (makers.length + sections.length === 0) throw new Error('The report would be empty. Choose what goes in it.');
      const { page, workspace } = view.getState();
      await tasks
        .run('Making the report', async (report, signal) => {
          for (const [i, make] of makers.entries()) {
            signal.throwIfAborted();
            report(i / makers.length);
            sections.push(await make());
          }
        })
        .finally(() => view.setState({ page, workspace }));
      const title = chosen.title ?? name;
      const html = reportHtml(title, `Project ${name}. Made with Sonde at ${utc(Date.now())} UTC.`, sections);
      return saveAs(files, `${title}.html`, 'html', destination, (write) => write(bytesOf(html)));
    },
  }),
] as const;
