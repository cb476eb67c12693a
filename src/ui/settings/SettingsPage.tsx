import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import { Fragment, lazy, useState } from 'react';
import { SETTINGS_SECTIONS } from '../../commands/viewState';
import { useApp, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsNarrow } from '../kit/useMedia';
import { SECTION_GROUPS, SECTIONS } from './sections';
import '../library/library.css';
import './settings.css';

const ModelSettings = lazy(() => import('../models/ModelSettings'));

interface Entry {
  name: string;
  isDialog?: boolean;
  open: () => void;
}

export default function SettingsPage(): ReactNode {
  const { act } = useApp();
  const shown = useView(({ section }) => section);
  const { label, Body } = SECTIONS[shown];
  const [showsModels, setShowsModels] = useState(false);
  const isNarrow = useIsNarrow();
  const entriesOf = (group: string): Entry[] => [
    ...(group === 'Assistant' ? [{ name: 'Models and keys…', isDialog: true, open: () => setShowsModels(true) }] : []),
    ...SETTINGS_SECTIONS.filter((section) => SECTIONS[section].group === group).map((section) => ({
      name: SECTIONS[section].label,
      open: () => act('view.show', { page: 'settings', section }),
    })),
  ];
  return (
    <div className="settings-page">
      <nav aria-label="Settings">
        {isNarrow ? (
          <Menu
            trigger={
              <Button aria-label={`Section: ${label}`}>
                {label}
                <ChevronDown size={14} aria-hidden />
              </Button>
            }
          >
            {SECTION_GROUPS.map((group, i) => (
              <Fragment key={group}>
                {i > 0 && <MenuSeparator />}
                {entriesOf(group).map(({ name, open }) => (
                  <Item key={name} label={name} onAction={open} />
                ))}
              </Fragment>
            ))}
          </Menu>
        ) : (
          SECTION_GROUPS.map((group) => (
            <Fragment key={group}>
              <p>{group}</p>
              {entriesOf(group).map(({ name, open, isDialog }) => (
                <button
                  key={name}
                  type="button"
                  className="entry"
                  aria-haspopup={isDialog && 'dialog'}
                  aria-current={name === label && 'page'}
                  onClick={open}
                >
                  {name}
                </button>
              ))}
            </Fragment>
          ))
        )}
      </nav>
      <section className="library" aria-label={label}>
        <Boundary key={shown}>
          <Body />
        </Boundary>
      </section>
      <Boundary>{showsModels && <ModelSettings onClose={() => setShowsModels(false)} />}</Boundary>
    </div>
  );
}
