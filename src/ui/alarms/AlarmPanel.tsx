import { BellPlus, CheckCheck, Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { needsAcknowledging } from '../../core/alarms/kinds';
import { usePermitted } from '../admin/useAdmin';
import { useApp, usePreference } from '../app';
import { Button } from '../kit/Button';
import { Check } from '../kit/Check';
import { ActiveList } from './ActiveList';
import { startCall } from './announce';
import { Definitions } from './Definitions';
import { HistoryList } from './HistoryList';
import { useAlarmRows } from './rows';
import './alarms.css';

const PARTS = ['Active', 'History', 'Definitions'] as const;
const SOUND_CHECK_MS = 600;

export default function AlarmPanel({ onJump }: { onJump?: () => void }): ReactNode {
  const { act, scratch } = useApp();
  const rows = useAlarmRows();
  const isOperating = usePermitted() !== undefined;
  const [part, setPart] = useState<(typeof PARTS)[number]>('Active');
  return (
    <div className="alarm-panel">
      <div className="alarm-bar">
        <div role="group" aria-label="Show" className="row">
          {PARTS.filter((each) => !isOperating || each !== 'Definitions').map((each) => (
            <Button key={each} look="quiet" aria-pressed={each === part} onPress={() => setPart(each)}>
              {each}
            </Button>
          ))}
        </div>
        <span className="spacer" />
        <Announcing />
        {part === 'Active' && (
          <Button
            icon={CheckCheck}
            isDisabled={!rows.some(({ state }) => needsAcknowledging(state))}
            onPress={() => act('alarm.acknowledge', {})}
          >
            Acknowledge all
          </Button>
        )}
        {part === 'History' && !isOperating && (
          <Button icon={Download} onPress={() => act('export.alarms', {})}>
            Export CSV
          </Button>
        )}
        {!isOperating && (
          <Button icon={BellPlus} onPress={() => scratch.setState({ alarmEditor: {} })}>
            Add alarm
          </Button>
        )}
      </div>
      {part === 'Active' && <ActiveList rows={rows} />}
      {part === 'History' && <HistoryList onJump={onJump} />}
      {part === 'Definitions' && <Definitions rows={rows} />}
    </div>
  );
}

function Announcing(): ReactNode {
  const { preferences, alerts } = useApp();
  const { soundsAlarms = false, notifiesOfAlarms = false } = usePreference((state) => state);
  const setSound = (isOn: boolean): void => {
    preferences.setState({ soundsAlarms: isOn });
    if (isOn) setTimeout(startCall('medium'), SOUND_CHECK_MS);
  };
  const setNotifying = async (isOn: boolean): Promise<void> => {
    preferences.setState({ notifiesOfAlarms: isOn });
    if (!isOn || (await Notification.requestPermission()) === 'granted') return;
    preferences.setState({ notifiesOfAlarms: false });
    alerts.show('The browser does not let this site notify you. Allow notifications in its site settings.');
  };
  return (
    <>
      <Check label="Sound" checked={soundsAlarms} onChange={setSound} />
      <Check label="Notify" checked={notifiesOfAlarms} onChange={(isOn) => void setNotifying(isOn)} />
    </>
  );
}
