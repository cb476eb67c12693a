import { PencilRuler } from 'lucide-react';
import type { ReactNode, SyntheticEvent } from 'react';
import { lazy, useState } from 'react';
import { usePermitted } from '../../admin/useAdmin';
import { Boundary } from '../../kit/Boundary';
import { Button } from '../../kit/Button';
import type { WidgetProps } from '../view';
import './process.css';

const ScreenEditor = lazy(() => import('./editor/ScreenEditor'));

/** React sends a dialog's events up to the tile, where they would move or remove it. */
const keepFromTile = (event: SyntheticEvent): void => event.stopPropagation();

export default function ProcessHead({ id, widget }: WidgetProps<'process'>): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const heading = widget.title === undefined && <h3>Process screen</h3>;
  const isOperating = usePermitted() !== undefined;
  if (isOperating) return heading;
  return (
    <>
      {heading}
      <div className="process-head">
        <Button icon={PencilRuler} look="quiet" onPress={() => setIsOpen(true)}>
          Edit screen
        </Button>
        <div
          role="none"
          onKeyDown={keepFromTile}
          onMouseDown={keepFromTile}
          onDoubleClick={keepFromTile}
          onFocus={keepFromTile}
        >
          <Boundary>{isOpen && <ScreenEditor id={id} widget={widget} onClose={() => setIsOpen(false)} />}</Boundary>
        </div>
      </div>
    </>
  );
}
