import type { HelpPage, HelpService } from '../commands/services';
import { Manual } from '../core/help/manual';

/** In the order shown. A page that is not named here comes last. */
const GROUPS = {
  'Getting started': ['connecting', 'troubleshooting', 'faults', 'terminal', 'files', 'firmware', 'serial-studio'],
  'Other links': ['hardware', 'network', 'mqtt', 'modbus', 'can'],
  Decoding: ['formats', 'protocols', 'binary', 'unknown-streams', 'scripts', 'computed', 'templates'],
  Dashboards: ['dashboard', 'signal-widgets', 'widgets', 'controls', 'alarms', 'process-screens', 'painters'],
  Analysis: ['analysis', 'operations', 'macros'],
  'Keeping and sharing': ['captures', 'exporting', 'backup'],
  'The assistant': ['assistant', 'models', 'attachments', 'console', 'mcp', 'skills', 'evaluation'],
  Administration: ['hosting', 'security', 'audit', 'packs'],
  Reference: ['automation', 'commands', 'limits'],
};
const PAGE_ORDER = Object.values(GROUPS).flat();

const sources = import.meta.glob<string>(['../../docs/*.md', '!**/{architecture,capture-format,performance}.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

const rankOf = ({ name }: HelpPage): number =>
  PAGE_ORDER.includes(name) ? PAGE_ORDER.indexOf(name) : PAGE_ORDER.length;
const groupOf = (name: string): string =>
  Object.entries(GROUPS).find(([, names]) => names.includes(name))?.[0] ?? 'Reference';

/** The manual's pages for users. The others in docs/ are for developers. */
export const HELP_PAGES: HelpPage[] = Object.entries(sources)
  .map(([path, markdown]) => {
    const name = path.replace(/^.*\/|\.md$/g, '');
    return { name, group: groupOf(name), title: markdown.slice(2, markdown.indexOf('\n')), markdown };
  })
  .toSorted((a, b) => rankOf(a) - rankOf(b));

// The reference would crowd out the pages that explain. help.commands and the palette search the commands.
const searched = HELP_PAGES.filter(({ name }) => name !== 'commands');
/** Indexing takes a while, which reading a page need not wait for. */
let manual: Manual | undefined;

export const searchHelp = (...request: Parameters<HelpService['search']>): ReturnType<Manual['search']> =>
  (manual ??= new Manual(searched)).search(...request);
