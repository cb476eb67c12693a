import type { ReactNode } from 'react';
import { lazy, useEffect } from 'react';
import { useApp, usePreference, useProject } from '../app';
import { Boundary } from '../kit/Boundary';
import { Banners } from './Banners';
import { Header } from './Header';
import { Welcome } from './Welcome';
import '../kit/tokens.css';
import '../kit/kit.css';
import '../kit/overlays.css';
import './shell.css';

const Workbench = lazy(() => import('./Workbench'));

export function Shell(): ReactNode {
  const { assistant, preferences } = useApp();
  const hasSources = useProject(({ project }) => Object.keys(project.sources).length > 0);
  const showsAssistant = usePreference((state) => state.showsAssistant);

  // A turn that a script started, or a card that waits, must not go unseen.
  useEffect(
    () =>
      assistant.subscribe(({ phase }, previous) => {
        if (phase.kind !== previous.phase.kind && phase.kind !== 'idle') preferences.setState({ showsAssistant: true });
      }),
    [assistant, preferences],
  );

  return (
    <div className="shell">
      <Header />
      <Banners />
      <main>
        <Boundary>{hasSources || showsAssistant ? <Workbench hasSources={hasSources} /> : <Welcome />}</Boundary>
      </main>
    </div>
  );
}
