// Which tiles go on which workspace.
import { LIMITS } from '../limits';
import { MAIN_WORKSPACE } from '../project/project';
import { widget } from '../project/widget';
import { folderPaths, nameOf } from './groups';
import { boxesFor } from './layout';
import type { Job } from './sources';
import { freeId } from './sources';
import type { Spec, Tile } from './tile';

interface Page {
  name: string;
  specs: Spec[];
}

/** More than this are split up by group. */
const TILES_ON_ONE_PAGE = 12;
/** With more groups than this, each folder of them gets one page. */
const MOST_TABS = 12;

const specsOf = (tiles: Tile[]): Spec[] => tiles.flatMap(({ specs }) => specs);

function chosenPages({ root, notes }: Job, tiles: Tile[]): Page[] {
  const isCustom = root.flag('customizeWorkspaces') ?? root.has('workspaces');
  if (!isCustom) root.skip('workspaces');
  return (isCustom ? root.list('workspaces', 'Workspace') : []).map((workspace) => {
    const name = nameOf(workspace.text('title') ?? '', 'Workspace');
    workspace.skip('workspaceId');
    const chosen = new Set<Tile>();
    for (const reference of workspace.list('widgetRefs', 'Widget of a workspace')) {
      const [type, id, place, datasetId] = ['widgetType', 'groupId', 'relativeIndex', 'datasetUniqueId'].map((key) =>
        reference.number(key),
      );
      const ofType = tiles.filter((tile) => tile.type === type);
      const inGroup = ofType.filter(
        ({ group }) => (root.has('nextUniqueId') ? (group.id ?? group.position) : group.position) === id,
      );
      const counted = ofType[place ?? -1];
      // The place goes stale when a widget before it is removed, and the group does not.
      const tile =
        inGroup.find(({ dataset }) => dataset && dataset.id === datasetId) ??
        inGroup.find((each) => each === counted) ??
        inGroup.find((each) => !chosen.has(each)) ??
        counted;
      if (tile) chosen.add(tile);
      else
        notes.add(
          'missing',
          workspace.subject,
          'It names a widget that Sonde has not made, or that the file no longer has.',
        );
    }
    return { name, specs: specsOf([...chosen]) };
  });
}

function generatedPages({ root, groups }: Job, tiles: Tile[], room: number): Page[] {
  const pathOf = folderPaths(root, 'groupFolders');
  const all = specsOf(tiles);
  if (all.length <= TILES_ON_ONE_PAGE || groups.length === 1) return [{ name: 'Overview', specs: all }];
  const pages = new Map<string, Spec[]>();
  for (const { group, specs } of tiles) {
    const name = nameOf((groups.length > MOST_TABS && pathOf(group.folderId)[0]) || group.title, 'Group');
    pages.set(name, [...(pages.get(name) ?? []), ...specs]);
  }
  // Each group's own widget, or else its first.
  const leading = groups.flatMap(
    (group) => tiles.find((tile) => tile.group === group && tile.specs.length > 0)?.specs ?? [],
  );
  const overview = {
    name: 'Overview',
    specs: leading.slice(0, Math.max(0, Math.min(TILES_ON_ONE_PAGE, room - all.length))),
  };
  return [overview, ...Array.from(pages, ([name, specs]) => ({ name, specs }))];
}

/** `buttons` go on the first workspace. */
export function addWorkspaces(job: Job, given: Tile[], buttons: Spec[]): void {
  const { project, notes } = job;
  const holds = (spec: Spec): boolean =>
    Boolean(
      notes.checked(`Widget "${spec.title}"`, widget, {
        ...spec,
        workspace: MAIN_WORKSPACE,
        box: { x: 0, y: 0, w: 1, h: 1 },
      }),
    );
  const tiles = given.map((tile) => ({ ...tile, specs: tile.specs.filter(holds) }));
  const generated = generatedPages(job, tiles, LIMITS.widgets - buttons.length);
  const chosen = chosenPages(job, tiles).filter(({ specs }) => specs.length > 0);
  const placed = new Set(chosen.flatMap(({ specs }) => specs));
  const others = { name: 'Other widgets', specs: specsOf(tiles).filter((spec) => !placed.has(spec)) };
  const pages = (chosen.length > 0 ? [...chosen, others] : generated).filter(({ specs }) => specs.length > 0);
  if (pages.length > LIMITS.workspaces) {
    const last = pages.splice(LIMITS.workspaces - 1);
    for (const { name } of last)
      notes.add(
        'changed',
        `Workspace "${name}"`,
        `A project can have ${LIMITS.workspaces} workspaces, so these share the last.`,
      );
    pages.push({ name: 'More', specs: [...new Set(last.flatMap(({ specs }) => specs))] });
  }
  if (buttons.length > 0) (pages[0] ??= { name: 'Overview', specs: [] }).specs.unshift(...buttons.filter(holds));

  // Where there is not room for all, tables come first, since they show the most.
  const everywhere = pages.flatMap((page) => page.specs.map((spec) => ({ page, spec })));
  const rank = ({ page, spec }: (typeof everywhere)[number]): number =>
    Number(!spec.source && spec.kind !== 'table') + 2 * Number(page === others);
  const ranked = everywhere.toSorted((a, b) => rank(a) - rank(b));
  const dropped = new Set(ranked.slice(LIMITS.widgets));
  for (const { spec } of dropped)
    notes.add(
      'missing',
      `Widget "${spec.title}"`,
      `A project can have ${LIMITS.widgets} widgets. Their channels are all there.`,
    );
  for (const [position, page] of pages.entries()) {
    const specs = everywhere.filter((each) => each.page === page && !dropped.has(each)).map(({ spec }) => spec);
    if (specs.length === 0 && position > 0) continue;
    const workspace = position === 0 ? MAIN_WORKSPACE : freeId(page.name, 'workspace', project.workspaces);
    project.workspaces[workspace] = { name: page.name, automatic: false, position };
    for (const [i, box] of boxesFor(specs).entries()) {
      const { title, ...spec } = specs[i]!;
      // A legend already names its channel.
      const isNamed =
        ['plot', 'spectrum'].includes(spec.kind) && project.channels[String(spec.channels)]?.name === title;
      project.widgets[freeId(`${spec.kind} ${title}`, 'widget', project.widgets)] = widget.parse({
        ...spec,
        ...(!isNamed && { title }),
        workspace,
        box,
      });
    }
  }
}
