import * as z from 'zod';
import type { ListedCapture } from '../core/capture/library';
import { LIVE_AXIS } from '../core/engine/api';
import { LIMITS } from '../core/limits';
import { displayName, entityId } from '../core/project/ids';
import { entityIdFrom } from '../core/project/keys';
import { MAIN_WORKSPACE } from '../core/project/project';
import { shiftS } from '../core/project/source';
import { starredBytes } from '../core/secrets/masking';
import { uniqueName } from '../core/text';
import type { Context } from './command';
import { defineCommand } from './command';
import { entryOf } from './editing';
import { nothing } from './inputs';

const SECRET_MARGIN_BYTES = 8192;
const byId = z.strictObject({ id: z.string().max(64) });

export const freeSourceId = ({ project }: Context, name: string): string =>
  uniqueName(entityIdFrom(name, 'run'), (id) => id in project.history.project.sources || id in Object.prototype);

/** Adds a source that shows a capture, and resolves once it is decoded. Nothing, if it was removed meanwhile. */
export async function showCapture(
  context: Context,
  capture: ListedCapture,
  id: string,
  placing: { over?: string | undefined; shiftS?: number | undefined } = {},
): Promise<string | undefined> {
  const { project, engine, view, run } = context;
  const { decoder, clock } = capture.periods.at(-1)!;
  const names = Object.values(project.history.project.sources).map(({ name }) => name);
  const isTaken = (name: string): boolean => names.includes(name.replace(/_(\d+)$/, ' $1'));
  const name = isTaken(capture.name)
    ? uniqueName(capture.name.slice(0, 76), isTaken).replace(/_(\d+)$/, ' $1')
    : capture.name;
  await run('source.add', { id, name, decoder, clock, link: { kind: 'capture', capture: capture.id, ...placing } });
  const axis = (await engine.snapshot()).sources.find((source) => source.id === id)?.axis;
  if (axis !== undefined) view.setState({ page: 'dashboard', workspace: MAIN_WORKSPACE, axis });
  await engine.settled(id);
  const { sources, workspaces } = project.history.project;
  if (!(id in sources)) return undefined;
  if (!workspaces[MAIN_WORKSPACE]!.automatic) await run('dashboard.fill', { source: id });
  return id;
}

async function captureOf({ captures }: Context, id: string): Promise<ListedCapture> {
  const capture = (await captures.list()).find((each) => each.id === id);
  if (!capture) throw new Error(`There is no capture "${id}". capture.list gives their ids.`);
  return capture;
}

const showing = ({ project }: Context, capture: string): string[] =>
  Object.entries(project.history.project.sources).flatMap(([id, { link }]) =>
    link.kind === 'capture' && link.capture === capture ? id : [],
  );

export const captureCommands = [
  defineCommand({
    name: 'capture.list',
    summary:
      'The recordings and opened files stored in this browser, oldest first, or those whose name, notes or markers have some words.',
    input: z.strictObject({ query: z.string().max(200).default('') }),
    effects: ['read'],
    async run({ query }, { captures }) {
      const words = query.toLowerCase().split(/\s+/);
      const matches = ({ name, notes, source, markers }: ListedCapture): boolean => {
        const text = [name, notes, source, ...markers.map((marker) => marker.text)].join('\n').toLowerCase();
        return words.every((word) => text.includes(word));
      };
      return (await captures.list()).filter(matches).map((capture) => {
        const { id, source, bytes, name, notes, kind, state, storedBytes, createdMs, originMs, startS, endS } = capture;
        const startMs = kind === 'file' ? createdMs : Math.round(originMs + startS * 1000);
        const times = {
          startMs,
          started: new Date(startMs).toString().slice(0, 33),
          hoursAgo: Math.floor(Math.max(0, Date.now() - startMs) / 3_600_000),
          ...(kind !== 'file' && { durationS: endS - startS }),
        };
        return { id, source, bytes, name, notes, kind, state, storedBytes, ...times };
      });
    },
  }),
  defineCommand({
    name: 'capture.read',
    summary: 'The exact bytes that a capture received, from an offset on, as base64.',
    input: byId.extend({ offset: z.int().min(0).default(0), length: z.int().min(0).default(Number.MAX_SAFE_INTEGER) }),
    effects: ['data'],
    async run({ id, offset, length }, { captures, caller }) {
      if (!caller) return { base64: (await captures.read(id, offset, length)).toBase64() };
      // A secret is known by what stands around it, and must not be readable in slices.
      const start = Math.max(0, offset - SECRET_MARGIN_BYTES);
      const end = offset - start + Math.min(length, Math.floor(caller.resultCharacters / 2));
      const bytes = await captures.read(id, start, end + SECRET_MARGIN_BYTES);
      return {
        base64: starredBytes(bytes)
          .subarray(offset - start, end)
          .toBase64(),
      };
    },
  }),
  defineCommand({
    name: 'capture.open',
    summary:
      'Show a capture as a source of this project. With over, lay it on that source, both starting together, to compare two runs.',
    input: byId.extend({ over: entityId.optional(), shiftS: shiftS.optional() }),
    // Adding the source is an edit, which asks for itself.
    effects: ['view'],
    async run({ id, ...placing }, context) {
      const capture = await captureOf(context, id);
      if (capture.state === 'elsewhere')
        throw new Error('Another tab is still recording that capture. Disconnect it there first.');
      const { sources } = context.project.history.project;
      if (placing.over !== undefined) {
        const { link } = entryOf(sources, 'source', placing.over);
        if (link.kind === 'capture' && link.over !== undefined && link.over in sources) placing.over = link.over;
      } else {
        const shown = (await context.engine.snapshot()).sources.find(
          ({ id: own, capture: its, axis }) => its?.id === id && axis !== LIVE_AXIS && !('over' in sources[own]!.link),
        );
        if (shown) await context.run('view.show', { axis: shown.axis });
        if (shown) return { source: shown.id };
      }
      return { source: await showCapture(context, capture, freeSourceId(context, capture.name), placing) };
    },
  }),
  defineCommand({
    name: 'capture.update',
    summary: 'Name a capture, or write its notes.',
    input: byId.extend({ name: displayName.optional(), notes: z.string().max(LIMITS.notesLength).optional() }),
    effects: ['edit'],
    role: 'user',
    run: ({ id, name, notes }, { captures }) =>
      captures.update(id, { ...(name !== undefined && { name }), ...(notes !== undefined && { notes }) }),
  }),
  defineCommand({
    name: 'capture.keep',
    summary: "Store a demo's run, which is otherwise only in memory.",
    input: byId,
    effects: ['edit'],
    role: 'user',
    run: ({ id }, { captures }) => captures.keep(id),
  }),
  defineCommand({
    name: 'capture.delete',
    summary: 'Delete a capture for good, and remove it from this project.',
    input: byId,
    effects: ['private'],
    role: 'user',
    async run({ id }, context) {
      await captureOf(context, id);
      await context.captures.remove(id);
      const steps = showing(context, id).map((source) => ({ command: 'source.remove', args: { id: source } }));
      if (steps.length > 0) await context.change({ steps });
    },
  }),
  defineCommand({
    name: 'capture.usage',
    summary: 'How many bytes Sonde stores in this browser, and whether the browser has promised to keep them.',
    input: nothing,
    effects: ['read'],
    run: (_input, { files }) => files.usage(),
  }),
  defineCommand({
    name: 'marker.add',
    summary: "Mark a moment of a source's capture with a note: now, or a time in seconds.",
    input: z.strictObject({
      source: entityId,
      text: z.string().trim().min(1, 'Give the marker a text.').max(LIMITS.markerLength),
      timeS: z.number().optional(),
    }),
    effects: ['edit'],
    role: 'user',
    describe: ({ source, text }) => ({ title: `Add the marker "${text}" to ${source}.`, source }),
    run: async ({ source, text, timeS }, { engine }) => ({ timeS: await engine.addMarker(source, text, timeS) }),
  }),
  defineCommand({
    name: 'marker.remove',
    summary: 'Remove the marker at a time that source.events gives.',
    input: z.strictObject({ source: entityId, timeS: z.number() }),
    effects: ['delete'],
    role: 'user',
    describe: ({ source, timeS }) => ({ title: `Remove the marker at ${timeS} s from ${source}.`, source }),
    run: ({ source, timeS }, { engine }) => engine.removeMarker(source, timeS),
  }),
] as const;
