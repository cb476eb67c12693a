import type { ReactNode } from 'react';
import { useState } from 'react';
import { isSame } from '../../core/isSame';
import { LONGEST_HOLE, LONGEST_READ } from '../../core/modbus/plan';
import { DEFAULT_EVERY_MS, DEFAULT_TIMEOUT_MS, whyUnfit } from '../../core/modbus/registers';
import type { ModbusConfig, ModbusPoll } from '../../core/project/modbus';
import { modbusDecoder } from '../../core/project/modbus';
import type { SerialSettings } from '../../core/project/serialSettings';
import { BAUD_RATES } from '../../core/project/serialSettings';
import type { SourceConfig } from '../../core/project/source';
import { isArmed } from '../../core/send/api';
import { useApp } from '../app';
import { changed } from '../decoder/layout/edits';
import { Choice, IntegerInput } from '../decoder/layout/inputs';
import { FormDialog } from '../kit/Dialog';
import ArmDialog from '../senders/ArmDialog';
import { ORDER_LABELS } from './choices';
import { RegisterList } from './RegisterList';
import { UnitScan } from './UnitScan';
import { usePoll } from './usePoll';
import './modbus.css';

type Port = Pick<SerialSettings, 'baudRate' | 'parity' | 'stopBits'>;
type Pace = Partial<Pick<ModbusPoll, 'everyMs' | 'longestRead' | 'longestHole'>>;

/** What the form does not have goes back to its default. */
const UNSET = Object.fromEntries(Object.keys(modbusDecoder.shape).map((key) => [key, null]));

interface Props {
  id: string;
  config: SourceConfig;
  onClose: () => void;
}

/** From a connected port to a poll that is ready to arm. */
export default function ModbusDialog({ id, config: { name, link, decoder }, onClose }: Props): ReactNode {
  const { run } = useApp();
  const poll = usePoll(id)?.[1];
  const [start] = useState((): { map: ModbusConfig; pace: Pace } => ({
    map: decoder.kind === 'modbus' ? decoder : { kind: 'modbus', framing: 'url' in link ? 'tcp' : 'rtu' },
    pace: { everyMs: poll?.everyMs, longestRead: poll?.longestRead, longestHole: poll?.longestHole },
  }));
  const livePort = link.kind === 'serial' && { baudRate: link.baudRate, parity: link.parity, stopBits: link.stopBits };
  const [map, setMap] = useState(start.map);
  const [pace, setPace] = useState(start.pace);
  const [port, setPort] = useState<Port | false>(livePort);
  const [arming, setArming] = useState<string[]>();
  if (arming) return <ArmDialog ids={arming} onClose={onClose} />;

  const set = (changes: Parameters<typeof changed<ModbusConfig>>[1]): void => setMap(changed(map, changes));
  const applyPort = async (): Promise<unknown> =>
    port && !isSame(port, livePort) && run('source.setPort', { id, ...port });
  const save = async (): Promise<unknown> => {
    const { kind: _, ...settings } = { ...UNSET, ...map };
    const { everyMs = DEFAULT_EVERY_MS, longestRead = null, longestHole = null } = pace;
    const { poll: made } = await run('modbus.set', { id, ...settings, everyMs, longestRead, longestHole });
    await applyPort();
    if (!made || !map.registers?.length) return undefined;
    if (isArmed(await run('sender.status', { id: made }))) return undefined;
    setArming([made]);
    return 'stay open';
  };
  const framing = map.framing ?? 'rtu';
  const isLive = link.kind !== 'capture';

  return (
    <FormDialog
      title={`Modbus on ${name}`}
      isWide
      hasUnsavedWork={map !== start.map || pace !== start.pace}
      onClose={onClose}
      onSubmit={save}
    >
      {whyUnfit(link) && <p className="notice warning">{whyUnfit(link)}</p>}
      <section className="modbus-section" aria-label="Device">
        <h3>Device</h3>
        <div className="modbus-grid">
          <Choice
            caption="Framing"
            value={framing}
            choices={{ rtu: 'RTU', tcp: 'TCP' }}
            onChange={(next) => set({ framing: next })}
          />
          {port && <PortFields port={port} onChange={setPort} />}
          <IntegerInput
            caption="Unit ID"
            placeholder="1"
            max={255}
            value={map.unitId}
            onChange={(unitId) => set({ unitId })}
          />
          <Choice
            caption="Word order"
            value={map.order ?? 'ABCD'}
            choices={ORDER_LABELS}
            onChange={(order) => set({ order })}
          />
          {isLive && (
            <IntegerInput
              caption="Poll every (ms)"
              placeholder={String(DEFAULT_EVERY_MS)}
              min={10}
              max={86_400_000}
              value={pace.everyMs}
              onChange={(everyMs) => setPace(changed(pace, { everyMs }))}
            />
          )}
        </div>
        {isLive && <UnitScan source={id} framing={framing} prepare={applyPort} onPick={(unitId) => set({ unitId })} />}
        <details className="send-details">
          <summary>Timeout, pauses and merged reads</summary>
          <div className="modbus-grid">
            <IntegerInput
              caption="Timeout (ms)"
              placeholder={String(DEFAULT_TIMEOUT_MS)}
              min={10}
              max={60_000}
              value={map.timeoutMs}
              onChange={(timeoutMs) => set({ timeoutMs })}
            />
            <IntegerInput
              caption="Pause (ms)"
              placeholder="0"
              max={10_000}
              value={map.pauseMs}
              onChange={(pauseMs) => set({ pauseMs })}
            />
            <IntegerInput
              caption="Longest read"
              placeholder={String(LONGEST_READ)}
              min={1}
              max={LONGEST_READ}
              value={pace.longestRead}
              onChange={(longestRead) => setPace(changed(pace, { longestRead }))}
            />
            <IntegerInput
              caption="Longest hole"
              placeholder={String(LONGEST_HOLE)}
              max={LONGEST_READ - 2}
              value={pace.longestHole}
              onChange={(longestHole) => setPace(changed(pace, { longestHole }))}
            />
            <Choice
              caption="Single writes use"
              value={map.writesMultiple ? 'multiple' : 'single'}
              choices={{ single: 'Functions 5 and 6', multiple: 'Functions 15 and 16' }}
              onChange={(kind) => set({ writesMultiple: kind === 'multiple' || undefined })}
            />
          </div>
        </details>
      </section>
      <RegisterList registers={map.registers ?? []} onChange={(registers) => set({ registers })} />
    </FormDialog>
  );
}

function PortFields({ port, onChange }: { port: Port; onChange: (port: Port) => void }): ReactNode {
  return (
    <>
      <Choice
        caption="Baud rate"
        value={String(port.baudRate)}
        choices={Object.fromEntries([...BAUD_RATES, port.baudRate].map((rate) => [String(rate), String(rate)]))}
        onChange={(rate) => onChange({ ...port, baudRate: Number(rate) })}
      />
      <Choice
        caption="Parity"
        value={port.parity}
        choices={{ none: 'None', even: 'Even', odd: 'Odd' }}
        onChange={(parity) => onChange({ ...port, parity })}
      />
      <Choice
        caption="Stop bits"
        value={port.stopBits === 1 ? '1' : '2'}
        choices={{ '1': '1', '2': '2' }}
        onChange={(bits) => onChange({ ...port, stopBits: bits === '1' ? 1 : 2 })}
      />
    </>
  );
}
