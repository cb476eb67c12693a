import { Cable, List, Send, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import { carriesCan } from '../../core/can/carriesCan';
import type { SourceConfig } from '../../core/project/source';
import { useApp, useStatus } from '../app';
import { Item } from '../kit/Menu';
import type { SourceTool } from './SourceTools';

export function SourceToolItems({ id, config: { link, decoder } }: { id: string; config: SourceConfig }): ReactNode {
  const { scratch } = useApp();
  const { format = 'unknown', state } = useStatus(({ sources }) => sources.find((source) => source.id === id)) ?? {};
  const open = (kind: SourceTool['kind']) => () => scratch.setState({ sourceTool: { kind, id } });
  const isCan = carriesCan(decoder, format);
  const isDevice = link.kind !== 'capture';
  // An adapter says nothing until it is opened.
  const mayBeAdapter = isDevice && link.kind !== 'demo' && (isCan || format === 'unknown');
  return (
    <>
      {mayBeAdapter && <Item icon={Cable} label="CAN adapter…" onAction={open('canAdapter')} />}
      {isCan && <Item icon={List} label="CAN traffic…" onAction={open('canTraffic')} />}
      {isCan && isDevice && (
        <Item icon={Send} label="Send a CAN frame…" isDisabled={state !== 'connected'} onAction={open('canSend')} />
      )}
      <Item icon={Stamp} label="Save as template…" onAction={open('saveTemplate')} />
    </>
  );
}
