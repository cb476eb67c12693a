// Skills as they are passed around: a lone SKILL.md, or a zip of one or more skill folders.
import { unzipSync, zipSync } from 'fflate';
import { encodingOf } from '../files/encoding';
import { LIMITS } from '../limits';
import { bytesOf, messageOf, sizeOf, textOf } from '../text';
import { parseOrExplain } from '../validation';
import type { Skill } from './skill';
import { skill } from './skill';
import { parseSkill, textOfSkill } from './skillText';

export interface SkillsRead {
  skills: Skill[];
  /** What the file holds and the skills do not, each with the reason. */
  leftOut: string[];
}

interface Entry {
  name: string;
  path: string;
  bytes: number;
}

const MAIN_FILE = /(?<=^|\/)skill\.md$/i;
/** What archivers and version control add. */
const CLUTTER = /(?:^|\/)(?:__MACOSX|\.git|\.DS_Store|Thumbs\.db|\._[^/]*)(?:\/|$)|\/$/;

const isZip = (bytes: Uint8Array): boolean => textOf(bytes.subarray(0, 4)) === 'PK\x03\x04';
export const decoded = (bytes: Uint8Array): string => new TextDecoder(encodingOf(bytes)).decode(bytes);

function entriesOf(zip: Uint8Array): Entry[] {
  const entries: Entry[] = [];
  try {
    unzipSync(zip, {
      filter({ name, size, originalSize }) {
        // Windows PowerShell writes backslashes.
        entries.push({ name, path: name.replaceAll('\\', '/'), bytes: Math.max(size, originalSize) });
        return false;
      },
    });
  } catch (cause) {
    throw new Error('This zip file is damaged or cut short. Get the whole file again.', { cause });
  }
  return entries.filter(({ path }) => !CLUTTER.test(path));
}

/** Whether a dropped file is meant as a skill, and not as data. */
export function holdsSkills(name: string, bytes: Uint8Array): boolean {
  if (/(?:\bskill(?: ?\(\d+\))?\.md|\.skill)$/i.test(name)) return true;
  if (isZip(bytes)) return entriesOf(bytes).some(({ path }) => MAIN_FILE.test(path));
  return /^\s*---\s[^]*^description:/m.test(decoded(bytes.subarray(0, 4096)));
}

export function readSkills(name: string, bytes: Uint8Array): SkillsRead {
  const stem = name.replace(/\.\w+$/, '').replace(/^skill(?: ?\(\d+\))?$/i, '');
  if (!isZip(bytes)) return { skills: [parseSkill(decoded(bytes), stem)], leftOut: [] };
  const entries = entriesOf(bytes);
  const mains = entries.filter(({ path }) => MAIN_FILE.test(path));
  if (mains.length === 0) throw new Error('There is no SKILL.md in this zip file. Zip the folder that has one.');
  if (mains.length > LIMITS.skills) throw new Error(`It has more than ${LIMITS.skills} skills. Zip fewer at once.`);
  const folders = mains.map(({ path }) => path.replace(MAIN_FILE, ''));
  const deepestFirst = folders.toSorted((a, b) => b.length - a.length);
  const homes = entries.map(({ path }) => deepestFirst.find((folder) => path.startsWith(folder)));
  const read: SkillsRead = { skills: [], leftOut: [] };
  let room: number = LIMITS.extensionFileBytes;
  for (const [i, main] of mains.entries()) {
    const folder = folders[i]!;
    const members = entries.filter((_entry, at) => homes[at] === folder);
    const kept = fittingFolder(main, members, read.leftOut);
    room -= kept.reduce((sum, entry) => sum + entry.bytes, 0);
    if (room < 0) throw new Error(`It unpacks to more than ${sizeOf(LIMITS.extensionFileBytes)}. Zip fewer at once.`);
    try {
      read.skills.push(readFolder(bytes, folder, stem, kept, read.leftOut));
    } catch (error) {
      read.leftOut.push(`${main.path}: ${messageOf(error)}`);
    }
  }
  if (read.skills.length === 0) throw new Error(read.leftOut.at(-1));
  return read;
}

/** SKILL.md, then the smallest files first, so that one large asset does not crowd out the notes. */
function fittingFolder(main: Entry, members: Entry[], leftOut: string[]): Entry[] {
  const others = members.filter((entry) => entry !== main).toSorted((a, b) => a.bytes - b.bytes);
  let room = LIMITS.skillFolderBytes - main.bytes;
  const kept = others.filter((entry, i) => i < LIMITS.skillFiles && (room -= entry.bytes) >= 0);
  for (const { path } of others.slice(kept.length))
    leftOut.push(`${path}: A skill holds up to ${LIMITS.skillFiles} files and ${sizeOf(LIMITS.skillFolderBytes)}.`);
  return [main, ...kept];
}

function readFolder(zip: Uint8Array, folder: string, stem: string, entries: Entry[], leftOut: string[]): Skill {
  const names = new Set(entries.map(({ name }) => name));
  const contents = unzipSync(zip, { filter: ({ name }) => names.has(name) });
  const [main, ...others] = entries.map(({ name, path }) => ({ path, text: decoded(contents[name]!) }));
  const parsed = parseSkill(main!.text, folder.split('/').at(-2) ?? stem);
  const files = others.flatMap(({ path, text }) => {
    if (!text.includes('\0') && !text.startsWith('%PDF-')) return { path: path.slice(folder.length), text };
    leftOut.push(`${path}: It is not text.`);
    return [];
  });
  files.sort((a, b) => a.path.localeCompare(b.path));
  return parseOrExplain(skill, { ...parsed, ...(files.length > 0 && { files }) });
}

/** A lone file where that is all there is, and otherwise its folder in a zip. */
export function fileOfSkill(given: Skill): { extension: string; bytes: Uint8Array<ArrayBuffer> } {
  const main = bytesOf(textOfSkill(given));
  if (!given.files) return { extension: 'SKILL.md', bytes: main };
  const others = given.files.map(({ path, text }) => [`${given.name}/${path}`, bytesOf(text)] as const);
  const bytes = zipSync({ [`${given.name}/SKILL.md`]: main, ...Object.fromEntries(others) });
  return { extension: 'zip', bytes: new Uint8Array(bytes) };
}
