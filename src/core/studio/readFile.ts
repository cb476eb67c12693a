import { parseJsonFile } from '../json';
import { LIMITS } from '../limits';
import type { Project } from '../project/project';
import { messageOf, sizeOf } from '../text';
import { isObject } from './fields';
import { importProject, isStudioProject } from './importProject';
import { hasShortKeys, spellOutKeys } from './shortKeys';

interface TextFile {
  size: number;
  bytes(): Promise<Uint8Array>;
}

/** The project in a file. Nothing, if the file is some other JSON and does not claim to be one. */
export async function readStudioFile(
  file: TextFile,
  name: string,
  head: string,
  newId: () => string,
): Promise<Project | undefined> {
  const claims =
    /\.ssproj$/i.test(name) || (/\.json$/i.test(name) && /"(?:frameParser|frameDetection|frameEnd)"\s*:/.test(head));
  const refuse = (why: string): undefined => {
    if (claims) throw new Error(why);
  };
  if (file.size > LIMITS.projectBytes) return refuse(`A project file can be at most ${sizeOf(LIMITS.projectBytes)}.`);
  let document: unknown;
  try {
    document = parseJsonFile(await file.bytes());
  } catch (error) {
    return refuse(messageOf(error));
  }
  if (isObject(document) && (hasShortKeys(document) || isStudioProject(document))) spellOutKeys(document);
  if (!isStudioProject(document)) return refuse('It has no list of groups, so it is no Serial Studio project.');
  return importProject(document, name, newId);
}
