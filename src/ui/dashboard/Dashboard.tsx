import type { ReactNode } from 'react';
import { lazy, useEffect, useMemo } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { widgetsIn } from '../../core/project/autoDashboard';
import { useApp, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { SourceNotices } from '../sources/SourceNotices';
import { NewTileZone } from './DropZones';
import { Grid } from './Grid';
import { GRIP_HINT_ID } from './TileActions';
import { Toolbar } from './Toolbar';
import { useEditor, useShownWorkspace } from './useEditor';
import { useFullScreen } from './useFullScreen';
import './dashboard.css';
import './editor.css';

const Inspector = lazy(() => import('./Inspector'));
const Timeline = lazy(() => import('../timeline/Timeline'));

export function Dashboard(): ReactNode {
  const { editor } = useApp();
  const workspace = useShownWorkspace();
  const all = useStatus((status) => status.widgets);
  const widgets = useMemo(() => widgetsIn(all, workspace), [all, workspace]);
  const hasCapture = useStatus(({ sources }) => sources.some(({ capture }) => capture));
  const fullScreen = useFullScreen();
  const alone = fullScreen?.widget && widgets[fullScreen.widget] ? fullScreen.widget : undefined;
  const inspectedId = useEditor(({ inspected }) => inspected?.id);
  const inspected = inspectedId === undefined ? undefined : all[inspectedId];
  useEffect(() => {
    if (inspectedId && !inspected) editor.setState({ inspected: undefined });
  }, [editor, inspectedId, inspected]);

  return (
    <section className={fullScreen ? 'dashboard full' : 'dashboard'} aria-label="Dashboard">
      <div className="dashboard-main">
        <Toolbar />
        <div className="notices">
          <SourceNotices />
        </div>
        <Grid key={workspace} widgets={widgets} alone={alone} />
        <NewTileZone />
        <p id={GRIP_HINT_ID} className="grip-hint">
          Arrows move it, with Shift they resize it. Enter confirms, Escape puts it back. Ctrl+D duplicates, Delete
          removes.
        </p>
        <Boundary>{hasCapture && <Timeline />}</Boundary>
      </div>
      <Boundary>{inspected && <Inspector key={inspectedId} id={inspectedId!} widget={inspected} />}</Boundary>
      <Announcement />
    </section>
  );
}

function Announcement(): ReactNode {
  return <VisuallyHidden aria-live="polite">{useEditor((state) => state.announcement)}</VisuallyHidden>;
}
