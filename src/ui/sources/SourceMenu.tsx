import {
  Cable,
  Ellipsis,
  Eraser,
  List,
  Plug,
  Rows3,
  ScanSearch,
  Send,
  Stamp,
  ToggleLeft,
  ToggleRight,
  Trash2,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { MenuSection } from 'react-aria-components';
import { carriesCan } from '../../core/can/carriesCan';
import type { SourceStatus } from '../../core/engine/api';
import { isHardwareLink } from '../../core/hardware/offer';
import { hasSerialLine } from '../../core/lineSpeed';
import type { LinkConfig, SourceConfig } from '../../core/project/source';
import { useApp } from '../app';
import { IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu } from '../kit/Menu';
import type { SourceTool } from './SourceTools';

const NO_REAL_STREAM = new Set<LinkConfig['kind']>(['capture', 'demo', 'hid', 'microphone', 'mqtt']);

/** Whether a real device can be spoken to over it, in any protocol. */
export const isRealStream = (link: LinkConfig): boolean => !NO_REAL_STREAM.has(link.kind);

interface Props {
  id: string;
  config: SourceConfig;
  status: SourceStatus | undefined;
}

export function SourceMenu(props: Props): ReactNode {
  const { id, config, status } = props;
  const { act, run, scratch } = useApp();
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${config.name}`} hint="More" />}>
        <PortItems {...props} />
        <ProtocolItems {...props} />
        <MenuSection aria-label="Source">
          {config.link.kind !== 'capture' && (
            <Item
              icon={Eraser}
              label="Start a new capture"
              description="Empties the plots"
              onAction={() => (status?.capture?.kind === 'unkept' ? setIsAsking(true) : act('source.clear', { id }))}
            />
          )}
          <Item
            icon={Stamp}
            label="Save as template…"
            onAction={() => scratch.setState({ sourceTool: { kind: 'saveTemplate', id } })}
          />
          <Item icon={Trash2} label="Remove source" onAction={() => act('source.remove', { id })} />
        </MenuSection>
      </Menu>
      {isAsking && (
        <FormDialog
          title="Discard this run?"
          submitLabel="Discard"
          isDestructive
          onClose={() => setIsAsking(false)}
          onSubmit={() => run('source.clear', { id })}
        >
          <p>A demo's run is only in memory unless you keep it.</p>
        </FormDialog>
      )}
    </>
  );
}

function PortItems({ id, config: { link }, status }: Props): ReactNode {
  const { act, scratch } = useApp();
  const isSerial = hasSerialLine(link);
  const hasBreak = isSerial || (link.kind === 'websocket' && link.mode === 'telnet');
  if (!hasBreak && !isHardwareLink(link)) return undefined;
  return (
    <MenuSection aria-label="Port">
      {link.kind === 'serial' && <Item icon={Plug} label="Choose port…" onAction={() => act('source.pick', { id })} />}
      {isHardwareLink(link) && (
        <Item
          icon={Plug}
          label="Choose device…"
          onAction={() => scratch.setState({ hardwareEditor: { kind: link.kind, id } })}
        />
      )}
      {isSerial && (
        <Item icon={ScanSearch} label="Find the baud rate" onAction={() => act('source.findBaud', { id })} />
      )}
      {hasBreak && (
        <Item
          icon={Zap}
          label="Send break"
          isDisabled={status?.state !== 'connected'}
          onAction={() => act('source.break', { id })}
        />
      )}
      {isSerial &&
        (['dtr', 'rts'] as const).map((line) => (
          <Item
            key={line}
            icon={link[line] ? ToggleRight : ToggleLeft}
            label={`Turn ${line.toUpperCase()} ${link[line] ? 'off' : 'on'}`}
            onAction={() => act('source.setPort', { id, [line]: !link[line] })}
          />
        ))}
    </MenuSection>
  );
}

function ProtocolItems({ id, config: { link, decoder }, status }: Props): ReactNode {
  const { scratch } = useApp();
  const { format = 'unknown', state } = status ?? {};
  const open = (kind: SourceTool['kind']) => () => scratch.setState({ sourceTool: { kind, id } });
  const isCan = carriesCan(decoder, format);
  const mayBeModbus =
    isRealStream(link) || decoder.kind === 'modbus' || (link.kind === 'demo' && link.device === 'modbus');
  // An adapter says nothing until it is opened.
  const mayBeAdapter = isRealStream(link) && (isCan || format === 'unknown');
  if (!mayBeModbus && !isCan) return undefined;
  return (
    <MenuSection aria-label="Protocols">
      {mayBeModbus && (
        <Item
          icon={Rows3}
          label="Modbus…"
          description="Read a device's registers"
          onAction={() => scratch.setState({ decoderEditor: { id, isModbus: true } })}
        />
      )}
      {mayBeAdapter && (
        <Item icon={Cable} label="CAN adapter…" description="Open it at a bit rate" onAction={open('canAdapter')} />
      )}
      {isCan && <Item icon={List} label="CAN traffic…" onAction={open('canTraffic')} />}
      {isCan && link.kind !== 'capture' && (
        <Item icon={Send} label="Send a CAN frame…" isDisabled={state !== 'connected'} onAction={open('canSend')} />
      )}
    </MenuSection>
  );
}
