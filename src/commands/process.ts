import * as z from 'zod';
import { freeSpot } from '../core/process/geometry';
import type { ProcessSymbol, Screen } from '../core/process/screen';
import { anySymbol, partId, pipe, symbol, SYMBOL_OPTIONS } from '../core/process/screen';
import { entityId } from '../core/project/ids';
import { entityIdFrom } from '../core/project/keys';
import type { Project } from '../core/project/project';
import { uniqueName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import { defineEdit } from './command';
import { applyPatch, checkChannel, entryOf, patchOf } from './editing';

const widget = entityId.meta({ description: 'The id of a process widget.' });
const { kind, ...symbolOptions } = anySymbol.shape;
const { from, to, ...pipeOptions } = pipe.shape;

function screenIn(draft: Project, id: string): Screen {
  const found = entryOf(draft.widgets, 'widget', id);
  if (found.kind !== 'process')
    throw new Error(`widget: "${id}" is a ${found.kind}. Add a screen with widget.add and the kind "process".`);
  return { symbols: (found.symbols ??= {}), pipes: (found.pipes ??= {}) };
}

const freshId = (name: string, parts: object): string =>
  uniqueName(entityIdFrom(name, 'part'), (id) => id in parts || !partId.safeParse(id).success);

export const processCommands = [
  defineEdit({
    name: 'symbol.set',
    label: 'Change process screen',
    summary:
      'Add a symbol to a process screen, or change some options of the one with this id; null resets one. x and y are its centre, y downwards; the drawing is scaled to fit. A tank is 120 by 180, most others 60 wide, so keep centres 160 apart. channel is a tank’s level (min to max, by default 0 to 100), a sensor’s reading, or turns a machine on when over above (by default 0). A label shows label as text. workspace makes it a link.',
    input: z.strictObject({ widget, id: partId.optional(), kind: kind.optional(), ...patchOf(symbolOptions) }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { widget: home, id: wanted, ...patch }, facts) {
      const { symbols } = screenIn(draft, home);
      const before = patch.kind ? symbols[wanted ?? ''] : wanted && entryOf(symbols, 'symbol', wanted);
      const chosen = patch.kind ?? (before && before.kind);
      if (!chosen) throw new Error(`kind: a new symbol needs one of ${kind.options.join(', ')}.`);
      const kept = Object.entries(before ?? {}).filter(([key]) => key in SYMBOL_OPTIONS[chosen].shape);
      const next = { ...Object.fromEntries(kept), kind: chosen } as ProcessSymbol;
      applyPatch(next, patch);
      const others = Object.values(symbols).filter((other) => other !== before);
      const checked = parseOrExplain(symbol, { ...freeSpot(next, others), ...next });
      const isNew = (key: 'channel' | 'workspace' | 'image'): boolean =>
        checked[key] !== undefined && checked[key] !== (before ? before[key] : undefined);
      // A copy may name what its original does, live or not.
      if (isNew('channel') && !others.some(({ channel }) => channel === checked.channel))
        checkChannel(draft, facts, checked.channel!);
      if (isNew('workspace')) entryOf(draft.workspaces, 'workspace', checked.workspace!);
      if (isNew('image')) entryOf(draft.images, 'picture', checked.image!);
      const id = wanted ?? freshId(checked.label ?? chosen, symbols);
      applyPatch(symbols, { [id]: checked });
      return { id, x: checked.x, y: checked.y };
    },
  }),
  defineEdit({
    name: 'symbol.move',
    label: 'Move symbols',
    summary: 'Move symbols of a process screen by dx and dy.',
    input: z.strictObject({ widget, ids: z.array(partId).min(1), dx: z.number(), dy: z.number() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { widget: home, ids, dx, dy }) {
      const { symbols } = screenIn(draft, home);
      for (const id of new Set(ids)) {
        const moved = entryOf(symbols, 'symbol', id);
        [moved.x, moved.y] = [moved.x + dx, moved.y + dy];
      }
    },
  }),
  defineEdit({
    name: 'symbol.remove',
    label: 'Remove symbols',
    summary: 'Remove symbols from a process screen, with their pipes.',
    input: z.strictObject({ widget, ids: z.array(partId).min(1) }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { widget: home, ids }) {
      const { symbols, pipes } = screenIn(draft, home);
      for (const id of ids) entryOf(symbols, 'symbol', id);
      for (const id of ids) delete symbols[id];
      for (const [id, each] of Object.entries(pipes))
        if (ids.includes(each.from) || ids.includes(each.to)) delete pipes[id];
    },
  }),
  defineEdit({
    name: 'pipe.set',
    label: 'Change pipe',
    summary:
      'Join two symbols of a process screen, from upstream to downstream, or change the pipe with this id. It finds its own way. It shows flow while its channel is over above, or else while the pumps and valves on its line are on. One that ends at a sensor or motor is a signal line.',
    input: z.strictObject({
      widget,
      id: partId.optional(),
      from: from.optional(),
      to: to.optional(),
      ...patchOf(pipeOptions),
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { widget: home, id: wanted, ...patch }, facts) {
      const { symbols, pipes } = screenIn(draft, home);
      const twin = Object.keys(pipes).find((id) => pipes[id]!.from === patch.from && pipes[id]!.to === patch.to);
      const id = wanted ?? twin ?? freshId(`${patch.from}_${patch.to}`, pipes);
      const next = { ...(wanted && !(patch.from && patch.to) ? entryOf(pipes, 'pipe', id) : pipes[id]) };
      applyPatch(next, patch);
      const checked = parseOrExplain(pipe, next);
      for (const end of [checked.from, checked.to]) entryOf(symbols, 'symbol', end);
      if (checked.from === checked.to) throw new Error('to: a pipe joins two different symbols.');
      if (checked.channel && !Object.values(pipes).some(({ channel }) => channel === checked.channel))
        checkChannel(draft, facts, checked.channel);
      applyPatch(pipes, { [id]: checked });
      return { id };
    },
  }),
  defineEdit({
    name: 'pipe.remove',
    label: 'Remove pipe',
    summary: 'Remove a pipe from a process screen.',
    input: z.strictObject({ widget, id: partId }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { widget: home, id }) {
      const { pipes } = screenIn(draft, home);
      entryOf(pipes, 'pipe', id);
      delete pipes[id];
    },
  }),
] as const;
