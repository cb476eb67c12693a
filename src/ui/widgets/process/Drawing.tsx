import type { ReactNode } from 'react';
import { memo, useMemo } from 'react';
import { LIVE_AXIS } from '../../../core/engine/api';
import { isSame } from '../../../core/isSame';
import type { Layout } from '../../../core/process/layout';
import type { Screen } from '../../../core/process/screen';
import { gatesOf } from '../../../core/process/state';
import { channelsOf } from '../../../core/project/references';
import { useStatus, useView } from '../../app';
import { PipeView } from './PipeView';
import { SymbolView } from './SymbolView';
import { useChannelAlarms } from './useChannelAlarms';
import './process.css';

// An edit lays the whole screen out again, and most parts come out as they were.
const KeptSymbol = memo(SymbolView, isSame);
const KeptPipe = memo(PipeView, isSame);

interface Props {
  screen: Screen;
  layout: Layout;
  /** Its links lead nowhere, as in the editor. */
  isInert?: boolean;
}

/** A screen's pipes and symbols with their live values, for an `svg` in its coordinates. */
export function Drawing({ screen, layout, isInert = false }: Props): ReactNode {
  const { symbols } = screen;
  const channels = useMemo(() => channelsOf(screen), [screen]);
  const axis = useStatus(({ labels }) => channels.map((id) => labels[id]).find(Boolean)?.axis ?? LIVE_AXIS);
  const isMoving = useView(({ ranges, replay }) => replay?.axis === axis || (axis === LIVE_AXIS && !(axis in ranges)));
  const alarms = useChannelAlarms(axis);
  const carrying = Object.values(layout.pipes).flatMap(({ pipe, isSignal }) => (isSignal ? [] : pipe));
  const drawSymbols = (areImages: boolean): ReactNode =>
    Object.entries(symbols)
      .filter(([, { kind }]) => (kind === 'image') === areImages)
      .map(([id, symbol]) => (
        <KeptSymbol
          key={id}
          symbol={symbol}
          isInert={isInert}
          caption={layout.captions[id]!}
          alarm={alarms.get(symbol.channel ?? '')}
        />
      ));

  return (
    <g className={isMoving ? 'drawing moving' : 'drawing'}>
      {drawSymbols(true)}
      {Object.entries(layout.pipes).map(([id, laid]) => (
        <KeptPipe
          key={id}
          laid={laid}
          symbols={{ [laid.pipe.from]: symbols[laid.pipe.from]!, [laid.pipe.to]: symbols[laid.pipe.to]! }}
          gates={laid.isSignal ? [] : gatesOf(laid.pipe, symbols, carrying)}
          alarm={alarms.get(laid.pipe.channel ?? '')}
        />
      ))}
      {drawSymbols(false)}
    </g>
  );
}
