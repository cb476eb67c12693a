// The stored templates, checked on their way in and out.
import { parseJsonFile } from '../../core/json';
import { LIMITS } from '../../core/limits';
import { DECODER_KINDS } from '../../core/project/decoding';
import type { LiveKind } from '../../core/project/source';
import { LINK_KINDS } from '../../core/project/source';
import type { DeviceTemplate } from '../../core/templates/template';
import { checkTemplate } from '../../core/templates/template';
import { countOf, sizeOf, uniqueName, unknownName } from '../../core/text';
import type { Context } from '../command';
import type { TemplateService } from '../services/templateService';

export const TEMPLATE_START = /^\uFEFF?\s*\{\s*"sondeTemplate"\s*:/;

/** A person who says a name in a sentence does not mind its capitals. */
export async function storedName(templates: TemplateService, name: string): Promise<string> {
  const names = await templates.names();
  const found = names.includes(name) ? name : names.find((each) => each.toLowerCase() === name.toLowerCase());
  if (found === undefined) throw unknownName('template', name, names);
  return found;
}

export const readTemplate = async (templates: TemplateService, name: string): Promise<DeviceTemplate> =>
  checkTemplate(await templates.read(await storedName(templates, name)));

export async function addTemplate(
  templates: TemplateService,
  template: DeviceTemplate,
  supersedes?: string,
): Promise<void> {
  const others = (await templates.names()).filter((name) => name !== supersedes);
  if (others.includes(template.name))
    throw new Error(`There is already a template "${template.name}". Choose another name, or delete that one first.`);
  if (others.length >= LIMITS.deviceTemplates)
    throw new Error(`There can be at most ${countOf(LIMITS.deviceTemplates, 'template')}. Delete one first.`);
  await templates.put(template, supersedes);
}

/** It never replaces one: a name that is taken gets a number. */
export async function importTemplate(templates: TemplateService, file: Blob): Promise<{ name: string }> {
  if (file.size > LIMITS.projectBytes) throw new Error(`A template can be at most ${sizeOf(LIMITS.projectBytes)}.`);
  const template = checkTemplate(parseJsonFile(await file.bytes()));
  const names = await templates.names();
  const name = names.includes(template.name)
    ? uniqueName(template.name.slice(0, 75), (taken) => names.includes(taken))
    : template.name;
  await addTemplate(templates, { ...template, name });
  return { name };
}

export async function openTemplate(file: Blob, { templates, run }: Context): Promise<{ sources: [] }> {
  await importTemplate(templates, file);
  await run('view.show', { page: 'settings', section: 'templates' });
  return { sources: [] };
}

/** What it holds, in words. */
export function contentsOf({ project }: DeviceTemplate): string {
  const { link, decoder } = Object.values(project.sources)[0]!;
  const parts = {
    widget: project.widgets,
    'computed channel': project.computed,
    group: project.groups,
    alarm: project.alarms,
    sender: project.senders,
  };
  const counts = Object.entries(parts).flatMap(([noun, entries]) => {
    const { length } = Object.keys(entries);
    return length > 0 ? countOf(length, noun) : [];
  });
  return [LINK_KINDS[link.kind as LiveKind].label, `${DECODER_KINDS[decoder.kind].label} decoder`, ...counts].join(
    ' · ',
  );
}
