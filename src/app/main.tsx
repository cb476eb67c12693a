import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import type { Run } from '../commands/all';
import { messageOf } from '../core/text';
import { AppContext } from '../ui/app';
import { openFiles } from '../ui/files/openFiles';
import { Shell } from '../ui/shell/Shell';
import { createApp } from './createApp';

declare global {
  interface Window {
    /** The automation API. See docs/automation.md. */
    sonde?: { run: Run };
    /** Hands over the files that the system opens with the installed app. */
    launchQueue?: { setConsumer(consumer: (launch: { files: FileSystemFileHandle[] }) => void): void };
  }
}

const showAlone = (message: string): void =>
  root.render(
    <p role="alert" className="empty">
      {message}
    </p>,
  );

async function main(): Promise<void> {
  if (!isSecureContext)
    throw new Error(
      'Browsers offer serial ports and encryption only to secure pages. Open Sonde over https, or on localhost.',
    );
  const app = await createApp(() =>
    showAlone('An older Sonde is still open in another tab. Disconnect its devices, or close it, and this one starts.'),
  );
  // When the engine is lost, every call in flight fails with the message that is already on screen.
  addEventListener('unhandledrejection', (event) => {
    if (app.alerts.store.getState().includes(messageOf(event.reason))) event.preventDefault();
  });
  // Nothing waits for the browser to be online. Most of it is local, and so may a model or a server be.
  const always = { networkMode: 'always', retry: false, gcTime: 0 } as const;
  const queries = new QueryClient({ defaultOptions: { queries: always, mutations: always } });
  root.render(
    <StrictMode>
      <QueryClientProvider client={queries}>
        <AppContext value={app}>
          <Shell />
        </AppContext>
      </QueryClientProvider>
    </StrictMode>,
  );
  window.sonde = { run: app.runForScript };
  window.launchQueue?.setConsumer(
    ({ files }) => void Promise.all(files.map((file) => file.getFile())).then((all) => openFiles(app, all)),
  );
}

// The page's CSP forbids the generated code that zod would otherwise try. It reads this whenever it comes to load.
Object.assign(globalThis, { __zod_globalConfig: { jitless: true } });

const root = createRoot(document.querySelector('#root')!);
main().catch((error: unknown) => showAlone(`Sonde could not start. ${messageOf(error)}`));
