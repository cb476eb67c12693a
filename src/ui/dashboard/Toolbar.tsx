import { Download, Grid2x2Plus, Maximize, Minimize, PanelBottom, PanelLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { channelsOf } from '../../core/project/references';
import { countOf, grouped } from '../../core/text';
import { useApp, usePreference, useProject, useStatus, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { LayoutCheck } from './LayoutCheck';
import { TimeControls } from './TimeControls';
import { useShownWorkspace } from './useEditor';
import { WorkspaceTabs } from './WorkspaceTabs';

const ExportDialog = lazy(() => import('../files/ExportDialog'));

export function Toolbar(): ReactNode {
  const { act, preferences, editor } = useApp();
  const { showsSources, showsDock } = usePreference((state) => state);
  const workspace = useShownWorkspace();
  const isAutomatic = useProject(({ project }) => project.workspaces[workspace]!.automatic);
  const axis = useView((view) => view.axis);
  const isFull = useView((view) => view.fullScreen !== undefined);
  const hasData = useStatus(({ sources }) => sources.some((source) => source.axis === axis && source.capture));
  const [isExporting, setIsExporting] = useState(false);
  const labels = useStatus((status) => status.labels);
  const shown = new Set(Object.values(useStatus((status) => status.widgets)).flatMap(channelsOf));
  const missing = Object.keys(labels).filter((id) => !shown.has(id));

  return (
    <div className={missing.length > 0 ? 'toolbar crowded' : 'toolbar'}>
      <div className="toolbar-part">
        <span className="wide-only panel-toggle">
          <IconButton
            icon={PanelLeft}
            label="Sources"
            hint={showsSources ? 'Hide the sources' : 'Show the sources'}
            aria-expanded={showsSources}
            onPress={() => preferences.setState({ showsSources: !showsSources })}
          />
        </span>
        <WorkspaceTabs />
        {isAutomatic && (
          <span className="badge if-room" title="Arranged from the channels found. It becomes yours when you edit it.">
            Automatic
          </span>
        )}
      </div>
      <div className="toolbar-part time-tools">
        <TimeControls />
      </div>
      <div className="toolbar-part tools">
        <span className="spacer" />
        {missing.length > 0 && (
          <Button
            look="quiet"
            aria-label={`Show ${countOf(missing.length, 'more channel')}`}
            onPress={() => act('dashboard.fill', { workspace })}
          >
            <span>
              Show {grouped(missing.length)} more
              <span className="if-room"> {missing.length === 1 ? 'channel' : 'channels'}</span>
            </span>
          </Button>
        )}
        <LayoutCheck workspace={workspace} />
        <Button
          icon={Grid2x2Plus}
          look="quiet"
          aria-label="Add widget"
          hint="Add a widget"
          onPress={() => editor.setState({ dialog: { kind: 'gallery' } })}
        >
          <span className="if-room">Widget</span>
        </Button>
        <Button
          icon={Download}
          look="quiet"
          aria-label="Export data"
          hint="Export data"
          isDisabled={!hasData}
          onPress={() => setIsExporting(true)}
        >
          <span className="if-room">Export</span>
        </Button>
        <IconButton
          icon={isFull ? Minimize : Maximize}
          label={isFull ? 'Leave full screen' : 'Full screen'}
          onPress={() => act('view.fullScreen', { on: !isFull })}
        />
        <span className="wide-only panel-toggle">
          <IconButton
            icon={PanelBottom}
            label="Terminal and frames"
            hint={showsDock ? 'Hide the terminal' : 'Show the terminal'}
            aria-expanded={showsDock}
            onPress={() => preferences.setState({ showsDock: !showsDock })}
          />
        </span>
      </div>
      <Boundary>{isExporting && <ExportDialog axis={axis} onClose={() => setIsExporting(false)} />}</Boundary>
    </div>
  );
}
