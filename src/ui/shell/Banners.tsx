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
const DiskBanner = lazy(() => import('./DiskBanner'));

export function Banners(): ReactNode {
  const { alerts, update } = useApp();
  const messages = useStore(alerts.store);
  const { isReady, install } = useStore(update);
  const isConnected = useStatus(({ sources }) => sources.some(({ state }) => state === 'connected'));
  const disk = useStatus((status) => status.disk);
  const isGuarded = useAdmin(({ record }) => record.lock?.isOperating === false);

  return (
    <div className="banners">
      <Boundary>
        {isGuarded && <AdminBanner />}
        {disk && <DiskBanner disk={disk} />}
      </Boundary>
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
