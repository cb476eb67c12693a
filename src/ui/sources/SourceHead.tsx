import {
  Binary,
  Ellipsis,
  ScanSearch,
  Eraser,
  Network,
  Plug,
  Rows3,
  Settings2,
  ToggleLeft,
  ToggleRight,
  Trash2,
  Zap,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { DemoName } from '../../core/devices/demos';
import type { SourceStatus } from '../../core/engine/api';
import type { LinkConfig, LiveKind, SourceConfig } from '../../core/project/source';
import { isHardwareLink } from '../../core/hardware/offer';
import { hasSerialLine } from '../../core/lineSpeed';
import { linkKindOf } from '../../core/project/source';
import { sizeOf } from '../../core/text';
import { useApp, useStatus } from '../app';
import { DiagnoseButton } from '../diagnose/DiagnoseButton';
import { Button, IconButton } from '../kit/Button';
import { FormDialog } from '../kit/Dialog';
import { Item, Menu, MenuSeparator } from '../kit/Menu';
import { useIsFresh } from '../kit/useIsFresh';
import { stateName } from './SourceChips';
import { SourceToolItems } from './SourceToolItems';

/** The link that a simulated device stands in for. */
const STANDS_FOR: Partial<Record<DemoName, LiveKind>> = { mqtt: 'mqtt', telemetry: 'websocket' };

function describeLink(link: LinkConfig, status: SourceStatus | undefined): string[] {
  const state = stateName(status?.state ?? 'disconnected', link);
  if (link.kind === 'capture') return [status?.capture?.kind === 'file' ? 'File' : link.over ? 'Overlay' : 'Capture'];
  return [state, linkKindOf(link.kind).describe(link)];
}

function describeCapture({ capture, bytes, state }: SourceStatus, isFailing: boolean): string | undefined {
  if (!capture || state === 'stored') return undefined;
  if (capture.kind === 'stream') return `Showing its last capture, ${sizeOf(bytes)}`;
  if (capture.kind === 'unkept') return 'Not saved unless you keep it';
  return isFailing ? 'Not being saved' : `${sizeOf(bytes)} saved`;
}

export function SourceHead({ id, config }: { id: string; config: SourceConfig }): ReactNode {
  const { act, run, scratch } = useApp();
  const status = useStatus(({ sources }) => sources.find((source) => source.id === id));
  const isFailing = useStatus(({ disk }) => disk?.isFailing ?? false);
  const { state = 'disconnected', format = 'unknown', capture } = status ?? {};
  const isDevice = config.link.kind !== 'capture';
  const [dialog, setDialog] = useState<'clear'>();
  const { link } = config;
  const isSerial = hasSerialLine(link);
  const realKind = link.kind === 'demo' && STANDS_FOR[link.device];
  const isHeld = state === 'connected' || state === 'unplugged';
  const isFresh = useIsFresh(isHeld ? 'held' : 'free');

  return (
    <div className="source-head">
      <div className="row">
        {isDevice && <span className={`dot ${state}`} />}
        <h2 title={config.name}>{config.name}</h2>
        <span className="spacer" />
        <DiagnoseButton source={{ id, name: config.name }} />
        <IconButton
          icon={Binary}
          label={`Decoder of ${config.name}`}
          hint="Decoder and clock"
          onPress={() => scratch.setState({ decoderEditor: { id } })}
        />
        <IconButton
          icon={Settings2}
          label={`Settings of ${config.name}`}
          hint="Settings"
          onPress={() => scratch.setState({ sourceEditor: { id } })}
        />
        <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${config.name}`} hint="More" />}>
          {link.kind === 'serial' && (
            <Item icon={Plug} label="Choose port…" onAction={() => act('source.pick', { id })} />
          )}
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
          {(isSerial || (link.kind === 'websocket' && link.mode === 'telnet')) && (
            <Item
              icon={Zap}
              label="Send break"
              isDisabled={state !== 'connected'}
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
          {isSerial && <MenuSeparator />}
          {(isDevice || config.decoder.kind === 'modbus') && (
            <Item
              icon={Rows3}
              label="Modbus…"
              onAction={() => scratch.setState({ decoderEditor: { id, isModbus: true } })}
            />
          )}
          {isDevice && (
            <Item
              icon={Eraser}
              label="Start a new capture"
              description="Empties the plots"
              onAction={() => (capture?.kind === 'unkept' ? setDialog('clear') : act('source.clear', { id }))}
            />
          )}
          <SourceToolItems id={id} config={config} />
          <Item icon={Trash2} label="Remove source" onAction={() => act('source.remove', { id })} />
        </Menu>
      </div>
      <p className="hint" style={{ overflowWrap: 'anywhere' }}>
        {[...describeLink(link, status), format !== 'unknown' && format, !isDevice && sizeOf(status?.bytes ?? 0)]
          .filter(Boolean)
          .join(' · ')}
        <br />
        {status && describeCapture(status, isFailing)}
      </p>
      {isDevice && (
        <div className="row">
          <Button
            look={isHeld ? 'plain' : 'primary'}
            isPending={state === 'connecting' || (isFresh && !isHeld)}
            onPress={() => act(isHeld ? 'source.disconnect' : 'source.connect', { id })}
          >
            {isHeld ? 'Disconnect' : state === 'released' ? 'Resume' : 'Connect'}
          </Button>
          {isSerial && isHeld && <Button onPress={() => act('source.release', { id })}>Release port</Button>}
          {capture?.kind === 'unkept' && (
            <Button onPress={() => act('capture.keep', { id: capture.id })}>Keep this run</Button>
          )}
        </div>
      )}
      {realKind && (
        <div className="row" style={{ marginTop: 6 }}>
          <Button icon={Network} onPress={() => scratch.setState({ sourceEditor: { id, kind: realKind } })}>
            Use a real address…
          </Button>
        </div>
      )}
      {dialog === 'clear' && (
        <FormDialog
          title="Discard this run?"
          submitLabel="Discard"
          isDestructive
          onClose={() => setDialog(undefined)}
          onSubmit={() => run('source.clear', { id })}
        >
          <p>A demo's run is only in memory unless you keep it.</p>
        </FormDialog>
      )}
    </div>
  );
}
