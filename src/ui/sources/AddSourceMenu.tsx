import { FolderOpen, Network, Play, Plug, Plus, RadioTower, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import { useApp, useScratch } from '../app';
import { pickFiles } from '../files/openFiles';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { HardwareEditor, HardwareItems } from './HardwareItems';
import type { SourceTool } from './SourceTools';

const SourceSettings = lazy(() => import('../settings/SourceSettings'));

/** The ways in besides a serial port and a file. The welcome screen offers them too. */
export function LinkItems(): ReactNode {
  const { scratch } = useApp();
  return (
    <>
      <HardwareItems />
      <Item
        icon={Network}
        label="WebSocket or HTTP…"
        description="Also TCP and Telnet, through websockify"
        onAction={() => scratch.setState({ sourceEditor: { kind: 'websocket' } })}
      />
      <Item
        icon={RadioTower}
        label="MQTT broker…"
        onAction={() => scratch.setState({ sourceEditor: { kind: 'mqtt' } })}
      />
    </>
  );
}

export function AddSourceMenu(): ReactNode {
  const app = useApp();
  const { act, scratch, noSerialReason } = app;
  const editor = useScratch(({ sourceEditor }) => sourceEditor);
  const open = (kind: SourceTool['kind']): void => scratch.setState({ sourceTool: { kind, id: '' } });
  return (
    <>
      <Menu
        trigger={
          <Button icon={Plus} look="quiet" aria-label="Add source">
            <span className="wide-only">Source</span>
          </Button>
        }
      >
        <Item
          icon={Plug}
          label="Serial port…"
          isDisabled={noSerialReason !== undefined}
          onAction={() => act('source.pick', {})}
        />
        <Item icon={FolderOpen} label="File…" onAction={() => pickFiles(app)} />
        <Item icon={Play} label="Demo…" onAction={() => open('demos')} />
        <MenuSeparator />
        <LinkItems />
        <MenuSeparator />
        <Item icon={Stamp} label="From a template…" onAction={() => open('useTemplate')} />
      </Menu>
      <Boundary>
        {editor && <SourceSettings {...editor} onClose={() => scratch.setState({ sourceEditor: undefined })} />}
      </Boundary>
      <HardwareEditor />
    </>
  );
}
