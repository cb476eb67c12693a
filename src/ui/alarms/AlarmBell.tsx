import { Bell, BellOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useEffect, useState } from 'react';
import { VisuallyHidden } from 'react-aria-components';
import { isActive, needsAcknowledging, PRIORITIES } from '../../core/alarms/kinds';
import { useApp } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { announceAlarms } from './announce';
import { PriorityMark } from './PriorityMark';
import { useAlarmRows } from './rows';
import './alarms.css';

const AlarmPanel = lazy(() => import('./AlarmPanel'));

export default function AlarmBell(): ReactNode {
  const app = useApp();
  const rows = useAlarmRows();
  const [isOpen, setIsOpen] = useState(false);
  useEffect(() => announceAlarms(app), [app]);

  const standing = rows.filter(({ state }) => isActive(state) || needsAcknowledging(state));
  const waiting = standing.filter(({ state }) => needsAcknowledging(state));
  const blind = rows.filter(({ problem }) => problem);
  const worst = PRIORITIES.flatMap((priority) => standing.filter((row) => row.priority === priority))[0];
  const counts = {
    unacknowledged: waiting.length,
    acknowledged: standing.length - waiting.length,
    shelved: rows.filter(({ state }) => state === 'shelved').length,
    'not watching': blind.length,
  };
  const parts = Object.entries(counts).flatMap(([what, count]) => (count > 0 ? `${count} ${what}` : []));
  const Icon = blind.length + counts.shelved > 0 ? BellOff : Bell;

  return (
    <div className="alarm-bell" data-priority={waiting.length > 0 ? worst?.priority : undefined}>
      <Button look="quiet" aria-label={`Alarms: ${parts.join(', ') || 'all normal'}`} onPress={() => setIsOpen(true)}>
        {worst ? (
          <PriorityMark priority={worst.priority} state={waiting.length > 0 ? 'unacknowledged' : 'acknowledged'} />
        ) : (
          <Icon size={16} aria-hidden />
        )}
        {parts[0] && <span className="wide-only">{worst ? `${standing.length} in alarm` : parts[0]}</span>}
      </Button>
      <VisuallyHidden role="status">{waiting[0] && `Alarm: ${waiting[0].definition.name}`}</VisuallyHidden>
      {isOpen && (
        <Dialog title="Alarms" isWide onClose={() => setIsOpen(false)}>
          <Boundary>
            <AlarmPanel onJump={() => setIsOpen(false)} />
          </Boundary>
        </Dialog>
      )}
    </div>
  );
}
