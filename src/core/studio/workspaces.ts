// Which tiles go on which workspace.
import { LIMITS } from '../limits';
import { MAIN_WORKSPACE } from '../project/project';
import { widget } from '../project/widget';
import type { Fields } from './fields';
import type { Group } from './groups';
import { folderPaths, nameOf } from './groups';
import { boxesFor } from './layout';
import type { Job } from './sources';
import { freeId } from './sources';
import type { Spec, Tile } from './tile';
import { shifted, TYPE_SHIFTS } from './tile';

interface Page {
  name: string;
  specs: Spec[];
}

/** How a workspace names a widget. `place` counts all of its type. */
interface Reference {
  type: number;
  groupId: number | undefined;
  place: number;
  datasetId: number | undefined;
}

/** More than this are split up by group. */
const TILES_ON_ONE_PAGE = 12;
/** With more groups than this, each folder of them gets one page. */
const MOST_TABS = 12;

const specsOf = (tiles: Tile[]): Spec[] => tiles.flatMap(({ specs }) => specs);

function readReference(reference: Fields): Reference {
  const [type = -1, groupId, place = -1, datasetId] = ['widgetType', 'groupId', 'relativeIndex', 'datasetUniqueId'].map(
    (key) => reference.number(key),
  );
  return { type, groupId, place, datasetId };
}

function chosenPages({ root, groups, notes }: Job, tiles: Tile[]): Page[] {
  const isCustom = root.flag('customizeWorkspaces') ?? root.has('workspaces');
  if (!isCustom) root.skip('workspaces');
  const listed = (isCustom ? root.list('workspaces', 'Workspace') : []).map((workspace) => ({
    workspace,
    references: workspace.list('widgetRefs', 'Widget of a workspace').map(readReference),
  }));
  const idOf = ({ id, position }: Group): number => (root.has('nextUniqueId') ? (id ?? position) : position);
  // The file does not say how it numbers the types, so take the way that finds the most widgets.
  const present = new Set(tiles.map(({ group, type }) => `${idOf(group)} ${type}`));
  const all = listed.flatMap(({ references }) => references);
  const found = (shift: number): number =>
    all.filter(({ groupId, type }) => present.has(`${groupId} ${shifted(type, shift)}`)).length;
  const shift = TYPE_SHIFTS.reduce((best, each) => (found(each) > found(best) ? each : best));
  return listed.map(({ workspace, references }) => {
    const name = nameOf(workspace.text('title') ?? '', 'Workspace');
    workspace.skip('workspaceId');
    const chosen = new Set<Tile>();
    for (const { type, groupId, place, datasetId } of references) {
      const ofType = tiles.filter((tile) => tile.type === shifted(type, shift));
      const inGroup = ofType.filter(({ group }) => idOf(group) === groupId);
      const counted = ofType[place];
      // The place goes stale when a widget before it is removed, and the group does not.
      const tile =
        inGroup.find(({ dataset }) => dataset && dataset.id === datasetId) ??
        inGroup.find((each) => each === counted) ??
        inGroup.find((each) => !chosen.has(each)) ??
        (groups.some((group) => idOf(group) === groupId) ? inGroup[0] : counted);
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
