import { ClipboardPaste, Copy, Download, Ellipsis, Eraser, FileDown, FileUp, Save, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useApp, useStatus } from '../app';
import { destinationFor } from '../files/destination';
import { IconButton } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsConnected } from './settings';
import { SettingsDialog } from './SettingsDialog';
import { ReceiveDialog, SendDialog } from './TransferDialogs';
import type { Screen } from './useScreen';

const DIALOGS = { send: SendDialog, receive: ReceiveDialog, settings: SettingsDialog };

interface Props {
  source: string;
  screen: Screen;
  isDevice: boolean;
  onPaste: () => void;
}

export function TerminalMenu({ source, screen, isDevice, onPaste }: Props): ReactNode {
  const { act, status } = useApp();
  const isDisabled = !useIsConnected(source);
  const hasCapture = useStatus(({ sources }) => sources.some(({ id, capture }) => id === source && capture));
  const [dialog, setDialog] = useState<keyof typeof DIALOGS>();
  const Shown = dialog && DIALOGS[dialog];
  const saveLog = (): void => {
    const { bytes } = status.getState().sources.find(({ id }) => id === source)!;
    act('export.bytes', { source, format: 'log', into: destinationFor(bytes) });
  };

  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label="More for the terminal" hint="Files, copy, clear, settings" />}>
        {isDevice && (
          <>
            <Item icon={ClipboardPaste} label="Paste lines…" isDisabled={isDisabled} onAction={onPaste} />
            <Item icon={FileUp} label="Send a file…" isDisabled={isDisabled} onAction={() => setDialog('send')} />
            <Item
              icon={FileDown}
              label="Receive a file…"
              isDisabled={isDisabled}
              onAction={() => setDialog('receive')}
            />
            <MenuSeparator />
          </>
        )}
        <Item icon={Copy} label="Copy" description="The selection, or else all" onAction={screen.copy} />
        <Item icon={Save} label="Save the text" onAction={screen.save} />
        <Item icon={Download} label="Save the whole log" isDisabled={!hasCapture} onAction={saveLog} />
        <Item icon={Eraser} label="Clear" description="The capture keeps everything" onAction={screen.clear} />
        <MenuSeparator />
        <Item icon={Settings2} label="Terminal settings…" onAction={() => setDialog('settings')} />
      </Menu>
      {Shown && <Shown source={source} onClose={() => setDialog(undefined)} />}
    </>
  );
}
