import { checkBundleHead } from '../../core/bundle/bundleHead';
import { BUNDLE_MAGIC, decodeHeader, hasMagic, headerLength, PREFACE_BYTES } from '../../core/capture/format';
import { parseJsonFile } from '../../core/json';
import { LIMITS } from '../../core/limits';
import type { Project } from '../../core/project/project';
import { withNewInstances } from '../../core/project/project';
import { checkProject } from '../../core/project/projectSchema';
import type { ImportReport } from '../../core/project/script';
import { messageOf, sizeOf, textOf } from '../../core/text';
import { isDbc, openDbc, takeWaitingDbc } from '../can/dbcFile';
import { freeSourceId, showCapture } from '../capture';
import type { Context } from '../command';
import type { GivenFile } from '../inputs';
import { blobOf } from '../inputs';
import { BACKUP_MAGIC } from '../services/backupService';
import { openTemplate, TEMPLATE_START } from '../templates/shelf';
import { offerIfExtension } from './offering';

const SNIFFED_BYTES = 4096;
const PROJECT_START = /^\uFEFF?\s*\{\s*"version"\s*:\s*\d+\s*,\s*"name"\s*:[^]*"sources"\s*:\s*\{/;
const STUDIO_START =
  /^\uFEFF?\s*\{[^]*(?:"(?:actions|groups|sources|frame(?:End|Start|Parser)|controlScriptCode)"\s*:|"v"\s*:\s*"%\d)/;
const CUT_SHORT = 'It is cut short. Get the whole file again.';

export interface Opened {
  /** The sources that show its data. */
  sources: string[];
  /** The project that it was saved as. It is not opened while a device is connected. */
  project?: { id: string; isOpen: boolean };
  /** Nothing was opened. It is for backup.restore. */
  isBackup?: true;
  /** For another program's project. */
  report?: ImportReport;
}

/** Opens anything that a user could drop. A file that is refused leaves no trace. */
export async function openFile({ name, ...content }: GivenFile, context: Context): Promise<Opened> {
  try {
    const file = blobOf(content);
    const head = await file.slice(0, SNIFFED_BYTES).bytes();
    if (hasMagic(head, BACKUP_MAGIC) || /\.sonde-backup$/i.test(name)) return { sources: [], isBackup: true };
    if (hasMagic(head, BUNDLE_MAGIC)) return await openBundle(file, head, name, context);
    if (/\.sonde$/i.test(name))
      throw new Error('It does not begin as a Sonde bundle does, so it is damaged or something else.');
    if (await offerIfExtension(name, file, head, context)) return { sources: [] };
    if (/\.sonde\.json$/i.test(name) || PROJECT_START.test(textOf(head)))
      return await adopt(withNewInstances(await readProject(file), newId), context);
    if (isDbc(name, head)) return await openDbc(file, name, context);
    if (/\.sonde-template\b/i.test(name) || TEMPLATE_START.test(textOf(head))) return await openTemplate(file, context);
    if (/\.ssproj$/i.test(name) || STUDIO_START.test(textOf(head))) {
      const imported = await (
        await import('../../core/studio/readFile')
      ).readStudioFile(file, name, textOf(head), newId);
      if (imported) return { ...(await adopt(imported, context)), report: imported.imports!.studio! };
    }
    return await openData(file, name, context);
  } catch (cause) {
    throw new Error(`${name.slice(0, 120)}: ${messageOf(cause)}`, { cause });
  }
}

const newId = (): string => crypto.randomUUID();

async function openData(file: Blob, name: string, context: Context): Promise<Opened> {
  const { captures, project, tasks, run } = context;
  const id = freeSourceId(context, name.replace(/\.\w+$/, ''));
  const capture = await captures.addFile(file, name.slice(-80).trim(), id);
  const isShown = (): boolean => {
    const link = project.history.project.sources[id]?.link;
    return link?.kind === 'capture' && link.capture === capture.id;
  };
  try {
    if (!(await showCapture(context, capture, id))) throw new Error('Opening was cancelled.');
  } catch (error) {
    if (isShown()) await run('source.remove', { id });
    await captures.remove(capture.id);
    throw error;
  }
  await tasks.run(`Storing ${capture.name}`, () => captures.copied(capture.id), 'to the end');
  await takeWaitingDbc(id, context);
  return { sources: [id] };
}

async function readProject(file: Blob): Promise<Project> {
  if (file.size > LIMITS.projectBytes) throw new Error(`A project file can be at most ${sizeOf(LIMITS.projectBytes)}.`);
  return checkProject(parseJsonFile(await file.bytes()));
}

async function openBundle(file: Blob, preface: Uint8Array, name: string, context: Context): Promise<Opened> {
  const length = preface.length < PREFACE_BYTES ? Infinity : headerLength(preface);
  if (length > file.size) throw new Error(CUT_SHORT);
  const content = length <= LIMITS.projectBytes ? decodeHeader(await file.slice(0, length).bytes()) : undefined;
  if (content === undefined) throw new Error('Its beginning is damaged. Get the file again.');
  const head = checkBundleHead(content);
  const project = head.project && withNewInstances(head.project, newId);
  const infos = head.captures.map(({ shownBy = '', ...info }) => {
    const instance = project && Object.hasOwn(project.sources, shownBy) && project.sources[shownBy]!.instance;
    return { ...info, ...(instance && { instance }) };
  });
  const stored = await context.tasks.run(
    `Checking ${name}`,
    () => context.captures.addBundle(file, length, infos),
    'to the end',
  );

  const sources = [];
  if (!project) {
    for (const capture of stored)
      sources.push((await showCapture(context, capture, freeSourceId(context, capture.name))) ?? []);
    return { sources: sources.flat() };
  }
  for (const source of Object.values(project.sources)) {
    const capture = stored.find(({ instance }) => instance === source.instance);
    // A device's source finds its capture by itself, and stays ready for the device, unless the capture is too long for that.
    if (capture && source.link.kind === 'capture') source.link = { ...source.link, capture: capture.id };
    else if (capture && capture.bytes > LIMITS.reopenedBytes) source.link = { kind: 'capture', capture: capture.id };
  }
  for (const { content: digest } of Object.values(project.results))
    if (Object.hasOwn(head.results, digest)) await context.analysis.contents.save(digest, head.results[digest]!);
  return adopt(project, context);
}

async function adopt(document: Project, { project, engine, run }: Context): Promise<Opened> {
  const id = await project.add(document);
  const { sources } = await engine.snapshot();
  if (
    sources.some(
      ({ state, capture }) => capture?.kind === 'recording' && (state === 'connected' || state === 'unplugged'),
    )
  ) {
    await run('view.show', { page: 'projects' });
    return { sources: [], project: { id, isOpen: false } };
  }
  await run('project.open', { id });
  await engine.settled();
  return { sources: Object.keys(document.sources), project: { id, isOpen: true } };
}
