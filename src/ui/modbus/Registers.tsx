import { useQuery } from '@tanstack/react-query';
import { Play, Settings2, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { useStore } from 'zustand';
import type { RegisterReading } from '../../core/modbus/api';
import { referenceOf, TABLES } from '../../core/modbus/frames';
import type { Point } from '../../core/modbus/registers';
import { channelSlug, pointsOf } from '../../core/modbus/registers';
import { whyReadOnly } from '../../core/modbus/writes';
import type { ModbusConfig } from '../../core/project/modbus';
import { isArmed } from '../../core/send/api';
import { grouped } from '../../core/text';
import { useApp, useProject } from '../app';
import { showBits } from '../decoder/layout/edits';
import { Button } from '../kit/Button';
import { Readout } from '../live/Readout';
import ArmDialog from '../senders/ArmDialog';
import { usePoll } from './usePoll';
import { WriteDialog } from './WriteDialog';
import './modbus.css';

type Quality = Omit<RegisterReading, 'value'>;

const QUALITY_MS = 400;
const CALM = new Set(['Good', 'Not read', 'Old', 'Write only']);

/** The map of one source, with live values and the quality of each. */
export default function Registers({ source, map }: { source: string; map: ModbusConfig }): ReactNode {
  const { run, act, scratch, senders } = useApp();
  const [pollId] = usePoll(source) ?? [];
  const status = useStore(senders, (state) => state.senders[pollId ?? '']);
  const isLive = useProject(({ project }) => project.sources[source]?.link.kind !== 'capture');
  const [arming, setArming] = useState<string[]>();
  const [writing, setWriting] = useState<Point>();
  const { data: qualities } = useQuery({
    queryKey: ['modbus quality', source],
    queryFn: async () =>
      (await run('modbus.values', { id: source })).map(({ name, quality, reason }): Quality => ({
        name,
        quality,
        reason,
      })),
    refetchInterval: QUALITY_MS,
    gcTime: 0,
  });
  const points = pointsOf(map);
  const isOn = status !== undefined && isArmed(status);

  return (
    <>
      <div className="row registers-bar">
        {pollId && (
          <Button
            icon={isOn ? Square : Play}
            look={isOn ? 'plain' : 'primary'}
            onPress={() => (isOn ? act('sender.stop', { id: pollId }) : setArming([pollId]))}
          >
            {isOn ? 'Stop polling' : 'Start polling…'}
          </Button>
        )}
        <Button icon={Settings2} onPress={() => scratch.setState({ decoderEditor: { id: source, isModbus: true } })}>
          Set up…
        </Button>
        <span className="counts">
          {points.length === 0
            ? 'There are no registers yet. Add or import them under Set up.'
            : status?.state === 'running'
              ? `${grouped(status.answered)} answered · ${grouped(status.missed)} missed`
              : (status?.reason ?? (isLive && 'Nothing is read until the poll is armed.'))}
        </span>
      </div>
      <div className="registers" role="group" aria-label="Register values" tabIndex={0}>
        <table>
          <thead>
            <tr>
              {['Name', 'Value', 'Quality', 'Unit ID', 'Number', 'Type', 'Write'].map((heading) => (
                <th key={heading} scope="col">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {points.map((point, i) => (
              <Row
                key={point.name}
                source={source}
                point={point}
                quality={qualities?.[i]?.name === point.name ? qualities[i] : undefined}
                onWrite={isLive && !whyReadOnly(point) ? () => setWriting(point) : undefined}
              />
            ))}
          </tbody>
        </table>
      </div>
      {arming && <ArmDialog ids={arming} onClose={() => setArming(undefined)} />}
      {writing && <WriteDialog source={source} point={writing} onClose={() => setWriting(undefined)} />}
    </>
  );
}

interface RowProps {
  source: string;
  point: Point;
  quality: Quality | undefined;
  onWrite: (() => void) | undefined;
}

function Row({ source, point, quality, onWrite }: RowProps): ReactNode {
  const { name, table, type, order, count, bits, unit, unitId, address, access } = point;
  const layout = [type, count > 1 && order, bits && `bit ${showBits(bits)}`].filter(Boolean).join(' ');
  const isFault = quality !== undefined && !CALM.has(quality.quality);
  return (
    <tr>
      <th scope="row">{name}</th>
      <td>
        {access !== 'w' && <Readout channel={`${source}.${channelSlug(point)}`} />} <span className="unit">{unit}</span>
      </td>
      <td>
        <span className={isFault ? 'fault' : undefined}>{quality?.quality}</span>
        {isFault && ` ${quality.reason}`}
      </td>
      <td>{unitId}</td>
      <td title={`${TABLES[table].noun} ${address}`}>{referenceOf(point)}</td>
      <td>{TABLES[table].isBits ? 'bit' : layout}</td>
      <td>
        {onWrite && (
          <Button look="quiet" aria-label={`Write ${name}`} onPress={onWrite}>
            Write…
          </Button>
        )}
      </td>
    </tr>
  );
}
