import type { ReactNode } from 'react';
import type { Priority } from '../../../core/alarms/kinds';
import { PRIORITIES } from '../../../core/alarms/kinds';
import { ActiveList } from '../../alarms/ActiveList';
import { HistoryList } from '../../alarms/HistoryList';
import { useAlarmRows } from '../../alarms/rows';
import type { WidgetProps } from '../view';

export default function AlarmList({ widget: { shows, leastPriority = 'low' } }: WidgetProps<'alarms'>): ReactNode {
  const all = useAlarmRows();
  const isWanted = ({ priority }: { priority: Priority }): boolean =>
    PRIORITIES.indexOf(priority) <= PRIORITIES.indexOf(leastPriority);
  const rows = all.filter(isWanted);
  return (
    <div className="alarm-widget">
      {shows === 'history' ? (
        <HistoryList isWanted={isWanted} />
      ) : rows.length === 0 && all.length > 0 ? (
        <p className="empty">No alarm has {leastPriority} priority or more. Lower it in this widget’s settings.</p>
      ) : (
        <ActiveList rows={rows} />
      )}
    </div>
  );
}
