import { ArrowLeft, ArrowRight, ChevronDown, Copy, LayoutGrid, Pencil, Plus, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import { MAIN_WORKSPACE, workspaceOrder } from '../../core/project/project';
import { useApp, useProject } from '../app';
import { IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { duplicateWorkspace } from './actions';
import { useDropZone } from './dragging';
import { useShownWorkspace } from './useEditor';

export function WorkspaceTabs(): ReactNode {
  const app = useApp();
  const { act, editor } = app;
  const workspaces = useProject(({ project }) => project.workspaces);
  const order = workspaceOrder(workspaces);
  const id = useShownWorkspace();
  const place = order.indexOf(id);
  const [dragged, setDragged] = useState<string>();
  const move = (moved: string, position: number): void => act('workspace.update', { id: moved, position });

  return (
    <nav className="workspaces" aria-label="Workspaces">
      <div className="workspace-tabs">
        {order.map((each, position) => (
          <Tab
            key={each}
            id={each}
            name={workspaces[each]!.name}
            isShown={each === id}
            onDrag={setDragged}
            onDrop={dragged && dragged !== each ? () => move(dragged, position) : undefined}
          />
        ))}
      </div>
      <Menu trigger={<IconButton icon={ChevronDown} label="Workspace menu" />}>
        <Item icon={Pencil} label="Rename…" onAction={() => editor.setState({ dialog: { kind: 'workspace', id } })} />
        <Item icon={Copy} label="Duplicate" onAction={() => duplicateWorkspace(app, id)} />
        <Item icon={ArrowLeft} label="Move left" isDisabled={place === 0} onAction={() => move(id, place - 1)} />
        <Item
          icon={ArrowRight}
          label="Move right"
          isDisabled={place === order.length - 1}
          onAction={() => move(id, place + 1)}
        />
        <MenuSeparator />
        {id === MAIN_WORKSPACE ? (
          <Item
            icon={LayoutGrid}
            label="Back to automatic"
            isDisabled={workspaces[id]!.automatic}
            onAction={() => act('dashboard.reset', {})}
          />
        ) : (
          <Item
            icon={Trash2}
            label="Remove workspace"
            description="With its widgets. Undo brings it back."
            onAction={() => act('workspace.remove', { id })}
          />
        )}
      </Menu>
      <IconButton
        icon={Plus}
        label="New workspace"
        onPress={() => editor.setState({ dialog: { kind: 'workspace' } })}
      />
    </nav>
  );
}

interface TabProps {
  id: string;
  name: string;
  isShown: boolean;
  onDrag: (id: string | undefined) => void;
  onDrop: (() => void) | undefined;
}

function Tab({ id, name, isShown, onDrag, onDrop }: TabProps): ReactNode {
  const { act, editor } = useApp();
  const element = useRef<HTMLButtonElement>(null);
  useEffect(() => {
    if (isShown) element.current!.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isShown]);
  return (
    <button
      {...useDropZone(onDrop)}
      ref={element}
      type="button"
      draggable
      data-workspace={id}
      aria-current={isShown && 'page'}
      onClick={() => act('view.show', { workspace: id })}
      onDoubleClick={() => editor.setState({ dialog: { kind: 'workspace', id } })}
      onDragStart={({ dataTransfer }) => {
        dataTransfer.setData('text/plain', name);
        onDrag(id);
      }}
      onDragEnd={() => onDrag(undefined)}
    >
      {name}
    </button>
  );
}
