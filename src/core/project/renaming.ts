// Every way in which one part of a project names another, including inside expressions, payloads and scripts.
import { parseExpression, spellChannel } from '../computed/expression';
import { namesChannels, namesImage } from './references';

export type Renaming = Record<'channel' | 'variable' | 'source' | 'workspace' | 'image', (id: string) => string>;

const same = (id: string): string => id;
export const KEEP_NAMES: Renaming = { channel: same, variable: same, source: same, workspace: same, image: same };

/** An escape is matched too, so that the brace of `\{` begins nothing. */
const PLACEHOLDER_NAME = /\\[^]|\{([\p{L}\p{M}\p{N}_.-]+)(?=(?::[^{}]*)?\})/gu;
const QUOTED = /(["'`])([^"'`\s]+)\1/g;

function inExpression(text: string, renaming: Renaming): string {
  const references = parseExpression(text).filter((step) => 'at' in step);
  // From the end, so that the places of the others stay true.
  return references.reduceRight((rest, { kind, name, at }) => {
    const next = renaming[kind](name);
    if (next === name) return rest;
    const end = at - 1 + name.length + (text[at - 1] === '[' ? 2 : 0);
    return rest.slice(0, at - 1) + (kind === 'channel' ? spellChannel(next) : next) + rest.slice(end);
  }, text);
}

const inTemplate = (text: string, { channel, variable }: Renaming): string =>
  text.replace(PLACEHOLDER_NAME, (whole, name: string | undefined) =>
    name === undefined || name === 'value' ? whole : `{${name.includes('.') ? channel(name) : variable(name)}`,
  );

/** A script reaches only the channels that are listed beside it, by their ids in quotes. */
const inCode = (code: string, listed: unknown, { channel }: Renaming): string =>
  code.replace(QUOTED, (whole, quote: string, id: string) =>
    Array.isArray(listed) && listed.includes(id) ? quote + channel(id) + quote : whole,
  );

/** A copy of a widget, a group, an alarm, a sender or a computed channel, with all that it names renamed. */
export function renamed<Settings extends object>(settings: Settings, renaming: Renaming, isPayload = false): Settings {
  const inText = (key: string, text: string): string => {
    if (namesChannels(key) || key === 'input') return renaming.channel(text);
    if (key === 'source' || key === 'workspace') return renaming[key](text);
    if (namesImage(key)) return renaming.image(text);
    if (key === 'expression') return inExpression(text, renaming);
    if (key === 'code') return inCode(text, 'channels' in settings && settings.channels, renaming);
    return isPayload && (key === 'template' || key === 'value') ? inTemplate(text, renaming) : text;
  };
  const inValue = (key: string, value: unknown): unknown => {
    if (typeof value === 'string') return inText(key, value);
    if (Array.isArray(value)) return value.map((each) => inValue(key, each));
    return typeof value === 'object' && value ? renamed(value, renaming, isPayload || key === 'payload') : value;
  };
  return Object.fromEntries(Object.entries(settings).map(([key, value]) => [key, inValue(key, value)])) as Settings;
}

/** All of one kind that the settings name. */
export function namedBy(settings: object, kind: keyof Renaming): string[] {
  const names = new Set<string>();
  renamed(settings, { ...KEEP_NAMES, [kind]: (id: string) => (names.add(id), id) });
  return [...names];
}
