import type { ReactNode } from 'react';
import { UNSAFE_PortalProvider as PortalProvider } from 'react-aria';
import { createPortal } from 'react-dom';
import { Banners } from '../shell/Banners';
import AssistantPanel from './AssistantPanel';

export default function PoppedOut({ into }: { into: Window }): ReactNode {
  const { body } = into.document;
  return createPortal(
    <PortalProvider getContainer={() => body}>
      <main className="popped-out">
        <Banners />
        <AssistantPanel />
      </main>
    </PortalProvider>,
    body,
  );
}
