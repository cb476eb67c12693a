import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import { useApp, useStatus } from '../../app';
import { Readout } from '../../live/Readout';
import { freshnessOf, setAttribute } from '../instrument/dom';
import type { WidgetProps } from '../view';
import { Sparkline } from './Sparkline';
import '../instrument/instrument.css';
import './value.css';

export default function Value({ widget: { channel, decimals, sparkline } }: WidgetProps<'value'>): ReactNode {
  const { feed } = useApp();
  const unit = useStatus(({ labels }) => labels[channel]?.unit);
  const root = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const element = root.current!;
    return feed.subscribe({
      readings: [channel],
      intervalMs: 'text',
      draw: ({ readings }) => setAttribute(element, 'data-freshness', freshnessOf(readings)),
    });
  }, [feed, channel]);
  return (
    <div ref={root} className={`instrument big-value${sparkline ? ' with-sparkline' : ''}`}>
      <p>
        <Readout channel={channel} decimals={decimals} />
        {unit && <span className="unit">{unit}</span>}
      </p>
      {sparkline && <Sparkline channel={channel} />}
    </div>
  );
}
