import type { ComponentType, ReactNode } from 'react';
import { lazy, useDeferredValue, useRef } from 'react';
import { usePermitted } from '../admin/useAdmin';
import { useIsAssistantDocked, useProject, useScratch, useView } from '../app';
import { DecoderEditor } from '../decoder/DecoderEditor';
import { SourceTools } from '../sources/SourceTools';
import { DropTarget } from '../files/DropTarget';
import { Boundary } from '../kit/Boundary';
import { useFocusKeeper } from '../kit/useFocusKeeper';
import { Activity } from './Activity';
import { Banners } from './Banners';
import { Header } from './Header';
import { hasAssistant } from './pages';
import { useAssistantShortcut } from './useAssistantShortcut';
import { Welcome } from './Welcome';
import type { WorkbenchProps } from './Workbench';
import '../kit/tokens.css';
import '../kit/kit.css';
import '../kit/overlays.css';
import './shell.css';

const CapturesPage = lazy(() => import('../library/CapturesPage'));
const OperatorShell = lazy(() => import('../admin/OperatorShell'));
const PoppedOut = lazy(() => import('../assistant/PoppedOut'));
const ProjectsPage = lazy(() => import('../library/ProjectsPage'));
const SettingsPage = lazy(() => import('../settings/SettingsPage'));
const loadWorkbench = (): Promise<{ default: ComponentType<WorkbenchProps> }> => import('./Workbench');
const Workbench = lazy(loadWorkbench);

export function Shell(): ReactNode {
  const permitted = usePermitted();
  return permitted ? (
    <Boundary>
      <OperatorShell permitted={permitted} />
    </Boundary>
  ) : (
    <FullShell />
  );
}

function FullShell(): ReactNode {
  // Deferred, because React holds back what replaces an empty placeholder by 300 ms.
  const hasSources = useDeferredValue(useProject(({ project }) => Object.keys(project.sources).length > 0));
  // A result needs no source.
  const hasPins = useProject(({ project }) => Object.values(project.widgets).some(({ kind }) => kind === 'result'));
  const page = useView((view) => view.page);
  const showsAssistant = useIsAssistantDocked();
  const chatWindow = useScratch((scratch) => scratch.chatWindow);
  const shell = useRef<HTMLDivElement>(null);
  useFocusKeeper(shell);
  useAssistantShortcut();

  return (
    <div ref={shell} className="shell">
      <Header />
      <Banners />
      <main>
        <Boundary key={hasAssistant(page) ? '' : page}>
          {page === 'captures' && <CapturesPage />}
          {page === 'projects' && <ProjectsPage />}
          {page === 'settings' && <SettingsPage />}
          {hasAssistant(page) &&
            (hasSources || hasPins || showsAssistant || page === 'analysis' ? (
              <Workbench hasSources={hasSources} hasPins={hasPins} />
            ) : (
              // It loads while a port or a demo is being chosen. A failure is shown once it is needed.
              <Welcome onChoosing={() => void loadWorkbench().catch(() => undefined)} />
            ))}
        </Boundary>
      </main>
      <Boundary>{chatWindow && <PoppedOut into={chatWindow} />}</Boundary>
      <DecoderEditor />
      <SourceTools />
      <Activity />
      <DropTarget />
    </div>
  );
}
