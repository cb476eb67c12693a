import { looksDangerous } from '../core/console/danger';
import type { Project } from '../core/project/project';
import { hexOf, textOf, visible } from '../core/text';
import type { Action, ActionSummary } from './command';
import type { Deed } from './policy';
import type { Step } from './transaction';

const LABEL_CHARACTERS = 120;

/** A rule holds for one device. Another project may give the same id to another. */
function deviceDeed(project: Project, source: string | undefined, what: string, label: string): Deed {
  const instance = project.sources[source ?? '']?.instance;
  return { kind: 'device', key: `${instance} ${what}`, label: label.slice(0, LABEL_CHARACTERS), alwaysAsks: !instance };
}

export function deedsOfChange(steps: Step[], project: Project, disarmsAny: boolean): Deed[] {
  const graver = steps.flatMap(({ edit: { name, label, effects }, input }): Deed | [] => {
    if (effects.includes('delete')) return { kind: 'delete', key: name, label, alwaysAsks: true };
    if (!effects.includes('device')) return [];
    const { id, ...settings } = input as { id: string };
    const what = JSON.stringify(settings);
    return deviceDeed(project, id, `${name} ${what}`, `${label} of ${id}: ${what}`);
  });
  return [{ kind: 'edit', key: 'edit', label: 'Edits that can be undone', alwaysAsks: disarmsAny }, ...graver];
}

export function deedOfAction(
  { name, effects }: Action,
  input: unknown,
  summary: ActionSummary,
  project: Project,
): Deed {
  const { title, source, bytes } = summary;
  if (effects.includes('macro')) return { kind: 'macro', key: name, label: 'Run a macro', alwaysAsks: true };
  if (effects.includes('delete')) return { kind: 'delete', key: name, label: `Run ${name}`, alwaysAsks: true };
  if (!effects.includes('device')) return { kind: 'lasting', key: name, label: `Run ${name}`, alwaysAsks: false };
  if (!bytes) return deviceDeed(project, source, `${name} ${JSON.stringify(input)}`, title.replace(/\. .*|\.$/, ''));
  // By the bytes, so that a rule holds whichever command sends them, and however they are spelled.
  const deed = deviceDeed(project, source, hexOf(bytes), `Send to ${source}: ${visible(textOf(bytes))}`);
  return { ...deed, alwaysAsks: deed.alwaysAsks || looksDangerous(textOf(bytes)) };
}
