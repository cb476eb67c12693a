// Makes a project of one of Serial Studio's. Nothing here runs the file's scripts or contacts an address.
import { LIMITS } from '../limits';
import type { Project } from '../project/project';
import { newProject } from '../project/project';
import { checkProject } from '../project/projectSchema';
import { sender } from '../project/sender';
import { countOf } from '../text';
import { addAlarms } from './alarms';
import { addControlScript } from './controlScript';
import { Fields } from './fields';
import type { Group } from './groups';
import { nameOf, readGroups } from './groups';
import { noteLeftovers, noteSinks } from './leftovers';
import { Notes } from './notes';
import { noteSecrets } from './secrets';
import { addActions, controlsOf } from './sending';
import type { Job } from './sources';
import { addSources, freeId } from './sources';
import type { Tile } from './tile';
import { TYPES } from './tile';
import { tilesOf } from './tiles';
import { addWorkspaces } from './workspaces';

const NEWEST_SCHEMA = 3;

export function isStudioProject(document: unknown): document is Record<string, unknown> {
  const { groups } = (document ?? {}) as { groups?: unknown };
  if (!Array.isArray(groups)) return false;
  return (
    ['frameEnd', 'frameParser', 'sources'].some((key) => key in (document as object)) ||
    groups.some((group: { datasets?: unknown } | null) => group?.datasets)
  );
}

function tilesFor(group: Group, job: Job): Tile[] {
  const controls = controlsOf(group, job);
  return [...tilesOf(group, job), ...(controls.length > 0 ? [{ type: TYPES.controls, group, specs: controls }] : [])];
}

function addSenders({ project, notes, senders }: Job): void {
  for (const [i, settings] of senders.entries()) {
    const subject = `Sender "${(settings as { name: string }).name}"`;
    const checked =
      i < LIMITS.senders
        ? notes.checked(subject, sender, settings)
        : void notes.add('missing', subject, `A project can have ${LIMITS.senders} senders.`);
    if (!checked) continue;
    project.senders[freeId(checked.name, 'sender', project.senders)] = checked;
    notes.add(
      'todo',
      subject,
      'Nothing imported sends by itself. Once the device is connected, read it under Senders and arm it.',
    );
  }
}

function addGroups({ groups, project, notes }: Job): void {
  for (const [i, { title: name, datasets, fields }] of groups.entries()) {
    const channels = [...new Set(datasets.flatMap(({ channel }) => channel ?? []))];
    if (i >= LIMITS.groups)
      notes.add('missing', fields.subject, `A project can have ${LIMITS.groups} groups. Their channels are all there.`);
    else if (channels.length > 0) project.groups[freeId(name, 'group', project.groups)] = { name, channels };
  }
}

export function importProject(document: Record<string, unknown>, fileName: string, newId: () => string): Project {
  const notes = new Notes();
  const root = new Fields(document, 'Project', notes);
  // The oldest files may take their title from the frame, as %1.
  const title = (root.text('title') ?? '').replace(/^%\d+$/, '');
  const project = newProject(nameOf(title, nameOf(fileName.replace(/\.\w+$/, ''), 'Imported')));
  if ((root.number('schemaVersion') ?? 0) > NEWEST_SCHEMA)
    notes.add(
      'todo',
      'The file',
      'It is from a newer Serial Studio than Sonde knows. Check the values against the device.',
    );
  const job: Job = { root, groups: readGroups(root, notes), project, notes, targets: new Map(), senders: [] };
  addSources(job, newId);
  addGroups(job);
  addAlarms(job);
  addWorkspaces(
    job,
    job.groups.flatMap((group) => tilesFor(group, job)),
    addActions(job),
  );
  addControlScript(job);
  addSenders(job);
  noteSecrets(job);
  noteSinks(root, notes);
  noteLeftovers(notes);

  const counts = {
    source: project.sources,
    channel: project.channels,
    widget: project.widgets,
    workspace: project.workspaces,
    alarm: project.alarms,
    sender: project.senders,
  };
  const made = Object.entries(counts).flatMap(([noun, all]) =>
    Object.keys(all).length > 0 ? countOf(Object.keys(all).length, noun) : [],
  );
  const summary = `This Serial Studio project became ${new Intl.ListFormat('en-GB').format(made)}.`;
  project.imports = { studio: { name: fileName.slice(-120), summary, notes: notes.all() } };
  return checkProject(JSON.parse(JSON.stringify(project)));
}
