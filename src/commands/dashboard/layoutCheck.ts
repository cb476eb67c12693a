// No message or fix here may hold a value from a device: the assistant reads them without consent.
import type { Snapshot } from '../../core/engine/api';
import { isSame } from '../../core/isSame';
import { widgetsOf } from '../../core/project/autoDashboard';
import { GRID_COLUMNS } from '../../core/project/grid';
import { sourceOf } from '../../core/project/keys';
import { overlaps } from '../../core/project/placement';
import { channelsOf, withoutReferences } from '../../core/project/references';
import type { Widget } from '../../core/project/widget';
import { definitionOf, optionsOf, specFor } from '../../core/project/widget';
import type { Services } from '../services';
import type { Fix, Problem } from './layoutProblem';
import { listed, updating } from './layoutProblem';
import { rangeProblems } from './rangeCheck';

type Needed = Pick<Services, 'project' | 'engine'>;

const READABLE_COLUMNS = 4;

export async function checkLayout(
  { project, engine }: Needed,
  isWanted: (id: string, widget: Widget) => boolean,
): Promise<Problem[]> {
  const snapshot = await engine.snapshot();
  const all = Object.entries(widgetsOf(project.history.project, snapshot.channels));
  const wanted = all.filter(([id, widget]) => isWanted(id, widget));
  return [
    ...wanted.flatMap(([id, widget]) => [
      ...overlap(id, widget, all),
      ...tooSmall(id, widget),
      ...(unbound(id, widget, snapshot) ?? empty(id, widget, snapshot)),
    ]),
    ...(await rangeProblems(wanted, snapshot, engine)),
  ];
}

const removing = (id: string): Fix => ({ label: 'Remove tile', steps: [{ command: 'widget.remove', args: { id } }] });

function overlap(id: string, { workspace, box }: Widget, all: [string, Widget][]): Problem[] {
  const covered = all.filter(
    ([other, each]) => other !== id && each.workspace === workspace && overlaps(box, each.box),
  );
  if (covered.length === 0) return [];
  const message = `It overlaps ${listed(covered.map(([other]) => other))}.`;
  return [{ widget: id, code: 'overlap', message, fix: updating('Move the others', id, { box }) }];
}

function tooSmall(id: string, { kind, box }: Widget): Problem[] {
  const { size } = definitionOf(kind);
  const half = (length: number): number => Math.min(length, Math.max(2, Math.ceil(length / 2)));
  const least = { w: Math.min(READABLE_COLUMNS, half(size.w)), h: half(size.h) };
  if (box.w >= least.w && box.h >= least.h) return [];
  const [w, h] = [Math.max(box.w, least.w), Math.max(box.h, least.h)];
  const message = `It is too small to read. It needs at least ${least.w} columns and ${least.h} rows.`;
  const fix = updating('Enlarge', id, { box: { x: Math.min(box.x, GRID_COLUMNS - w), y: box.y, w, h } });
  return [{ widget: id, code: 'small', message, fix }];
}

function unbound(id: string, widget: Widget, { sources, channels }: Snapshot): Problem[] | undefined {
  const { options: schema } = definitionOf(widget.kind);
  const named = channelsOf(widget);
  // A source that has sent nothing yet may still send any name.
  const isMissing = (channel: string): boolean =>
    !channels.some((info) => info.id === channel) &&
    (channels.some(({ source }) => source === sourceOf(channel)) ||
      !sources.some((source) => source.id === sourceOf(channel)));
  const missing = named.filter(isMissing);
  if (missing.length > 0) {
    const options = optionsOf(widget);
    const rest = withoutReferences(options, schema, (channel) => missing.includes(channel));
    const changed = Object.keys(options).filter((key) => !isSame(options[key], rest?.[key]));
    const patch = Object.fromEntries(changed.map((key) => [key, rest?.[key] ?? null]));
    const message = `There is no channel ${listed(missing)}. Choose another, or make the device send it.`;
    return [{ widget: id, code: 'unbound', message, fix: rest ? updating('Leave it out', id, patch) : removing(id) }];
  }
  const needsOne =
    ('channel' in schema.shape || 'channels' in schema.shape) &&
    !('source' in schema.shape) &&
    !specFor(widget.kind, []);
  if (named.length > 0 || !needsOne) return undefined;
  return [{ widget: id, code: 'unbound', message: 'It shows no channel. Choose one.', fix: removing(id) }];
}

function empty(id: string, widget: Widget, { sources, channels }: Snapshot): Problem[] {
  const named = channelsOf(widget);
  const infos = named.flatMap((channel) => channels.find((info) => info.id === channel) ?? []);
  const report = (code: Problem['code'], message: string): Problem[] => [{ widget: id, code, message }];
  // Whether it would take the same channels if they held numbers tells a dislike of text from any other.
  if (infos.some(({ isText }) => isText) && !specFor(widget.kind, infos)) {
    const asNumbers = infos.map((info) => ({ ...info, isText: false }));
    const texts = infos.flatMap((info) => (info.isText ? info.id : []));
    if (specFor(widget.kind, asNumbers))
      return report('unsuited', `It needs numbers, and ${listed(texts)} holds text.`);
  }
  // With a source that is not connected, no data is what one expects.
  const isDue = (channel: string): boolean =>
    sources.some(
      ({ id: source, state, decoding }) =>
        source === sourceOf(channel) && !decoding && (state === 'connected' || state === 'stored'),
    );
  if (named.length === 0 || !named.every(isDue) || infos.some(({ count }) => count > 0)) return [];
  const reason = infos.some(({ problem }) => problem)
    ? 'Its computation has a problem.'
    : sources.some(({ id: source, format }) => source === sourceOf(named[0]!) && format.endsWith('replies'))
      ? 'The tile needs no change: samples come once the user arms the poll.'
      : 'Check what the source sends, and its decoder.';
  return report('empty', `No sample of ${listed(named)} has arrived. ${reason}`);
}
