import type { ReactNode } from 'react';
import { lazy, useEffect } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { useApp, useIsAssistantDocked, usePreference, useScratch, useView } from '../app';
import { Dashboard } from '../dashboard/Dashboard';
import { Boundary } from '../kit/Boundary';
import { useIsNarrow } from '../kit/useMedia';
import { Sidebar } from '../sources/Sidebar';
import { WorstStateDot } from '../sources/SourceChips';
import { Dock } from '../terminal/Dock';
import { bringToFront } from './pages';
import type { Pane } from './preferences';
import { DOCK_PIXELS, useRoomForConsole } from './useRoomForConsole';
import { Welcome } from './Welcome';

const AnalysisPage = lazy(() => import('../analysis/AnalysisPage'));
const AssistantPanel = lazy(() => import('../assistant/AssistantPanel'));

const PANES = { Dashboard, Sources: Sidebar, Terminal: Dock };

export interface WorkbenchProps {
  hasSources: boolean;
  hasPins: boolean;
}

export default function Workbench({ hasSources, hasPins }: WorkbenchProps): ReactNode {
  const { showsSources, showsDock } = usePreference((state) => state);
  const showsAssistant = useIsAssistantDocked();
  const dock = useRoomForConsole();
  const assistant = (
    <Boundary>
      <AssistantPanel />
    </Boundary>
  );
  const analysis = useView(({ page }) => page === 'analysis') && (
    <Boundary>
      <AnalysisPage />
    </Boundary>
  );
  if (useIsNarrow()) {
    if (hasSources && !analysis) return <OnePane assistant={showsAssistant && assistant} />;
    return showsAssistant ? assistant : analysis || <Dashboard />;
  }

  return (
    <Group orientation="horizontal">
      {hasSources && showsSources && !analysis && (
        <>
          <Panel id="sources" defaultSize={250} minSize={200} maxSize={480} groupResizeBehavior="preserve-pixel-size">
            <Sidebar />
          </Panel>
          <Separator className="splitter" aria-label="Resize the sources" />
        </>
      )}
      <Panel id="centre" minSize={240}>
        {analysis}
        {!analysis && !hasSources && (hasPins ? <Dashboard /> : <Welcome />)}
        {!analysis && hasSources && (
          <Group orientation="vertical">
            <Panel id="dashboard" minSize={160}>
              <Dashboard />
            </Panel>
            {showsDock && (
              <>
                <Separator className="splitter" aria-label="Resize the terminal" />
                <Panel
                  id="dock"
                  panelRef={dock}
                  defaultSize={DOCK_PIXELS}
                  minSize={130}
                  groupResizeBehavior="preserve-pixel-size"
                >
                  <Dock />
                </Panel>
              </>
            )}
          </Group>
        )}
      </Panel>
      {showsAssistant && (
        <>
          <Separator className="splitter" aria-label="Resize the assistant" />
          <Panel id="assistant" defaultSize={370} minSize={300} maxSize={720} groupResizeBehavior="preserve-pixel-size">
            {assistant}
          </Panel>
        </>
      )}
    </Group>
  );
}

/** A phone has room for one part at a time. */
function OnePane({ assistant }: { assistant: ReactNode }): ReactNode {
  const app = useApp();
  const pane = useScratch((scratch) => scratch.pane);
  const Shown = PANES[pane];
  // The next project starts on its dashboard.
  useEffect(() => () => app.scratch.setState({ pane: 'Dashboard' }), [app]);
  return (
    <div className="one-pane">
      {assistant || <Shown />}
      <nav aria-label="Parts">
        {(Object.keys(PANES) as Pane[]).map((name) => (
          <button
            key={name}
            type="button"
            aria-current={!assistant && name === pane}
            onClick={() => bringToFront(app, name)}
          >
            {name === 'Sources' && <WorstStateDot />}
            {name}
          </button>
        ))}
      </nav>
    </div>
  );
}
