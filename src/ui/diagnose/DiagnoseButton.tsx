import { Stethoscope } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useState } from 'react';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';

const DiagnosisDialog = lazy(() => import('./DiagnosisDialog'));

/** With a source it is an icon, for that source's head. Without, it asks about them all. */
export function DiagnoseButton({ source }: { source?: { id: string; name: string } }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  const open = (): void => setIsOpen(true);
  return (
    <>
      {source ? (
        <IconButton
          icon={Stethoscope}
          label={`Diagnose ${source.name}`}
          hint="Why is nothing plotting?"
          onPress={open}
        />
      ) : (
        <Button icon={Stethoscope} onPress={open}>
          Why is nothing plotting?
        </Button>
      )}
      <Boundary>{isOpen && <DiagnosisDialog id={source?.id} onClose={() => setIsOpen(false)} />}</Boundary>
    </>
  );
}
