import { OctagonX } from 'lucide-react';
import type { ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { visible } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import './macros.css';

/** Above every page and dialog, for as long as a macro runs. */
export default function EmergencyStop({ name }: { name: string }): ReactNode {
  const { act } = useApp();
  return createPortal(
    // The attribute keeps it alive beside a modal dialog.
    <section className="macro-running" aria-label="Running macro" data-react-aria-top-layer>
      <p role="status">Running {visible(name)}</p>
      <Button onPress={() => act('macro.stop', {})}>Stop</Button>
      <Button look="danger" icon={OctagonX} onPress={() => act('macro.emergencyStop', {})}>
        Emergency stop
      </Button>
      <kbd>Ctrl+Shift+.</kbd>
    </section>,
    document.body,
  );
}
