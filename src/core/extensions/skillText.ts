// SKILL.md: YAML between two lines of dashes, then Markdown.
import type { Document } from 'yaml';
import { isMap, parseDocument } from 'yaml';
import { LIMITS } from '../limits';
import { countOf } from '../text';
import { parseOrExplain } from '../validation';
import type { Skill } from './skill';
import { keyOf, skill } from './skill';

const OPENING = /^\s*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*$/m;
/** An unquoted value, with the indented lines that continue it. */
const PLAIN_VALUE = /^([\w-]+):[ \t]+([^\s"'|>].*(?:\n[ \t]+\S.*)*)/gm;
const EXAMPLE = 'A skill begins with a line of ---, then "name: …" and "description: …", then another line of ---.';

/** With this schema every scalar is text, so that `name: 2024` is a name. */
const parsed = (yaml: string): Document => parseDocument(yaml, { schema: 'failsafe', logLevel: 'silent' });

/** `description: Use when: …` is not YAML, but many published skills have it, and it can mean only one thing. */
function documentOf(yaml: string): Document {
  const strict = parsed(yaml);
  const [error] = strict.errors;
  if (!error) return strict;
  const quoted = parsed(
    yaml.replace(PLAIN_VALUE, (_all, key: string, value: string) => `${key}: ${JSON.stringify(oneLine(value))}`),
  );
  if (quoted.errors.length === 0) return quoted;
  const line = (error.linePos?.[0].line ?? 0) + 1;
  if (error.code === 'RESOURCE_EXHAUSTION') throw new Error(`Line ${line} of its front matter is nested too deeply.`);
  throw new Error(`Line ${line} of its front matter is not valid YAML: ${error.message.split(' at line')[0]}.`);
}

const oneLine = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** `folder` names a skill that does not name itself. */
export function parseSkill(file: string, folder = ''): Skill {
  const text = file.replace(/\r\n?/g, '\n');
  const opening = OPENING.exec(text);
  if (!opening) throw new Error(`It has no front matter. ${EXAMPLE}`);
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new Error(`Its front matter never ends. ${EXAMPLE}`);
  const frontMatter = rest.slice(0, closing.index);
  if (frontMatter.length > LIMITS.skillFrontMatterLength)
    throw new Error(
      `Its front matter is longer than ${countOf(LIMITS.skillFrontMatterLength, 'character')}. Move some into its text.`,
    );
  const document = documentOf(frontMatter);
  if (!isMap(document.contents)) throw new Error(`Its front matter has no keys. ${EXAMPLE}`);
  const fields = document.toJS() as Record<string, unknown>;
  const textAt = (key: string): string => (typeof fields[key] === 'string' ? oneLine(fields[key]) : '');
  const [name, description] = [keyOf(textAt('name') || folder), textAt('description')];
  if (!name || !description)
    throw new Error(`Its front matter has no ${name ? 'description' : 'name'} in plain text. ${EXAMPLE}`);
  return parseOrExplain(skill, {
    name,
    description,
    body: rest
      .slice(closing.index + closing[0].length)
      .replace(/^\n+/, '')
      .trimEnd(),
    ...(Object.keys(fields).some((key) => key !== 'name' && key !== 'description') && { frontMatter }),
  });
}

export function textOfSkill({ name, description, body, frontMatter = '' }: Skill): string {
  // In the usual schema, text that other programs would take for a number gets its quotes.
  const document = parseDocument(frontMatter && documentOf(frontMatter).toString(), { logLevel: 'silent' });
  for (const [key, value] of Object.entries({ name, description })) document.set(key, value);
  return `---\n${document.toString({ lineWidth: 0 })}---\n\n${body}\n`;
}
