import type { HelpPage, HelpService } from '../commands/services';
import { Manual } from '../core/help/manual';

/** A page that is not named here comes where the star is. */
const PAGE_ORDER = [
  'connecting',
  'hardware',
  'serial-studio',
  'firmware',
  'network',
  'mqtt',
  'troubleshooting',
  'terminal',
  'formats',
  'protocols',
  'can',
  'binary',
  'unknown-streams',
  'scripts',
  'files',
  'templates',
  'dashboard',
  'signal-widgets',
  'widgets',
  'painters',
  'controls',
  'modbus',
  'alarms',
  'process-screens',
  'computed',
  'analysis',
  'operations',
  'macros',
  'captures',
  'exporting',
  'assistant',
  'models',
  'attachments',
  'mcp',
  'console',
  'security',
  'backup',
  'skills',
  'packs',
  'audit',
  'evaluation',
  'hosting',
  '*',
  'automation',
  'commands',
  'limits',
];

const sources = import.meta.glob<string>(['../../docs/*.md', '!**/{architecture,capture-format,performance}.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

const rankOf = ({ name }: HelpPage): number => PAGE_ORDER.indexOf(PAGE_ORDER.includes(name) ? name : '*');

/** The manual's pages for users. The others in docs/ are for developers. */
export const HELP_PAGES: HelpPage[] = Object.entries(sources)
  .map(([path, markdown]) => ({
    name: path.replace(/^.*\/|\.md$/g, ''),
    title: markdown.slice(2, markdown.indexOf('\n')),
    markdown,
  }))
  .toSorted((a, b) => rankOf(a) - rankOf(b));

// The reference would crowd out the pages that explain. help.commands and the palette search the commands.
const manual = new Manual(HELP_PAGES.filter(({ name }) => name !== 'commands'));

export const searchHelp = (...request: Parameters<HelpService['search']>): ReturnType<Manual['search']> =>
  manual.search(...request);
