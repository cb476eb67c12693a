import { BellPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useApp } from '../app';
import { Item } from '../kit/Menu';

/** For a channel's menu. `AlarmIndicator` shows the form, which has to outlast the menu. */
export function AddAlarmItem({ channel }: { channel: string }): ReactNode {
  const { scratch } = useApp();
  return <Item icon={BellPlus} label="Add an alarm…" onAction={() => scratch.setState({ alarmEditor: { channel } })} />;
}
