import { Binary, Network, Settings2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { DemoName } from '../../core/devices/demos';
import type { SourceStatus } from '../../core/engine/api';
import type { LinkConfig, LiveKind, SourceConfig } from '../../core/project/source';
import { hasSerialLine } from '../../core/lineSpeed';
import { linkKindOf } from '../../core/project/source';
import { sizeOf } from '../../core/text';
import { useApp, useStatus } from '../app';
import { DiagnoseButton } from '../diagnose/DiagnoseButton';
import { Button, IconButton } from '../kit/Button';
import { ConnectButtons } from './ConnectButtons';
import { stateName } from './SourceChips';
import { SourceMenu } from './SourceMenu';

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
  const { act, scratch } = useApp();
  const status = useStatus(({ sources }) => sources.find((source) => source.id === id));
  const isFailing = useStatus(({ disk }) => disk?.isFailing ?? false);
  const { state = 'disconnected', format = 'unknown', capture } = status ?? {};
  const isDevice = config.link.kind !== 'capture';
  const { link } = config;
  const realKind = link.kind === 'demo' && STANDS_FOR[link.device];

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
        <SourceMenu id={id} config={config} status={status} />
      </div>
      <p className="hint">
        {[...describeLink(link, status), format !== 'unknown' && format, !isDevice && sizeOf(status?.bytes ?? 0)]
          .filter(Boolean)
          .join(' · ')}
        <br />
        {status && describeCapture(status, isFailing)}
      </p>
      {isDevice && (
        <div className="row">
          <ConnectButtons id={id} state={state} canRelease={hasSerialLine(link)} />
          {capture?.kind === 'unkept' && (
            <Button onPress={() => act('capture.keep', { id: capture.id })}>Keep this run</Button>
          )}
        </div>
      )}
      {realKind && (
        <div className="row">
          <Button icon={Network} onPress={() => scratch.setState({ sourceEditor: { id, kind: realKind } })}>
            Use a real address…
          </Button>
        </div>
      )}
    </div>
  );
}
