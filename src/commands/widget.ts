import * as z from 'zod';
import { widgetIdFor, widgetsOf } from '../core/project/autoDashboard';
import { channelId, displayName, entityId } from '../core/project/ids';
import { MAIN_WORKSPACE } from '../core/project/project';
import { channelsOf, namesChannels } from '../core/project/references';
import type { WidgetSpec } from '../core/project/widget';
import { box, definitionOf, optionsOf, WIDGET_KIND_NAMES } from '../core/project/widget';
import { defineCommand, defineEdit } from './command';
import { checkedSpec, completed, optionListOf, refuseUnknownOptions } from './dashboard/widgetOptions';
import { addWidget, applyPatch, entryOf, place, shownIn, takeOverDashboard, widgetToEdit } from './editing';
import { jsonSchemaOf } from './signature';

const kind = z.enum(WIDGET_KIND_NAMES);
const workspace = entityId.optional().meta({ input: 'workspace' });

export const widgetCommands = [
  defineCommand({
    name: 'widget.list',
    summary: 'The widgets of all workspaces by id, automatic ones included.',
    input: z.strictObject({}),
    effects: ['read'],
    async run(_input, { project, engine }) {
      const { channels } = await engine.snapshot();
      return widgetsOf(project.history.project, channels);
    },
  }),
  defineCommand({
    name: 'widget.kinds',
    summary: 'What each kind of widget is for. Name some kinds to get their options.',
    input: z.strictObject({ kinds: z.array(kind).optional() }),
    effects: ['read'],
    async run({ kinds = [] }) {
      const { fieldLinesOf } = await import('./finding/details');
      return Object.fromEntries(
        (kinds.length > 0 ? kinds : WIDGET_KIND_NAMES).map((each): [string, unknown] => {
          const { summary, size, options } = definitionOf(each);
          return [each, kinds.length > 0 ? { summary, size, options: fieldLinesOf(jsonSchemaOf(options)) } : summary];
        }),
      );
    },
  }),
  defineEdit({
    name: 'widget.add',
    label: 'Add widget',
    summary:
      'Add a widget. A kind and its channel, channels or group are enough; add any options from widget.kinds, such as min and max, without which the range follows the data. Without a box it is placed well. The screen is 12 by 12.',
    input: z.looseObject({
      kind,
      channel: channelId.optional(),
      channels: z.array(channelId).optional(),
      group: entityId.optional(),
      title: displayName.optional(),
      id: entityId.optional(),
      workspace,
      box: box.optional(),
    }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { kind: chosen, group, id: wanted, workspace: home = MAIN_WORKSPACE, box: at, ...given }, facts) {
      takeOverDashboard(draft, facts, home);
      const shown = shownIn(draft, facts);
      if (wanted && wanted in shown)
        throw new Error(`id: there is already a widget "${wanted}". Use widget.update, or another id.`);
      if (group) {
        const { name, channels } = entryOf(draft.groups, 'group', group);
        given.channels = [...channels, ...(given.channels ?? [])];
        given.title ??= name;
      }
      const spec = checkedSpec(draft, facts, chosen, completed(draft, facts, chosen, given));
      const id = addWidget(draft, spec, { id: wanted ?? widgetIdFor(spec, shown), workspace: home, box: at });
      const channels = channelsOf(given).length > 0 ? [] : channelsOf(spec);
      return { id, box: { ...draft.widgets[id]!.box }, ...(channels.length > 0 && { channels }) };
    },
  }),
  defineEdit({
    name: 'widget.update',
    label: 'Change widget',
    summary:
      'Change any options of a widget (widget.kinds lists them), or move it to a box or workspace. null resets an option. A list or an object is replaced whole.',
    input: z.looseObject({ id: entityId, workspace, box: box.optional() }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, workspace: home, box: at, ...patch }, facts) {
      const widget = widgetToEdit(draft, facts, id);
      if (patch.kind === widget.kind) delete patch.kind;
      if ('kind' in patch) throw new Error('kind: a widget keeps its kind. Remove it and add another.');
      refuseUnknownOptions(widget.kind, patch);
      for (const { key, isRequired } of optionListOf(widget.kind))
        if (patch[key] === null && isRequired && namesChannels(key))
          throw new Error(`${key}: a widget needs a channel. Use widget.remove to remove it.`);
      const kept = optionsOf(widget);
      const options = { ...kept };
      applyPatch(options, patch);
      const cleared = Object.fromEntries(Object.keys(kept).map((key) => [key, null]));
      applyPatch(widget, { ...cleared, ...checkedSpec(draft, facts, widget.kind, options, kept) });

      const target = home ?? widget.workspace;
      if (!at && target === widget.workspace) return;
      takeOverDashboard(draft, facts, target);
      const { w, h } = widget.box;
      applyPatch(widget, { box: place(draft, id, target, at ?? { w, h }), workspace: target });
    },
  }),
  defineEdit({
    name: 'widget.duplicate',
    label: 'Duplicate widget',
    summary: 'Add a copy of a widget, in its own workspace or another.',
    input: z.strictObject({ id: entityId, workspace }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id, workspace: wanted }, facts) {
      const home = wanted ?? entryOf(shownIn(draft, facts), 'widget', id).workspace;
      takeOverDashboard(draft, facts, home);
      const shown = shownIn(draft, facts);
      const original = entryOf(shown, 'widget', id);
      const spec = { kind: original.kind, ...optionsOf(original) } as WidgetSpec;
      const copy = widgetIdFor(spec, shown);
      const { w, h } = original.box;
      const { size } = definitionOf(spec.kind);
      // A tile that was stretched over the screen would leave no room for its copy.
      const at = place(draft, copy, home, { w, h: h >= 2 * size.h ? size.h : h });
      return { id: addWidget(draft, spec, { id: copy, workspace: home, box: at }) };
    },
  }),
  defineEdit({
    name: 'widget.remove',
    label: 'Remove widget',
    summary: 'Remove a widget.',
    input: z.strictObject({ id: entityId }),
    effects: ['edit'],
    role: 'user',
    apply(draft, { id }, facts) {
      widgetToEdit(draft, facts, id);
      delete draft.widgets[id];
    },
  }),
] as const;
