import {
  ArrowDown,
  ArrowRightToLine,
  ArrowUp,
  Copy,
  Ellipsis,
  GripVertical,
  ImageDown,
  Maximize,
  Minimize,
  Settings2,
  X,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { workspaceOrder } from '../../core/project/project';
import { AnalyseItem } from '../analysis/AnalyseItem';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsNarrow } from '../kit/useMedia';
import { duplicateTile, inspect, moveTile, removeTile, shiftTile, tileOrder } from './actions';
import { useEditor, useShownWorkspace } from './useEditor';

export const GRIP_HINT_ID = 'grip-hint';

export function TileActions({ id, isAlone }: { id: string; isAlone: boolean }): ReactNode {
  const app = useApp();
  const element = useRef<HTMLDivElement>(null);
  const isFocusDue = useEditor(({ focused }) => focused === id);
  useEffect(() => {
    if (!isFocusDue) return;
    [...element.current!.querySelectorAll('button')]
      .find((button) => button.checkVisibility())
      ?.focus({ preventScroll: true });
    app.editor.setState({ focused: undefined });
  }, [app, isFocusDue]);

  return (
    <div ref={element} className="tile-actions">
      {!isAlone && (
        <button
          type="button"
          className="button icon quiet grip wide-only"
          aria-label="Move or resize"
          aria-describedby={GRIP_HINT_ID}
        >
          <GripVertical size={16} aria-hidden />
        </button>
      )}
      <IconButton icon={Settings2} label="Widget settings" onPress={() => inspect(app, id)} />
      <Menu trigger={<IconButton icon={Ellipsis} label="Widget menu" />}>
        <TileMenu id={id} isAlone={isAlone} />
      </Menu>
      {isAlone ? (
        <IconButton
          icon={Minimize}
          label="Back to the dashboard"
          onPress={() => app.act('view.fullScreen', { on: false })}
        />
      ) : (
        <IconButton icon={X} label="Remove widget" onPress={() => removeTile(app, id)} />
      )}
    </div>
  );
}

function TileMenu({ id, isAlone }: { id: string; isAlone: boolean }): ReactNode {
  const app = useApp();
  const workspaces = useProject(({ project }) => project.workspaces);
  const shown = useShownWorkspace();
  const others = workspaceOrder(workspaces).filter((each) => each !== shown);
  const isStacked = useIsNarrow() && !isAlone;
  const order = tileOrder(app);
  return (
    <>
      {isStacked && (
        <>
          <Item icon={ArrowUp} label="Move up" isDisabled={id === order[0]} onAction={() => shiftTile(app, id, -1)} />
          <Item
            icon={ArrowDown}
            label="Move down"
            isDisabled={id === order.at(-1)}
            onAction={() => shiftTile(app, id, 1)}
          />
        </>
      )}
      {!isAlone && (
        <Item icon={Maximize} label="Full screen" onAction={() => app.act('view.fullScreen', { widget: id })} />
      )}
      <Item icon={Copy} label="Duplicate" isDisabled={isAlone} onAction={() => duplicateTile(app, id)} />
      {app.pictures.has(id) && (
        <Item icon={ImageDown} label="Save as picture" onAction={() => app.act('export.plot', { widget: id })} />
      )}
      <AnalyseItem widget={id} />
      {others.length > 0 && <MenuSeparator />}
      {others.map((each) => (
        <Item
          key={each}
          icon={ArrowRightToLine}
          label={`Move to ${workspaces[each]!.name}`}
          onAction={() => moveTile(app, id, each)}
        />
      ))}
    </>
  );
}
