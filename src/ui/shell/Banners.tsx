import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../core/text';
import { useAdmin } from '../admin/useAdmin';
import { useApp, useStatus } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button, IconButton } from '../kit/Button';

const AdminBanner = lazy(() => import('../admin/AdminBanner'));

export function Banners(): ReactNode {
  const { alerts, update, act } = useApp();
  const messages = useStore(alerts.store);
  const { isReady, install } = useStore(update);
  const isConnected = useStatus(({ sources }) => sources.some(({ state }) => state === 'connected'));
  const disk = useStatus((status) => status.disk);
  const isOperating = useAdmin(({ record }) => record.lock?.isOperating);

  return (
    <div className="banners">
      <Boundary>{isOperating === false && <AdminBanner />}</Boundary>
      {disk && (
        <div role="alert" className={disk.isFailing ? 'notice error' : 'notice warning'}>
          <p>
            <strong>{disk.isFailing ? 'Capturing has stopped.' : 'The disk is nearly full.'}</strong> {disk.message}
          </p>
          {!isOperating && <Button onPress={() => act('view.show', { page: 'captures' })}>Show captures</Button>}
        </div>
      )}
      {isReady && (
        <div role="status" className="notice">
          <p>
            A new version of Sonde is ready.{' '}
            {isConnected ? 'Disconnect your sources to update.' : 'Updating reloads the page.'}
          </p>
          <Button
            isDisabled={isConnected}
            onPress={() => void install().catch((error: unknown) => alerts.show(messageOf(error)))}
          >
            Update
          </Button>
        </div>
      )}
      {messages.map((message) => (
        <div key={message} role="alert" className="notice warning">
          <p>{message}</p>
          <IconButton icon={X} label="Dismiss" onPress={() => alerts.dismiss(message)} />
        </div>
      ))}
    </div>
  );
}
