import type { ReactNode } from 'react';
import { Fragment, lazy, useState } from 'react';
import { SETTINGS_SECTIONS } from '../../commands/viewState';
import { useApp, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { SECTION_GROUPS, SECTIONS } from './sections';
import '../library/library.css';
import './settings.css';

const ModelSettings = lazy(() => import('../models/ModelSettings'));

export default function SettingsPage(): ReactNode {
  const { act } = useApp();
  const shown = useView(({ section }) => section);
  const { label, Body } = SECTIONS[shown];
  const [showsModels, setShowsModels] = useState(false);
  return (
    <div className="settings-page">
      <nav aria-label="Settings">
        {SECTION_GROUPS.map((group) => (
          <Fragment key={group}>
            <p className="wide-only">{group}</p>
            {group === 'Assistant' && (
              <button type="button" aria-haspopup="dialog" onClick={() => setShowsModels(true)}>
                Models and keys…
              </button>
            )}
            {SETTINGS_SECTIONS.filter((section) => SECTIONS[section].group === group).map((section) => (
              <button
                key={section}
                type="button"
                aria-current={section === shown && 'page'}
                onClick={() => act('view.show', { page: 'settings', section })}
              >
                {SECTIONS[section].label}
              </button>
            ))}
          </Fragment>
        ))}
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
