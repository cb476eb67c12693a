import MiniSearch from 'minisearch';
import type { HelpPage } from '../commands/services';

const PAGE_ORDER = [
  'connecting',
  'formats',
  'protocols',
  'binary',
  'unknown-streams',
  'scripts',
  'files',
  'dashboard',
  'computed',
  'alarms',
  'process-screens',
  'captures',
  'exporting',
  'assistant',
  'automation',
  'limits',
];
const RESULTS = 3;

const sources = import.meta.glob<string>(['../../docs/*.md', '!**/{architecture,capture-format,performance}.md'], {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** The manual's pages for users. The others in docs/ are for developers. */
export const HELP_PAGES: HelpPage[] = PAGE_ORDER.map((name) => {
  const markdown = sources[`../../docs/${name}.md`]!;
  return { name, title: markdown.slice(2, markdown.indexOf('\n')), markdown };
});

const sections = HELP_PAGES.flatMap(({ name, markdown }) =>
  markdown.split(/^(?=#{1,2} )/m).map((section) => {
    const headingEnd = section.indexOf('\n');
    return {
      page: name,
      heading: section.slice(0, headingEnd).replace(/^#+ /, ''),
      text: section
        .slice(headingEnd)
        .replace(/ {2,}|-{4,}/g, ' ')
        .trim(),
    };
  }),
);

const index = new MiniSearch({
  fields: ['heading', 'text'],
  searchOptions: { boost: { heading: 3 }, prefix: true, fuzzy: 0.15 },
});
index.addAll(sections.map((section, id) => ({ id, ...section })));

export const searchHelp = (query: string): typeof sections =>
  index
    .search(query)
    .slice(0, RESULTS)
    .map(({ id }) => sections[id as number]!);
