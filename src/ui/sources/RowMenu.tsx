import { ChartLine, LayoutGrid, SquarePlus } from 'lucide-react';
import type { HTMLAttributes, ReactNode } from 'react';
import { useRef, useState } from 'react';
import { Menu, Popover } from 'react-aria-components';
import { useApp } from '../app';
import { addTiles } from '../dashboard/actions';
import { dragSource } from '../dashboard/dragging';
import type { Selection } from '../dashboard/editorState';
import { usualSpecs } from '../dashboard/selection';
import { Item, MenuSeparator } from '../kit/Menu';

interface Props extends HTMLAttributes<HTMLButtonElement> {
  selection: Selection;
  /** The menu's items, after those that put the selection on the dashboard. */
  items: ReactNode;
}

/** A row that can be dragged to the dashboard. Its menu opens on a click, as one that opened on a press would end a drag. */
export function RowMenu({ selection, items, children, ...props }: Props): ReactNode {
  const app = useApp();
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setIsOpen] = useState(false);
  const usual = isOpen ? usualSpecs(selection, app.status.getState().channels) : [];
  const opening = (kind: 'gallery' | 'tiles') => () => app.editor.setState({ dialog: { kind, selection } });
  return (
    <>
      <button
        {...props}
        {...dragSource(app, selection)}
        ref={button}
        type="button"
        className="channel"
        aria-haspopup="menu"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(true)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' && event.key !== ' ') return;
          // The click that these keys make would pass for a screen reader's, and the first item would not get the focus.
          event.preventDefault();
          setIsOpen(true);
        }}
      >
        {children}
      </button>
      {isOpen && (
        <Popover
          isOpen
          triggerRef={button}
          aria-label={selection.name}
          className="popover"
          offset={4}
          placement="bottom start"
          onOpenChange={setIsOpen}
        >
          <Menu
            aria-label={selection.name}
            className="menu"
            // oxlint-disable-next-line jsx-a11y/no-autofocus -- as in any menu
            autoFocus="first"
            shouldFocusWrap
            onClose={() => setIsOpen(false)}
          >
            <Item
              icon={ChartLine}
              label="Show on a new tile"
              isDisabled={usual.length === 0}
              onAction={() => addTiles(app, usual, 'focus')}
            />
            <Item icon={LayoutGrid} label="Show on a tile…" onAction={opening('tiles')} />
            <Item icon={SquarePlus} label="Choose a widget…" onAction={opening('gallery')} />
            <MenuSeparator />
            {items}
          </Menu>
        </Popover>
      )}
    </>
  );
}
