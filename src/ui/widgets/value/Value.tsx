import type { ReactNode } from 'react';
import { useStatus } from '../../app';
import { Readout } from '../../live/Readout';
import type { WidgetProps } from '../view';
import './value.css';

export default function Value({ widget: { channel, decimals } }: WidgetProps<'value'>): ReactNode {
  const unit = useStatus(({ labels }) => labels[channel]?.unit);
  return (
    <p className="big-value">
      <Readout channel={channel} decimals={decimals} />
      {unit && <span className="unit">{unit}</span>}
    </p>
  );
}
