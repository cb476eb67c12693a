import { LayoutGrid, PanelBottom, PanelLeft, Pause, Play, Plus, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { MAIN_WORKSPACE } from '../../core/project/project';
import type { WidgetSpec } from '../../core/project/widget';
import { channelsOf, specFor, WIDGET_KIND_NAMES, WIDGET_KINDS } from '../../core/project/widget';
import { countOf } from '../../core/text';
import { useApp, usePreference, useProject, useStatus, useView } from '../app';
import { Button, IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { formatDuration } from '../live/format';
import { WidgetSettings } from '../settings/WidgetSettings';
import { WIDGET_VIEWS } from '../widgets/views';
import { togglePause, zoom, ZOOM_STEP } from './navigation';

const WINDOWS_S = [0.01, 0.1, 1, 2, 5, 10, 30, 60, 300, 900, 3600];

export function Toolbar(): ReactNode {
  const app = useApp();
  const { act, preferences } = app;
  const { showsSources, showsDock } = usePreference((state) => state);
  const isAutomatic = useProject(({ project }) => project.workspaces[MAIN_WORKSPACE]!.automatic);
  const isPaused = useView(({ range }) => range !== undefined);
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
      <Button icon={isPaused ? Play : Pause} look={isPaused ? 'primary' : 'plain'} onPress={() => togglePause(app)}>
        {isPaused ? 'Go live' : 'Pause'}
      </Button>
      <WindowSelect />
      <IconButton icon={ZoomIn} label="Zoom in" onPress={() => zoom(app, 1 / ZOOM_STEP)} />
      <IconButton icon={ZoomOut} label="Zoom out" onPress={() => zoom(app, ZOOM_STEP)} />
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
            onAction={() => setAdded(specFor(kind, firstChannel!))}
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
      <span className="wide-only">
        <IconButton
          icon={PanelBottom}
          label="Terminal and frames"
          hint={showsDock ? 'Hide the terminal' : 'Show the terminal'}
          aria-expanded={showsDock}
          onPress={() => preferences.setState({ showsDock: !showsDock })}
        />
      </span>
      {added && <WidgetSettings spec={added} onClose={() => setAdded(undefined)} />}
    </div>
  );
}

function WindowSelect(): ReactNode {
  const app = useApp();
  const { windowS, range } = useView((view) => view);
  const current = range ? Number((range.toS - range.fromS).toPrecision(6)) : windowS;
  const choices = current === 'auto' ? WINDOWS_S : [...new Set([...WINDOWS_S, current])].toSorted((a, b) => a - b);
  const choose = (choice: string): void => {
    if (range && choice !== 'auto') app.act('view.range', { from: range.toS - Number(choice), to: range.toS });
    else app.act('view.live', { windowS: choice === 'auto' ? choice : Number(choice) });
  };
  return (
    <select aria-label="Time window" value={current} onChange={({ target }) => choose(target.value)}>
      <option value="auto">Auto window</option>
      {choices.map((seconds) => (
        <option key={seconds} value={seconds}>
          {formatDuration(seconds)}
        </option>
      ))}
    </select>
  );
}
