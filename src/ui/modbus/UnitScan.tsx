import { ScanSearch, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import type { Framing } from '../../core/modbus/frames';
import { LAST_UNIT } from '../../core/modbus/frames';
import { messageOf } from '../../core/text';
import { useApp, useStatus } from '../app';
import { Button } from '../kit/Button';

/** A scan goes in parts, so that units show as they are found and it stops soon. */
const UNITS_AT_ONCE = 8;

interface Props {
  source: string;
  framing: Framing;
  /** Applies the port's settings as the form has them. */
  prepare: () => Promise<unknown>;
  onPick: (unitId: number) => void;
}

interface Found {
  units: number[];
  garbled: number[];
  /** The last unit that was asked. */
  reached: number;
}

function outcomeOf({ units, garbled, reached }: Found): string {
  if (garbled.length > 0)
    return `Garbled replies at ${garbled.slice(0, 8).join(', ')}. Check the baud rate and parity, and that no two units share an ID.`;
  if (units.length > 0) return `Asked 1 to ${reached}.`;
  return `None of 1 to ${reached} answered. Check the framing, baud rate and parity, or swap the A and B wires.`;
}

export function UnitScan({ source, framing, prepare, onPick }: Props): ReactNode {
  const { run } = useApp();
  const isConnected = useStatus(({ sources }) =>
    sources.some(({ id, state }) => id === source && state === 'connected'),
  );
  const [found, setFound] = useState<Found>();
  const [isScanning, setIsScanning] = useState(false);
  const [error, setError] = useState('');
  const stopping = useRef<AbortController>(undefined);
  useEffect(() => () => stopping.current?.abort(), []);

  const scan = async (): Promise<void> => {
    const { signal } = (stopping.current = new AbortController());
    let all: Found = { units: [], garbled: [], reached: 0 };
    setIsScanning(true);
    setError('');
    setFound(all);
    await prepare();
    while (all.reached < LAST_UNIT && !signal.aborted) {
      const to = Math.min(LAST_UNIT, all.reached + UNITS_AT_ONCE);
      const { units, garbled } = await run('modbus.scan', { id: source, framing, from: all.reached + 1, to });
      setFound((all = { units: [...all.units, ...units], garbled: [...all.garbled, ...garbled], reached: to }));
    }
  };
  const start = (): void =>
    void scan()
      .catch((reason: unknown) => setError(messageOf(reason)))
      .finally(() => setIsScanning(false));
  const pick = (unitId: number): void => {
    stopping.current?.abort();
    onPick(unitId);
  };
  const invitation = isConnected
    ? 'It asks each unit ID for one register, and writes nothing.'
    : 'Connect the source to scan.';
  const progress = (soFar: Found): string =>
    isScanning ? `Asked ${soFar.reached} of ${LAST_UNIT}…` : outcomeOf(soFar);

  return (
    <div className="row unit-scan">
      <Button
        icon={isScanning ? Square : ScanSearch}
        isDisabled={!isConnected && !isScanning}
        onPress={isScanning ? () => stopping.current?.abort() : start}
      >
        {isScanning ? 'Stop the scan' : 'Scan for units'}
      </Button>
      {found?.units.map((unitId) => (
        <Button key={unitId} onPress={() => pick(unitId)}>
          Use unit {unitId}
        </Button>
      ))}
      <span role="status" className={error ? 'sender-problem' : 'hint'}>
        {error || (found ? progress(found) : invitation)}
      </span>
    </div>
  );
}
