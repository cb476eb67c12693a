import type { ReactNode } from 'react';
import { rectOf, sizeOf } from '../../../core/process/geometry';
import type { ProcessSymbol } from '../../../core/process/screen';
import { Bitmap } from '../image/Bitmap';
import { useImage } from '../image/useImage';

const BLADE = 'M0 0C-11-5-12-21-2-22 7-22 9-12 0 0z';

/** Each is drawn at its usual size around 0, 0. A `body` is filled when it is on, and a `detail` stands out from that. */
const MACHINES = {
  pump: (
    <>
      <path className="fitting" d="M-30-9h5v18h-5zM25-9h5v18h-5zM-13 18l-7 12h40l-7-12z" />
      <circle className="body" r={25} />
      <path className="detail solid" d="M-8-13L15 0-8 13z" />
    </>
  ),
  valve: (
    <>
      <path className="fitting" d="M0 0v-14M-10-14a10 6.5 0 0120 0z" />
      <path className="body" d="M-27-14L0 0-27 14zM27-14L0 0 27 14z" />
      <path className="fitting" d="M-30-16h3v32h-3zM27-16h3v32h-3z" />
    </>
  ),
  motor: (
    <>
      <path className="fitting" d="M22-3h8v6h-8zM-20 15h34l3 5h-40zM-10-20h14v5h-14z" />
      <rect className="body" x={-29} y={-15} width={52} height={30} rx={6} />
      <path className="detail" d="M-21-8v16M-16-8v16M-6 7V-7L1 3 8-7V7" />
    </>
  ),
  fan: (
    <>
      <circle className="body" r={28} />
      {[0, 120, 240].map((angle) => (
        <path key={angle} className="detail solid" d={BLADE} transform={`rotate(${angle})`} />
      ))}
      <circle className="body" r={4} />
    </>
  ),
  heater: (
    <>
      <path className="fitting" d="M-40-9h5v18h-5zM35-9h5v18h-5z" />
      <rect className="body" x={-35} y={-27} width={70} height={54} rx={8} />
      <path className="detail" d="M-28 0h7l4-14 8.5 28L0-14l8.5 28L17-14l4 14h7" />
    </>
  ),
};

/** A symbol's picture, around its centre. */
export function Shape({ symbol }: { symbol: ProcessSymbol }): ReactNode {
  const { kind, rotation = 0 } = symbol;
  const { w, h } = sizeOf(symbol);
  if (kind === 'tank') return <Tank symbol={symbol} />;
  if (kind === 'label') return null;
  if (kind === 'image') return <Picture symbol={symbol} />;
  if (kind === 'sensor')
    return (
      <>
        <ellipse className="vessel" rx={w / 2} ry={h / 2} transform={`rotate(${rotation})`} />
        {symbol.tag ? (
          <text className="tag" fontSize={Math.min(w, h) * (symbol.tag.length > 2 ? 0.28 : 0.36)} dy="0.36em">
            {symbol.tag}
          </text>
        ) : (
          <path className="detail" d="M-11 5a12 12 0 1122 0M0 4l5-9" transform={`scale(${Math.min(w, h) / 40})`} />
        )}
      </>
    );
  const usual = sizeOf({ kind });
  // Turned half round it is mirrored instead, so that it keeps its feet down.
  const turn = rotation === 180 ? 'scale(-1 1)' : `rotate(${rotation})`;
  return <g transform={`${turn} scale(${w / usual.w} ${h / usual.h})`}>{MACHINES[kind]}</g>;
}

/** Its level is upright however it is turned. */
function Tank({ symbol }: { symbol: ProcessSymbol }): ReactNode {
  const { right, bottom } = rectOf({ ...symbol, x: 0, y: 0 });
  const radius = Math.min(18, right / 2, bottom / 2);
  const [x, y] = [right - 5, bottom - 5];
  const ticks = [-0.5, 0, 0.5].map((share) => `M${right} ${share * y}h${share === 0 ? -9 : -7}`).join('');
  return (
    <>
      <rect className="vessel" x={-right} y={-bottom} width={2 * right} height={2 * bottom} rx={radius} />
      <g style={{ clipPath: `inset(0 round ${Math.max(0, radius - 5)}px) fill-box` }}>
        <rect x={-x} y={-y} width={2 * x} height={2 * y} fill="none" />
        <g transform={`translate(${-x} ${y}) scale(${2 * x} ${-2 * y})`}>
          <rect className="liquid" width={1} height={0} />
        </g>
      </g>
      <path className="detail ticks" d={ticks} />
    </>
  );
}

function Picture({ symbol }: { symbol: ProcessSymbol }): ReactNode {
  const { w, h } = sizeOf(symbol);
  const bitmap = useImage(symbol.image);
  const frame = { x: -w / 2, y: -h / 2, width: w, height: h };
  return (
    <g transform={`rotate(${symbol.rotation ?? 0})`}>
      {bitmap ? (
        <foreignObject {...frame}>
          <Bitmap bitmap={bitmap} label={symbol.label ?? 'Picture'} />
        </foreignObject>
      ) : (
        <>
          <rect className="vessel" {...frame} rx={6} />
          <path
            className="detail"
            d="M-50 40l35-50 22 30 15-16 28 36zM22-32a8 8 0 10.1 0"
            transform={`scale(${Math.min(w, h) / 130})`}
          />
        </>
      )}
    </g>
  );
}
