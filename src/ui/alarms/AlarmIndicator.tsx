import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useProject, useScratch } from '../app';
import { Boundary } from '../kit/Boundary';

const AlarmBell = lazy(() => import('./AlarmBell'));
const AlarmDialog = lazy(() => import('./AlarmDialog'));

/** For the header. Nothing is shown or loaded until the project has an alarm. */
export function AlarmIndicator(): ReactNode {
  const { scratch } = useApp();
  const hasAlarms = useProject(({ project }) => Object.keys(project.alarms).length > 0);
  const editor = useScratch(({ alarmEditor }) => alarmEditor);
  return (
    <>
      <Boundary>{hasAlarms && <AlarmBell />}</Boundary>
      <Boundary>
        {editor && <AlarmDialog {...editor} onClose={() => scratch.setState({ alarmEditor: undefined })} />}
      </Boundary>
    </>
  );
}
