import type { ReactNode } from 'react';
import type { Widget } from '../../core/project/widget';
import { useApp } from '../app';
import { addTiles, changeTile } from './actions';
import { useDropZone } from './dragging';
import { slotsOf, usualSpecs } from './selection';
import { useEditor } from './useEditor';

function Zone({ label, onDrop }: { label: string; onDrop: () => void }): ReactNode {
  const { editor } = useApp();
  const zone = useDropZone(() => {
    editor.setState({ dragged: undefined });
    onDrop();
  });
  return (
    <div {...zone} className="drop-zone">
      <span>{label}</span>
    </div>
  );
}

/** While channels are dragged, a tile offers each option that could take them. */
export function TileZones({ id, widget }: { id: string; widget: Widget }): ReactNode {
  const app = useApp();
  const dragged = useEditor((state) => state.dragged);
  const slots = dragged ? slotsOf(widget, dragged) : [];
  return (
    slots.length > 0 && (
      <div className="drop-zones">
        {slots.map(({ label, patch }) => (
          <Zone key={label} label={label} onDrop={() => changeTile(app, id, patch)} />
        ))}
      </div>
    )
  );
}

/** A full dashboard has no empty spot to drop on. */
export function NewTileZone(): ReactNode {
  const app = useApp();
  const dragged = useEditor((state) => state.dragged);
  return (
    dragged && (
      <div className="drop-zones new-tile">
        <Zone
          label="New tile"
          onDrop={() => addTiles(app, usualSpecs(dragged, app.status.getState().channels), 'focus')}
        />
      </div>
    )
  );
}
