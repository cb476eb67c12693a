import type { ReactNode } from 'react';
import { usePermitted } from '../admin/useAdmin';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import type { Status } from '../live/statusMonitor';

export default function DiskBanner({ disk }: { disk: NonNullable<Status['disk']> }): ReactNode {
  const { act } = useApp();
  const isOperating = usePermitted() !== undefined;
  return (
    <div role="alert" className={disk.isFailing ? 'notice error' : 'notice warning'}>
      <p>
        <strong>{disk.isFailing ? 'Capturing has stopped.' : 'The disk is nearly full.'}</strong> {disk.message}
      </p>
      {!isOperating && <Button onPress={() => act('view.show', { page: 'captures' })}>Show captures</Button>}
    </div>
  );
}
