import { Download, LayoutGrid, PanelBottom, PanelLeft, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { MAIN_WORKSPACE } from '../../core/project/project';
import type { WidgetSpec } from '../../core/project/widget';
import { channelsOf } from '../../core/project/references';
import { specFor, WIDGET_KIND_NAMES, WIDGET_KINDS } from '../../core/project/widget';
import { countOf } from '../../core/text';
import { useApp, usePreference, useProject, useStatus, useView } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { WidgetSettings } from '../settings/WidgetSettings';
import { WIDGET_VIEWS } from '../widgets/views';
import { TimeControls } from './TimeControls';

const ExportDialog = lazy(() => import('../files/ExportDialog'));

export function Toolbar(): ReactNode {
  const { status, act, preferences } = useApp();
  const { showsSources, showsDock } = usePreference((state) => state);
  const isAutomatic = useProject(({ project }) => project.workspaces[MAIN_WORKSPACE]!.automatic);
  const axis = useView((view) => view.axis);
  const hasData = useStatus(({ sources }) => sources.some((source) => source.axis === axis && source.capture));
  const [isExporting, setIsExporting] = useState(false);
  const labels = useStatus((status) => status.labels);
  const shown = new Set(Object.values(useStatus((status) => status.widgets)).flatMap(channelsOf));
  const missing = Object.keys(labels).filter((id) => !shown.has(id));
  const firstChannel = missing[0] ?? [...shown].find((id) => id in labels);
  const [added, setAdded] = useState<WidgetSpec>();

  return (
    <div className="toolbar">
      <span className="wide-only">
        <IconButton
          icon={PanelLeft}
          label="Sources"
          hint={showsSources ? 'Hide the sources' : 'Show the sources'}
          aria-expanded={showsSources}
          onPress={() => preferences.setState({ showsSources: !showsSources })}
        />
      </span>
      <TimeControls />
      <span className="spacer" />
      {missing.length > 0 && (
        <Button look="quiet" onPress={() => act('dashboard.fill', {})}>
          Show {countOf(missing.length, 'more channel')}
        </Button>
      )}
      {isAutomatic && (
        <span className="badge wide-only" title="Arranged from the channels found. It becomes yours when you edit it.">
          Automatic
        </span>
      )}
      <Menu
        trigger={
          <Button icon={Plus} look="quiet" aria-label="Add widget">
            <span className="wide-only">Widget</span>
          </Button>
        }
      >
        {WIDGET_KIND_NAMES.map((kind) => (
          <Item
            key={kind}
            icon={WIDGET_VIEWS[kind].icon}
            label={`${WIDGET_KINDS[kind].label}…`}
            isDisabled={!firstChannel}
            onAction={() =>
              setAdded(
                specFor(
                  kind,
                  status
                    .getState()
                    .channels.toSorted((a, b) => Number(b.id === firstChannel) - Number(a.id === firstChannel)),
                ),
              )
            }
          />
        ))}
        <MenuSeparator />
        <Item
          icon={LayoutGrid}
          label="Back to automatic"
          isDisabled={isAutomatic}
          onAction={() => act('dashboard.reset', {})}
        />
      </Menu>
      <Button
        icon={Download}
        look="quiet"
        aria-label="Export data"
        isDisabled={!hasData}
        onPress={() => setIsExporting(true)}
      >
        <span className="wide-only">Export</span>
      </Button>
      <span className="wide-only">
        <IconButton
          icon={PanelBottom}
          label="Terminal and frames"
          hint={showsDock ? 'Hide the terminal' : 'Show the terminal'}
          aria-expanded={showsDock}
          onPress={() => preferences.setState({ showsDock: !showsDock })}
        />
      </span>
      <Boundary>{isExporting && <ExportDialog axis={axis} onClose={() => setIsExporting(false)} />}</Boundary>
      {added && <WidgetSettings spec={added} onClose={() => setAdded(undefined)} />}
    </div>
  );
}
