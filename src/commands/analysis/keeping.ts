// Objects in the project. Their arrays must be stored first, which an edit cannot wait for, so these are actions.
import { isSame } from '../../core/isSame';
import type { Result, Results } from '../../core/project/analysis';
import { widgetsOf } from '../../core/project/autoDashboard';
import { draftChange } from '../../core/project/drafting';
import { commit } from '../../core/project/history';
import type { Project } from '../../core/project/project';
import type { Span } from '../../core/results/contents';
import { idOf, lineageOf, offspringOf } from '../../core/results/lineage';
import type { Context, Facts } from '../command';
import { entryOf } from '../editing';
import { applied, outputsOf, resultsOf, taken } from './objects';

type Edit = (draft: Project, facts: Facts) => void;

/** Deletes the stored arrays that no project has, and that undo cannot bring back. */
export function sweep({ analysis, project }: Context): Promise<void> {
  return (
    analysis.contents
      .sweep(async () => {
        const saved = await Promise.all((await project.list()).map(({ id }) => project.read(id)));
        const { past, future, project: open } = project.history;
        const documents = [...saved, open, ...[...past, ...future].flatMap(({ before, after }) => [before, after])];
        const all = [...documents.map(({ results }) => results), analysis.store.getState().transient];
        return [...new Set(all)].flatMap((results) => Object.values(results).map(({ content }) => content));
      })
      // A project that cannot be read may need any of them, so all stay.
      .catch(() => {})
  );
}

async function change({ project, engine, caller }: Context, label: string, edit: Edit): Promise<void> {
  const { channels } = await engine.snapshot();
  const facts = { channels, recallDevice: () => undefined, newId: () => crypto.randomUUID() };
  const before = project.history.project;
  const drafted = draftChange(before, widgetsOf(before, channels), (draft) => edit(draft, facts));
  await project.advance(commit(project.history, { ...drafted, label, turn: caller?.turn }));
}

/** Puts these in the project as one step of its history. */
async function store(context: Context, label: string, ids: string[], results: Results, more?: Edit): Promise<void> {
  const { analysis, project } = context;
  const projectId = project.id;
  const changed = ids.filter((id) => !isSame(project.history.project.results[id], results[id]));
  for (const id of changed) await analysis.contents.save(results[id]!.content, await outputsOf(context, id, results));
  if (project.id !== projectId) throw new Error('Another project was opened meanwhile, so nothing was kept.');
  await change(context, label, (draft, facts) => {
    for (const id of changed) draft.results[id] = results[id]!;
    more?.(draft, facts);
  });
}

/** With all that it was made from. They stay among the transient objects too, so that undo only takes back the keeping. */
export async function keep(context: Context, label: string, id: string, name?: string, more?: Edit): Promise<void> {
  const results = resultsOf(context);
  const result = entryOf(results, 'object', id);
  const named = { ...results, [id]: { ...result, name: name ?? result.name } };
  await store(context, label, lineageOf(results, [id]), named, more);
  await sweep(context);
}

export async function remove(context: Context, id: string): Promise<string[]> {
  const results = resultsOf(context);
  entryOf(results, 'object', id);
  const gone = offspringOf(results, id);
  if (gone.some((each) => Object.hasOwn(context.project.history.project.results, each))) {
    await change(context, 'Remove result', (draft) => {
      for (const each of gone) delete draft.results[each];
      for (const [key, widget] of Object.entries(draft.widgets))
        if (widget.kind === 'result' && gone.includes(idOf(widget.result ?? ''))) delete draft.widgets[key];
    });
  }
  context.analysis.store.setState(({ transient, shown }) => ({
    transient: Object.fromEntries(Object.entries(transient).filter(([each]) => !gone.includes(each))),
    shown: shown.filter((each) => !gone.includes(idOf(each))),
  }));
  return gone;
}

export interface Revision {
  params?: Record<string, unknown> | undefined;
  /** Null takes away that end of the range. */
  from?: number | null | undefined;
  to?: number | null | undefined;
  at?: number | null | undefined;
}

function remade(context: Context, { recipe, name }: Result, revision: Revision, results: Results): Promise<Result> {
  if (recipe.kind === 'given') throw new Error(`"${name}" came from ${recipe.origin}, so it has no recipe to run.`);
  const old = recipe as Span & { at?: number };
  const revised = (key: 'from' | 'to' | 'at'): number | undefined =>
    revision[key] === null ? undefined : (revision[key] ?? old[key]);
  const span = { from: revised('from'), to: revised('to') };
  if (recipe.kind === 'operation')
    return applied(context, { ...recipe, ...span, params: revision.params ?? recipe.params }, results);
  return taken(context, recipe.kind === 'channel' ? { ...recipe, ...span } : { ...recipe, at: revised('at') });
}

/** Makes an object again, and then all that was made from it. If any of them fails, none changes. */
export async function rerun(context: Context, id: string, revision: Revision): Promise<string[]> {
  const results = resultsOf(context);
  entryOf(results, 'object', id);
  const ids = offspringOf(results, id);
  for (const each of ids) {
    const { name, madeMs } = results[each]!;
    results[each] = { ...(await remade(context, results[each]!, each === id ? revision : {}, results)), name, madeMs };
  }
  const kept = ids.filter((each) => Object.hasOwn(context.project.history.project.results, each));
  if (kept.length > 0) await store(context, 'Run again', kept, results);
  context.analysis.store.setState(({ transient }) => ({
    transient: Object.fromEntries(
      Object.entries(transient).map(([each, old]) => [
        each,
        ids.includes(each) && !kept.includes(each) ? results[each]! : old,
      ]),
    ),
  }));
  return ids;
}
