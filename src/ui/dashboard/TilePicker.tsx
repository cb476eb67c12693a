import type { ReactNode } from 'react';
import { Menu } from 'react-aria-components';
import { widgetsIn } from '../../core/project/autoDashboard';
import { useApp, useStatus } from '../app';
import { Dialog } from '../kit/Dialog';
import { Item } from '../kit/Menu';
import { viewOf } from '../widgets/views';
import { changeTile } from './actions';
import type { Selection } from './editorState';
import { inReadingOrder } from './layout';
import { slotsOf } from './selection';
import { tileName } from './tileName';
import { useShownWorkspace } from './useEditor';

/** What dropping channels on a tile does, without a mouse. */
export function TilePicker({ selection, onClose }: { selection: Selection; onClose: () => void }): ReactNode {
  const app = useApp();
  const labels = useStatus((status) => status.labels);
  const widgets = widgetsIn(
    useStatus((status) => status.widgets),
    useShownWorkspace(),
  );
  return (
    <Dialog title={`Show ${selection.name} on a tile`} onClose={onClose}>
      <Menu
        aria-label="Tiles"
        className="menu"
        // oxlint-disable-next-line jsx-a11y/no-autofocus -- it is all that the dialog is for
        autoFocus="first"
        escapeKeyBehavior="none"
        renderEmptyState={() => (
          <p className="empty">No tile of this workspace has a place for it. Add a new one instead.</p>
        )}
      >
        {inReadingOrder(widgets).flatMap(([id, widget]) =>
          slotsOf(widget, selection).map(({ label, patch }) => (
            <Item
              key={`${id} ${label}`}
              icon={viewOf(widget.kind).icon}
              label={tileName(widget, labels)}
              description={label}
              onAction={() => {
                onClose();
                changeTile(app, id, patch);
              }}
            />
          )),
        )}
      </Menu>
    </Dialog>
  );
}
