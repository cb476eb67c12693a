import type { LucideIcon } from 'lucide-react';
import { Activity, Boxes, LayoutGrid, Maximize, Play, Plus, Settings, SquareChevronRight } from 'lucide-react';
import type { ResultOf } from '../../commands/all';
import { ALL_COMMANDS } from '../../commands/all';
import type { Command } from '../../commands/command';
import { PAGES, SETTINGS_SECTIONS } from '../../commands/viewState';
import { workspaceOrder } from '../../core/project/project';
import { countOf, visible } from '../../core/text';
import type { App } from '../app';
import type { EditorDialog } from '../dashboard/editorState';
import { SECTIONS } from '../settings/sections';
import { PAGE_TABS } from '../shell/pages';
import { hasAllWords } from './search';

type ListedMacro = ResultOf<'macro.list'>['macros'][number];

export interface Entry {
  id: string;
  icon: LucideIcon;
  label: string;
  description?: string;
  /** What choosing it does: something at once, or show a command's form, a macro's run or a page of help. */
  leadsTo: (() => void) | { command: Command } | { macro: ListedMacro } | { help: { name: string; heading: string } };
}

const MOST_IN_SECTION = 8;

/** All that the palette can find, apart from help, by section. */
export function entriesOf({ act, editor, project, status }: App, macros: ListedMacro[]): Record<string, Entry[]> {
  const { workspaces, groups, sources } = project.getState().project;
  const opening = (dialog: EditorDialog) => () => {
    act('view.show', {});
    editor.setState({ dialog });
  };
  const dashboard: Entry[] = [
    { id: 'widget', icon: Plus, label: 'Add a widget…', leadsTo: opening({ kind: 'gallery' }) },
    { id: 'workspace', icon: Plus, label: 'New workspace…', leadsTo: opening({ kind: 'workspace' }) },
    { id: 'group', icon: Boxes, label: 'New channel group…', leadsTo: opening({ kind: 'group', channels: [] }) },
    { id: 'full', icon: Maximize, label: 'Full screen', leadsTo: () => act('view.fullScreen', {}) },
  ];
  const hasDashboard = Object.keys(sources).length > 0;
  return {
    'Go to': [
      ...(hasDashboard ? workspaceOrder(workspaces) : []).map((id) => ({
        id: `workspace ${id}`,
        icon: LayoutGrid,
        label: workspaces[id]!.name,
        description: 'Workspace',
        leadsTo: () => act('view.show', { workspace: id }),
      })),
      ...PAGES.map((page) => ({
        id: `page ${page}`,
        ...PAGE_TABS[page],
        description: 'Page',
        leadsTo: () => act('view.show', { page }),
      })),
    ],
    Actions: macros.map((macro) => ({
      id: `macro ${macro.id}`,
      icon: Play,
      label: visible(macro.name),
      description: visible([macro.pack ?? 'Macro', macro.description].filter(Boolean).join(' · ')),
      leadsTo: { macro },
    })),
    Dashboard: hasDashboard ? dashboard : [],
    'Add a widget for': [
      ...Object.entries(groups).map(([id, { name, channels }]) => ({
        id: `group ${id}`,
        icon: Boxes,
        label: name,
        description: `Group of ${countOf(channels.length, 'channel')}`,
        leadsTo: opening({ kind: 'gallery', selection: { name, channels, isGroup: true } }),
      })),
      ...Object.values(status.getState().labels).map(({ id, title }) => ({
        id: `channel ${id}`,
        icon: Activity,
        label: title,
        description: id,
        leadsTo: opening({ kind: 'gallery', selection: { name: title, channels: [id], isGroup: false } }),
      })),
    ],
    Settings: SETTINGS_SECTIONS.map((section) => ({
      id: `settings ${section}`,
      icon: Settings,
      label: SECTIONS[section].label,
      leadsTo: () => act('view.show', { page: 'settings', section }),
    })),
    Commands: (ALL_COMMANDS as readonly Command[]).map((command) => ({
      id: `command ${command.name}`,
      icon: SquareChevronRight,
      label: command.name,
      description: command.summary,
      leadsTo: { command },
    })),
  };
}

/** The best few of each section, and the section with the best first. A name counts for more than a description. */
export function found(sections: Record<string, Entry[]>, typed: string, browsed: number): [string, Entry[]][] {
  const query = typed.trim().toLowerCase();
  const scoreOf = ({ label, description = '' }: Entry): number => {
    const name = label.toLowerCase();
    if (name.startsWith(query)) return name === query ? 4 : 3;
    return hasAllWords(name, query) ? 2 : Number(hasAllWords(`${name} ${description}`, query));
  };
  return Object.entries(sections)
    .map(([section, entries]): [string, Entry[]] => [
      section,
      entries
        .filter(scoreOf)
        .toSorted((a, b) => scoreOf(b) - scoreOf(a))
        // With no query, the commands are there to be browsed.
        .slice(0, !query && section === 'Commands' ? browsed : MOST_IN_SECTION),
    ])
    .filter(([, entries]) => entries.length > 0)
    .toSorted(([, a], [, b]) => scoreOf(b[0]!) - scoreOf(a[0]!));
}
