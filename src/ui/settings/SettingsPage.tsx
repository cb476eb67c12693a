import type { ReactNode } from 'react';
import { SETTINGS_SECTIONS } from '../../commands/view';
import { useApp, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { SECTIONS } from './sections';
import '../library/library.css';
import './settings.css';

export default function SettingsPage(): ReactNode {
  const { act } = useApp();
  const shown = useView(({ section }) => section);
  const { label, Body } = SECTIONS[shown];
  return (
    <div className="settings-page">
      <nav aria-label="Settings">
        {SETTINGS_SECTIONS.map((section) => (
          <button
            key={section}
            type="button"
            aria-current={section === shown && 'page'}
            onClick={() => act('view.show', { page: 'settings', section })}
          >
            {SECTIONS[section].label}
          </button>
        ))}
      </nav>
      <section className="library" aria-label={label}>
        <Boundary key={shown}>
          <Body />
        </Boundary>
      </section>
    </div>
  );
}
