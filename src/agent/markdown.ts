import type { Conversation, Entry, ToolResult } from './transcript';
import { commandOf } from './transcript';

/** In a fence that is longer than any in the text, so that the text stays text. */
function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text}\n${fence}`;
}

const LOADING_ATTRIBUTE = /\b(?:src|srcset|srcdoc|href|style|data|poster|background)\s*=/gi;
/** Any but a bare one, such as <stdio.h>. */
const OPENING_TAG = /<(?=[a-z])(?![^<>=]*>)/gi;

/** A viewer would fetch an image that a model names, and so could be told device data. */
function inert(markdown: string): string {
  // A tag may hold < and > in quotes, so any that opens before such an attribute may be its own.
  const end = Array.from(markdown.matchAll(LOADING_ATTRIBUTE)).at(-1)?.index ?? 0;
  return markdown
    .replace(OPENING_TAG, (bracket, at: number) => (at < end ? '&lt;' : bracket))
    .replace(/<(?=style\b)/gi, '&lt;')
    .replaceAll('![', '! [');
}

function blocksOf(entry: Entry, results: Map<string, ToolResult>): string[] {
  switch (entry.kind) {
    case 'user':
      return [
        '## You',
        inert(entry.text),
        ...(entry.attached?.items.map(({ name }) => `Attached: ${inert(name)}`) ?? []),
        '## Assistant',
      ];
    case 'assistant':
      return [
        inert(entry.text),
        entry.webLinks?.map(({ url }, i) => `${i + 1}. <${url}>`).join('\n') ?? '',
        ...entry.calls.flatMap((call) => {
          const { status = 'waiting', text } = results.get(call.id) ?? {};
          const name = commandOf(call).name.replace(/[^\w.]/g, '');
          return [`**${name}** (${status})`, fenced(call.arguments, 'json'), text === undefined ? '' : fenced(text)];
        }),
      ];
    case 'notice':
      return [`> ${inert(entry.text)}`];
    case 'result':
    case 'compaction':
      return [];
  }
}

export function markdownOf({ title, entries }: Conversation): string {
  const results = new Map(entries.flatMap((entry) => (entry.kind === 'result' ? [[entry.call, entry]] : [])));
  const blocks = [`# ${inert(title)}`, ...entries.flatMap((entry) => blocksOf(entry, results))];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
