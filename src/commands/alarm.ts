import * as z from 'zod';
import { historyCsv } from '../core/alarms/history';
import { conditionOf, needsAcknowledging, priorityOf, watchedBy } from '../core/alarms/kinds';
import { LIMITS } from '../core/limits';
import type { Alarm } from '../core/project/alarm';
import { alarm, ALARM_SETTINGS } from '../core/project/alarm';
import { entityId } from '../core/project/ids';
import type { Project } from '../core/project/project';
import { bytesOf } from '../core/text';
import { parseOrExplain } from '../core/validation';
import { operatorIf } from './admin/roles';
import type { Context, Facts } from './command';
import { defineCommand, defineEdit } from './command';
import { checkNames } from './computed';
import { applyPatch, channelsIn, checkChannel, entryOf, newIdIn, patchOf } from './editing';
import { into, saveAs } from './files/saving';
import { byId, nothing } from './inputs';

const { high, rate, expression, stale } = ALARM_SETTINGS;
const kind = z.enum(['high', 'low', 'rate', 'expression', 'stale']);
const anySetting = { ...rate.shape, ...expression.shape, ...stale.shape, ...high.shape };

/** What `before` watched need not be live now. */
function checkAlarm(draft: Project, facts: Facts, settings: object, before?: Alarm): Alarm {
  const checked = parseOrExplain(alarm, settings);
  if (checked.kind !== 'expression') {
    if (!before || !watchedBy(before).includes(checked.channel)) checkChannel(draft, facts, checked.channel);
  } else if (before?.kind !== 'expression' || before.expression !== checked.expression)
    checkNames(draft, facts, checked.expression);
  const watched = watchedBy(checked);
  const text = channelsIn(draft, facts).find(({ id, isText }) => isText && watched.includes(id));
  if (text && checked.kind !== 'stale') throw new Error(`${text.id} holds text, so only a stale alarm can watch it.`);
  return checked;
}

const nameIn = ({ project }: Context, id: string): string => entryOf(project.history.project.alarms, 'alarm', id).name;

async function waitingIn({ alarms }: Context): Promise<string[]> {
  const { statuses } = await alarms.current();
  return Object.keys(statuses).filter((id) => needsAcknowledging(statuses[id]!.state));
}

export const alarmCommands = [
  defineEdit({
    name: 'alarm.add',
    label: 'Add alarm',
    summary:
      'Add an alarm, checked on every live sample from now on. high and low need channel and limit, in shown units. rate needs channel and a limit per second. expression is raised while it is true, as in "uno.temp > 80 && uno.fan == 0". A deadband is how far back inside the limit it clears. stale needs afterS and a channel; for a silent device, any of its channels.',
    input: z.strictObject(anySetting).partial().extend({ kind, name: high.shape.name, id: entityId.optional() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: wanted, ...settings }, facts) {
      const id = newIdIn(draft.alarms, 'alarm', settings.name, wanted);
      draft.alarms[id] = checkAlarm(draft, facts, settings);
      return { id };
    },
  }),
  defineEdit({
    name: 'alarm.update',
    label: 'Change alarm',
    summary: 'Change some settings of an alarm. null resets one.',
    input: z.strictObject({ id: entityId, kind: kind.optional(), ...patchOf(anySetting) }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, ...patch }, facts) {
      const before = entryOf(draft.alarms, 'alarm', id);
      const { shape } = ALARM_SETTINGS[patch.kind ?? before.kind];
      const settings = Object.fromEntries(Object.entries(before).filter(([key]) => key === 'kind' || key in shape));
      applyPatch(settings, patch);
      applyPatch(draft.alarms, { [id]: checkAlarm(draft, facts, settings, before) });
    },
  }),
  defineEdit({
    name: 'alarm.remove',
    label: 'Remove alarm',
    summary: 'Remove an alarm. Its history stays.',
    input: byId,
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.alarms, 'alarm', id);
      delete draft.alarms[id];
    },
  }),
  defineCommand({
    name: 'alarm.list',
    summary:
      'Each alarm and its state: normal, unacknowledged, acknowledged, returned (over, but unacknowledged) or shelved. One with a problem is not watching.',
    input: nothing,
    effects: ['data'],
    async run(_input, { alarms, project }) {
      const { statuses } = await alarms.current();
      return Object.entries(project.history.project.alarms).map(([id, definition]) => ({
        id,
        name: definition.name,
        condition: conditionOf(definition),
        priority: priorityOf(definition),
        ...statuses[id]!,
      }));
    },
  }),
  defineCommand({
    name: 'alarm.history',
    summary: 'The newest events of one alarm or of all, oldest first. atMs counts from 1970.',
    input: z.strictObject({ id: entityId.optional(), last: z.int().min(1).max(LIMITS.alarmEvents).default(50) }),
    effects: ['data'],
    async run({ id, last }, context) {
      const events = (await context.alarms.current()).history.filter((event) => (id ?? event.alarm) === event.alarm);
      if (id && events.length === 0) nameIn(context, id);
      return events.slice(-last);
    },
  }),
  defineCommand({
    name: 'alarm.acknowledge',
    summary: 'Acknowledge these alarms, or all that wait for it. It cannot be undone.',
    input: z.strictObject({ ids: z.array(entityId).min(1).max(LIMITS.alarms).optional() }),
    effects: ['edit'],
    roleFor: (_input, services) => operatorIf(true, services),
    describe: ({ ids }, context) => ({
      title: `Acknowledge ${ids?.map((id) => `“${nameIn(context, id)}”`).join(', ') ?? 'all alarms'}. It cannot be undone.`,
    }),
    async run({ ids }, context) {
      for (const id of ids ?? []) nameIn(context, id);
      const chosen = ids ?? (await waitingIn(context));
      if (chosen.length > 0) await context.alarms.acknowledge(chosen);
    },
  }),
  defineCommand({
    name: 'alarm.shelve',
    summary: 'Silence an alarm for some minutes, after which it returns by itself. 0 ends that now.',
    input: z.strictObject({ id: entityId, minutes: z.number().min(0).max(LIMITS.shelveMinutes) }),
    effects: ['edit'],
    role: 'user',
    describe: ({ id, minutes }, context) => ({
      title:
        minutes > 0
          ? `Shelve “${nameIn(context, id)}”: it will not be raised for ${minutes} min.`
          : `Take “${nameIn(context, id)}” off the shelf.`,
    }),
    async run({ id, minutes }, context) {
      nameIn(context, id);
      await context.alarms.shelve(id, minutes * 60);
    },
  }),
  defineCommand({
    name: 'export.alarms',
    summary: 'Save the alarm history as a CSV file.',
    input: z.strictObject({ into }),
    effects: ['data', 'edit'],
    role: 'user',
    describe: () => ({ title: 'Save the alarm history as a CSV file.' }),
    run: ({ into: destination }, { alarms, files, project }) =>
      saveAs(files, `${project.history.project.name} alarms`, 'csv', destination, async (write) =>
        write(bytesOf(historyCsv((await alarms.current()).history))),
      ),
  }),
] as const;
