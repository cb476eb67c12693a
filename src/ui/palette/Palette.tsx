import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { BookOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useMemo, useRef, useState } from 'react';
import {
  Autocomplete,
  Dialog,
  Header,
  Input,
  Menu,
  MenuItem,
  MenuSection,
  Modal,
  ModalOverlay,
  Text,
  TextField,
} from 'react-aria-components';
import { useApp } from '../app';
import { CommandDialog } from './CommandDialog';
import type { Entry } from './entries';
import { entriesOf, found } from './entries';
import './palette.css';

const HelpDialog = lazy(() => import('../help/HelpDialog'));
const MacroDialog = lazy(() => import('./MacroDialog'));

const SHORTEST_QUESTION = 3;
/** Listing them all at once would block the page, so more come as the list is scrolled. */
const COMMANDS_AT_ONCE = 20;

export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const app = useApp();
  // Never from a cache, which could take changed code for read.
  const { data: listed } = useQuery({ queryKey: ['actions'], queryFn: () => app.run('macro.list', {}), gcTime: 0 });
  const entries = useMemo(() => entriesOf(app, listed?.macros ?? []), [app, listed]);
  const menu = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [browsed, setBrowsed] = useState(COMMANDS_AT_ONCE);
  const [next, setNext] = useState<Exclude<Entry['leadsTo'], () => void>>();
  const { data: help = [] } = useQuery({
    queryKey: ['help', query],
    queryFn: async () => (query.trim().length < SHORTEST_QUESTION ? [] : app.run('help.search', { query })),
    placeholderData: keepPreviousData,
  });
  if (next && 'help' in next) return <HelpDialog initial={next.help} onClose={onClose} />;
  if (next && 'macro' in next) return <MacroDialog macro={next.macro} onClose={onClose} />;
  if (next) return <CommandDialog command={next.command} onClose={onClose} />;

  const sections = found(entries, query, browsed);
  const answers = help.map(({ page, heading, text }) => ({
    id: `help ${page} ${heading}`,
    icon: BookOpen,
    label: heading,
    description: text.slice(0, 200).replace(/[|*`]/g, ''),
    leadsTo: { help: { name: page, heading } },
  }));
  if (answers.length > 0) sections.push(['Help', answers]);
  const first = sections[0]?.[1][0];
  const choose = ({ leadsTo }: Entry): void => {
    if (typeof leadsTo !== 'function') return setNext(leadsTo);
    onClose();
    leadsTo();
  };

  return (
    <ModalOverlay isOpen isDismissable onOpenChange={onClose} className="overlay palette">
      <Modal className="modal">
        <Dialog aria-label="Command palette" className="dialog">
          <Autocomplete inputValue={query} onInputChange={setQuery}>
            {/* oxlint-disable-next-line jsx-a11y/no-autofocus -- it is all that the dialog is for */}
            <TextField aria-label="Find a command, workspace, channel or help" autoFocus className="finder-field">
              <Input
                placeholder="Find a command, workspace, channel or help"
                // Help arrives after the typing that would have given it the focus.
                onKeyDownCapture={({ key }) =>
                  key === 'Enter' && !menu.current!.querySelector('[data-focused]') && first && choose(first)
                }
              />
            </TextField>
            <Menu
              ref={menu}
              aria-label="Results"
              className="results"
              onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
                if (!query && scrollHeight - scrollTop < 2 * clientHeight)
                  setBrowsed(Math.min(browsed + COMMANDS_AT_ONCE, entries.Commands!.length));
              }}
              renderEmptyState={() => <p className="empty">Nothing matches. Try fewer words.</p>}
            >
              {sections.map(([section, members]) => (
                <MenuSection key={section} id={section}>
                  <Header>{section}</Header>
                  {members.map((entry) => (
                    <MenuItem
                      key={entry.id}
                      id={entry.id}
                      textValue={entry.label}
                      className="menu-item"
                      onAction={() => choose(entry)}
                    >
                      <entry.icon size={15} aria-hidden />
                      <Text slot="label">{entry.label}</Text>
                      {entry.description && <Text slot="description">{entry.description}</Text>}
                    </MenuItem>
                  ))}
                </MenuSection>
              ))}
            </Menu>
          </Autocomplete>
        </Dialog>
      </Modal>
    </ModalOverlay>
  );
}
