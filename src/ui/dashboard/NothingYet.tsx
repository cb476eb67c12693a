import type { ReactNode } from 'react';
import { useProject, useStatus } from '../app';
import { DiagnoseButton } from '../diagnose/DiagnoseButton';
import { useShownWorkspace } from './useEditor';

export function NothingYet(): ReactNode {
  const workspace = useShownWorkspace();
  const isAutomatic = useProject(({ project }) => project.workspaces[workspace]!.automatic);
  const isConnected = useStatus(({ sources }) => sources.some(({ state }) => state === 'connected'));
  const isRecording = useStatus(({ sources }) => sources.every(({ state }) => state === 'stored'));
  const isConsole = useStatus(({ sources }) => sources.every(({ isIdleConsole }) => isIdleConsole));
  const hasBytes = useStatus(({ sources }) => sources.some(({ bytes }) => bytes > 0));
  if (!isAutomatic)
    return <p className="empty">This workspace is empty. Add a widget from the toolbar, or drag a channel here.</p>;
  if (isConsole) return <p className="empty">This is a console. Work it in the terminal below.</p>;
  if (isRecording) return <p className="empty">No channels. The Terminal and Frames tabs show what is in it.</p>;
  return (
    <p className="empty">
      {isConnected
        ? `${hasBytes ? 'No value has been read yet' : 'Waiting for data'}. A plot appears as soon as the device prints a number.`
        : 'Connect a source to see its data.'}
      <br />
      <br />
      {isConnected && <DiagnoseButton />}
    </p>
  );
}
