import type { ReactNode } from 'react';
import { useMemo, useRef } from 'react';
import type { Point } from '../../../core/process/geometry';
import { grown, rectOf, sizeOf } from '../../../core/process/geometry';
import type { Layout } from '../../../core/process/layout';
import { CAPTION, hasReadingInside } from '../../../core/process/layout';
import type { ProcessSymbol, SymbolKind } from '../../../core/process/screen';
import { conditionOf, levelOf } from '../../../core/process/state';
import { PriorityMark } from '../../alarms/PriorityMark';
import type { AlarmRow } from '../../alarms/rows';
import { STATE_NAMES } from '../../alarms/rows';
import { useApp, useProject, useStatus } from '../../app';
import { readingFormatter, shortened } from '../../live/format';
import { setAttribute, setText } from '../instrument/dom';
import { boxOf, nameOf } from './parts';
import { Shape } from './Shape';
import { useReadings } from './useReadings';

const RUNNING = { on: 'Running', off: 'Stopped' };
const WORDS: Partial<Record<SymbolKind, { on: string; off: string }>> = {
  pump: RUNNING,
  motor: RUNNING,
  fan: RUNNING,
  valve: { on: 'Open', off: 'Closed' },
  heater: { on: 'On', off: 'Off' },
};
const MARK_SIZE = 22;
const LONGEST_TEXT = 24;

interface Props {
  symbol: ProcessSymbol;
  caption: Layout['captions'][string];
  alarm: AlarmRow | undefined;
  isInert: boolean;
}

export function SymbolView({ symbol, caption, alarm, isInert }: Props): ReactNode {
  const { kind, x, y, channel, decimals, showsValue, workspace } = symbol;
  const { act } = useApp();
  const unit = useStatus(({ labels }) => labels[channel ?? '']?.unit ?? '');
  const target = useProject(({ project }) => project.workspaces[workspace ?? '']?.name);
  const group = useRef<SVGGElement>(null);
  const format = useMemo(() => readingFormatter(decimals), [decimals]);

  useReadings([channel], JSON.stringify([{ ...symbol, x: 0, y: 0 }, unit]), (read) => {
    const element = group.current;
    if (!element) return;
    const condition = conditionOf(symbol, read);
    const reading = channel && condition !== 'missing' ? read(channel) : undefined;
    const value = reading ? shortened(reading.text ?? `${format(reading.value)} ${unit}`.trim(), LONGEST_TEXT) : '';
    const word = condition === 'on' || condition === 'off' ? WORDS[kind]?.[condition] : undefined;
    const parts = WORDS[kind] ? [word, showsValue && value] : [value];
    const doubt = condition === 'missing' ? 'No data' : condition === 'stale' ? 'Stale' : '';
    setAttribute(element, 'data-condition', condition);
    setText(element.querySelector('.reading')!, parts.filter(Boolean).join(' · '));
    setText(element.querySelector('.doubt')!, parts.some(Boolean) && doubt && kind !== 'tank' ? ` ${doubt}` : doubt);
    const liquid = element.querySelector('.liquid');
    if (liquid) setAttribute(liquid, 'height', reading ? levelOf(symbol, reading.value).toFixed(3) : '0');
  });

  const rect = rectOf(symbol);
  const follow = (): void => act('view.show', { workspace });
  const link = target !== undefined && {
    role: 'link',
    tabIndex: 0,
    'aria-label': `${nameOf(symbol)}: go to ${target}`,
    onClick: follow,
    onKeyDown: ({ key }: { key: string }) => key === 'Enter' && follow(),
  };
  return (
    <g ref={group} className={`symbol is-${kind}`} role="group" aria-label={nameOf(symbol)} {...(!isInert && link)}>
      {link && <rect className="link-frame" {...boxOf(grown(rect, kind === 'label' ? 0 : 5))} rx={8} />}
      {link && (
        <path
          className="link-arrow"
          d={`M${rect.right - (kind === 'label' ? 16 : -10)} ${kind === 'label' ? y - 5 : rect.top - 2}l5 5-5 5`}
        />
      )}
      <g transform={`translate(${x} ${y})`}>
        <Shape symbol={symbol} />
        <Inside symbol={symbol} />
      </g>
      <Caption symbol={symbol} caption={caption} />
      {alarm && (
        <>
          <rect
            className="alarm-frame"
            data-priority={alarm.priority}
            data-state={alarm.state}
            {...boxOf(grown(rect, 4))}
            rx={kind === 'tank' ? 22 : 8}
          />
          <AlarmMark
            alarm={alarm}
            at={{
              x: caption.side === 'left' ? rect.right + 4 : rect.left - 4,
              y: caption.side === 'top' ? rect.bottom + 4 : rect.top - 4,
            }}
          />
        </>
      )}
    </g>
  );
}

export function AlarmMark({ alarm, at }: { alarm: AlarmRow; at: Point }): ReactNode {
  const { definition, priority, state } = alarm;
  return (
    <g>
      <title>{`${definition.name}: ${STATE_NAMES[state]}`}</title>
      <PriorityMark
        priority={priority}
        state={state}
        size={MARK_SIZE}
        x={at.x - MARK_SIZE / 2}
        y={at.y - MARK_SIZE / 2}
      />
    </g>
  );
}

function Inside({ symbol }: { symbol: ProcessSymbol }): ReactNode {
  const { kind, label, channel, rotation = 0 } = symbol;
  const { right, bottom } = rectOf({ ...symbol, x: 0, y: 0 });
  if (kind === 'tank')
    return (
      <text className="inside" fontSize={Math.min(20, right / 3, bottom / 1.5)}>
        <tspan className="reading" x={0} y="0.35em" />
        <tspan className="doubt" x={0} y="2em" fontSize="0.7em" />
      </text>
    );
  if (kind !== 'label') return null;
  return (
    <text className="inside" fontSize={sizeOf(symbol).h * 0.4} dy="0.35em" transform={`rotate(${rotation})`}>
      <tspan className={channel ? 'name' : 'heading'}>{`${label ?? (channel ? '' : 'Label')} `}</tspan>
      <tspan className="reading" />
      <tspan className="doubt" />
    </text>
  );
}

function Caption({ symbol, caption: { side, rect } }: Pick<Props, 'symbol' | 'caption'>): ReactNode {
  const name = symbol.kind === 'label' ? undefined : symbol.label;
  const x = side === 'left' ? rect.right : side === 'right' ? rect.left : symbol.x;
  const anchor = side === 'left' ? 'end' : side === 'right' ? 'start' : 'middle';
  const baseline = rect.top + 0.76 * CAPTION.lineHeight;
  return (
    <g className="caption" textAnchor={anchor}>
      {name && (
        <text className="name" x={x} y={baseline}>
          {name}
        </text>
      )}
      {!hasReadingInside(symbol) && (
        <text x={x} y={baseline + (name ? CAPTION.lineHeight : 0)}>
          <tspan className="reading" />
          <tspan className="doubt" />
        </text>
      )}
    </g>
  );
}
