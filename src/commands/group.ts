import { entityId } from '../core/project/ids';
import { group } from '../core/project/projectSchema';
import { parseOrExplain } from '../core/validation';
import { defineEdit } from './command';
import { applyPatch, channelsIn, checkChannel, entryOf, newIdIn } from './editing';
import { byId } from './inputs';

export const groupCommands = [
  defineEdit({
    name: 'group.set',
    label: 'Set channel group',
    summary: 'Add a named group of channels, or change the one with this id. widget.add takes a group.',
    input: group.partial().extend({ id: entityId.optional() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id: wanted, ...patch }, facts) {
      const old = wanted ? draft.groups[wanted] : undefined;
      const { name, channels } = parseOrExplain(group, {
        name: patch.name ?? old?.name,
        channels: patch.channels ?? old?.channels,
      });
      const known = new Set([...(old?.channels ?? []), ...channelsIn(draft, facts).map(({ id }) => id)]);
      for (const channel of channels) if (!known.has(channel)) checkChannel(draft, facts, channel);
      const id = wanted ?? newIdIn(draft.groups, 'group', name);
      applyPatch(draft.groups, { [id]: { name, channels: [...new Set(channels)] } });
      return { id };
    },
  }),
  defineEdit({
    name: 'group.remove',
    label: 'Remove channel group',
    summary: 'Remove a group. Its channels, and widgets made from it, stay.',
    input: byId,
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }) {
      entryOf(draft.groups, 'group', id);
      delete draft.groups[id];
    },
  }),
] as const;
