import type { Assessment } from '../../core/console/api';
import { targetOf } from '../../core/network/address';
import type { Project } from '../../core/project/project';
import { hexOf, textOf, visible } from '../../core/text';
import type { Action, ActionSummary, OutsideRequest } from '../command';
import type { AssistantCaller, Deed, Mode } from '../policy';
import type { Services } from '../services';
import type { Step } from './transaction';

const LABEL_CHARACTERS = 120;
const EDIT: Deed = { kind: 'edit', key: 'edit', label: 'Edits that can be undone', alwaysAsks: false };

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
  return [{ ...EDIT, alwaysAsks: disarmsAny }, ...graver];
}

/** What the console makes of an action's bytes. It rejects if the assistant may not send now. */
export async function assessmentOf(
  { source, bytes, typing }: ActionSummary,
  { consoles }: Services,
  { turn }: AssistantCaller,
): Promise<Assessment | undefined> {
  if (source === undefined || !(bytes || typing)) return undefined;
  const assessment = await consoles.assess(source, bytes, turn, typing?.kind);
  if (typing?.kind !== 'file') return assessment;
  return { ...assessment, risk: 'reads', parts: [typing.like], spellings: [typing.like] };
}

/** Only a dialect that the user has confirmed counts, and only at its empty prompt. */
function modesFor({ dialect, isConfirmed, state, risk }: Assessment): Mode[] {
  if (!isConfirmed || dialect === 'other' || state !== 'ready') return [];
  return risk === 'reads' ? ['smart', 'full'] : ['full'];
}

/** Device data could leave in the arguments: to the server, or within an address to anyone at all. */
const networkDeed = ({ server, url, tool, asksEveryTime, mayFetch, followsDeviceData }: OutsideRequest): Deed => ({
  kind: 'network',
  key: `network ${url} ${tool}`,
  label: `Call ${tool} on ${server}`.slice(0, LABEL_CHARACTERS),
  alwaysAsks: asksEveryTime || (mayFetch && followsDeviceData),
  runsIn: followsDeviceData ? [] : ['full'],
});

export function deedOfAction(
  { name, effects }: Action,
  input: unknown,
  { title, source, bytes, typing, topic, request, isUndoable }: ActionSummary,
  project: Project,
  assessment: Assessment | undefined,
): Deed {
  if (effects.includes('macro')) return { kind: 'macro', key: name, label: 'Run a macro', alwaysAsks: true };
  if (request) return networkDeed(request);
  const { parts, spellings = [], risk, state } = assessment ?? {};
  const device = project.sources[source ?? '']?.instance;
  // What is typed into a program that is running is no command.
  const line = assessment && {
    line: { device, spellings, parts: !topic && (state === 'ready' || state === 'unknown') ? parts : undefined },
  };
  if (effects.includes('delete')) return { kind: 'delete', key: name, label: `Run ${name}`, alwaysAsks: true, ...line };
  if (!effects.includes('device'))
    return isUndoable ? EDIT : { kind: 'lasting', key: name, label: `Run ${name}`, alwaysAsks: false };
  // By the bytes, so that a rule holds whichever command sends them, and however they are spelled.
  const deed = bytes
    ? deviceDeed(
        project,
        source,
        hexOf(bytes) + (topic ? ` to ${topic}` : ''),
        `Send to ${targetOf(source!, topic)}: ${visible(textOf(bytes))}`,
      )
    : deviceDeed(project, source, `${name} ${JSON.stringify(input)}`, title.replace(/\. .*|\.$/, ''));
  return {
    ...deed,
    ...line,
    alwaysAsks: deed.alwaysAsks || risk === 'dangerous' || risk === 'unclear',
    ...(assessment && typing?.mayFollow && { runsIn: modesFor(assessment) }),
  };
}

/** What an approval depends on. That the user has since confirmed the dialect changes nothing about it. */
export const gistOf = ({ key, alwaysAsks }: Deed, assessment: Assessment | undefined): unknown[] => [
  key,
  alwaysAsks,
  assessment?.dialect,
  assessment?.typed,
];
