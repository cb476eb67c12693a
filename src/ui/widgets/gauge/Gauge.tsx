import type { ReactNode } from 'react';
import { useMemo } from 'react';
import type { ViewFrame } from '../../../core/engine/api';
import { useStatus } from '../../app';
import { cssColor } from '../../kit/colors';
import { readingFormatter } from '../../live/format';
import { pointAt, RADIANS_PER_DEGREE, tickPath } from '../instrument/angles';
import { bandOf, bandsOn } from '../instrument/bands';
import type { Pose } from '../instrument/Dial';
import { Dial } from '../instrument/Dial';
import { freshnessOf, valueOf } from '../instrument/dom';
import { shareOf, useScale } from '../instrument/useScale';
import { fillDisc } from '../instrument/useSurface';
import { ticksFor } from '../scale';
import type { WidgetProps } from '../view';
import './gauge.css';

const VIEW_BOX = [-116, -102, 232, 154] as const;
const SWEEP_DEGREES = 240;
const RADIUS = 66;
const THICKNESS = 10;
const BAND_RADIUS = 76;

const angleOf = (share: number): number => (share - 0.5) * SWEEP_DEGREES;

function arcPath(start: number, end: number, radius: number): string {
  const [from, to] = [pointAt(angleOf(start), radius), pointAt(angleOf(end), radius)];
  return `M${from.x} ${from.y}A${radius} ${radius} 0 ${Number((end - start) * SWEEP_DEGREES > 180)} 1 ${to.x} ${to.y}`;
}

export default function Gauge({ widget }: WidgetProps<'gauge'>): ReactNode {
  const { channel, decimals, bands } = widget;
  const { title = channel, unit = '', color = 'grey' } = useStatus(({ labels }) => labels[channel]) ?? {};
  const scale = useScale([channel], widget);
  const format = useMemo(() => readingFormatter(decimals), [decimals]);

  const pose = ({ readings }: ViewFrame): Pose => {
    const value = valueOf(readings[0]);
    const share = shareOf(value, scale);
    const band = bandOf(value, bands);
    return {
      places: [share * SWEEP_DEGREES * RADIANS_PER_DEGREE * RADIUS, band ? 10 * bands!.indexOf(band) : -10],
      paint(pen, resolve) {
        const stroke = (to: number, strokeStyle: string): void => {
          Object.assign(pen, { strokeStyle, lineWidth: THICKNESS, lineCap: 'round' });
          pen.beginPath();
          pen.arc(0, 0, RADIUS, (angleOf(0) - 90) * RADIANS_PER_DEGREE, (angleOf(to) - 90) * RADIANS_PER_DEGREE);
          pen.stroke();
        };
        stroke(1, resolve('gap'));
        if (Number.isNaN(share)) return;
        const ink = resolve(band?.color ?? color);
        stroke(share, ink);
        const { x, y } = pointAt(angleOf(share), RADIUS);
        fillDisc(pen, x, y, THICKNESS / 2, ink);
        fillDisc(pen, x, y, THICKNESS / 4, resolve('surface'));
      },
      words() {
        const number = readings[0]?.text ?? format(value);
        const beyond = value < scale.min ? 'below scale' : value > scale.max ? 'above scale' : '';
        const withUnit = `${number} ${unit}`.trim();
        const summary = [withUnit, band?.label, beyond].filter(Boolean).join(', ');
        const texts = { number, Value: withUnit, band: beyond ? '' : (band?.label ?? ''), beyond };
        return { texts, summary, value, freshness: freshnessOf(readings) };
      },
    };
  };

  const { values, labels } = ticksFor(scale, 6);
  const angles = values.map((value) => angleOf(shareOf(value, scale)));
  return (
    <Dial
      className="gauge-dial"
      name={title}
      scale={scale}
      viewBox={VIEW_BOX}
      figures={['Value']}
      readings={[channel]}
      pose={pose}
    >
      <path className="ticks" d={tickPath(angles, BAND_RADIUS - 1, BAND_RADIUS + 4)} />
      {bandsOn(scale, bands).map(({ start, end, color: ink }) => (
        <path
          key={`${start} ${end} ${ink}`}
          className="band"
          d={arcPath(start, end, BAND_RADIUS)}
          stroke={cssColor(ink)}
        />
      ))}
      {angles.map((angle, i) => {
        const { x, y } = pointAt(angle, BAND_RADIUS + 14);
        const textAnchor = Math.abs(x) < 40 ? 'middle' : x < 0 ? 'end' : 'start';
        const className = i > 0 && i < angles.length - 1 ? 'detail' : undefined;
        return (
          <text key={angle} x={x * 0.94} y={y} className={className} style={{ textAnchor }}>
            {labels[i]}
          </text>
        );
      })}
      <text className="number" data-text="number" y={-4} />
      <text className="of-unit" y={20}>
        {unit}
      </text>
      <text className="note" data-text="band" y={42} />
      <text className="note beyond" data-text="beyond" y={42} />
    </Dial>
  );
}
