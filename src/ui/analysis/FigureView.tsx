import { Expand, ZoomIn, ZoomOut } from 'lucide-react';
import type { ReactNode } from 'react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { figureOf } from '../../core/results/figure';
import { idOf } from '../../core/results/lineage';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { Button, IconButton } from '../kit/Button';
import { cssColor, useColorResolver } from '../kit/colors';
import { shortened } from '../live/format';
import type { KeptZoom, Picked } from './canvasView';
import { CanvasView } from './canvasView';
import { steer } from './gestures';
import { isLogByDefault, traceColor } from './paintSignals';
import { resultsNow, useResults } from './useResults';
import './figure.css';

interface Props {
  /** Of signals, or of one image. */
  references: string[];
  quantity?: string | undefined;
  picked?: Picked;
  hasTools?: boolean;
  onPick?: (picked: Picked) => void;
}

interface Shown {
  legend: string[];
  leftOut: string[];
  isLogY?: boolean;
  problem?: string;
}

const KEYS = 'Arrows move the cursor, + and − zoom, and 0 shows all.';

export function FigureView({ references, quantity, picked, hasTools = false, onPick }: Props): ReactNode {
  const app = useApp();
  const results = useResults();
  const color = useColorResolver();
  const surface = useRef<HTMLDivElement>(null);
  const readout = useRef<HTMLOutputElement>(null);
  const view = useRef<CanvasView>(undefined);
  const zoom = useRef<KeptZoom>(undefined);
  const [shown, setShown] = useState<Shown>({ legend: [], leftOut: [] });
  const pick = useEffectEvent((range: Picked) => onPick?.(range));
  const canPick = onPick !== undefined;
  const wanted = JSON.stringify(
    references.map((each) => [each, results[idOf(each)]?.content, results[idOf(each)]?.name]),
  );

  useEffect(() => {
    const stop = new AbortController();
    const element = surface.current!;
    const [canvas, band, cursor] = element.children as unknown as [HTMLCanvasElement, HTMLElement, HTMLElement];
    const parts = { canvas, band, cursor, readout: readout.current! };
    const load = async (): Promise<void> => {
      const ids = (JSON.parse(wanted) as [string][]).map(([reference]) => reference);
      const figure = await figureOf(resultsNow(app), ids, (id) => app.run('analysis.data', { id }));
      if (stop.signal.aborted || figure.kind === 'table') return;
      view.current = new CanvasView(parts, figure, color, zoom.current);
      steer(element, view.current, stop.signal, canPick ? (range) => pick(range) : undefined);
      if (figure.kind === 'image') return setShown({ legend: [], leftOut: [] });
      setShown({
        legend: figure.traces.map(({ name }) => name),
        leftOut: figure.leftOut,
        isLogY: isLogByDefault(figure),
      });
    };
    load().catch(
      (error: unknown) => stop.signal.aborted || setShown({ legend: [], leftOut: [], problem: messageOf(error) }),
    );
    return () => {
      stop.abort();
      zoom.current = view.current?.destroy() ?? zoom.current;
      view.current = undefined;
    };
  }, [app, wanted, color, canPick]);
  useEffect(() => view.current?.set({ isLogY: shown.isLogY, quantity, picked }), [shown, quantity, picked]);

  const names = references.map((each) => results[idOf(each)]?.name).join(', ');
  return (
    <div className="figure-view">
      <div className="figure-head">
        <ul aria-label="Traces">
          {(hasTools || shown.legend.length > 1) &&
            shown.legend.map((name, i) => (
              // oxlint-disable-next-line react/no-array-index-key -- two objects may have one name
              <li key={i} title={name}>
                <span className="swatch" style={{ background: cssColor(traceColor(i)) }} /> {shortened(name)}
              </li>
            ))}
        </ul>
        {hasTools && shown.isLogY !== undefined && (
          <Button
            look="quiet"
            aria-pressed={shown.isLogY}
            onPress={() => setShown({ ...shown, isLogY: !shown.isLogY })}
          >
            Log y
          </Button>
        )}
        {hasTools && (
          <>
            <IconButton
              icon={ZoomIn}
              label="Zoom in"
              hint="Zoom in, to the picked range if there is one"
              onPress={() => view.current?.zoomIn()}
            />
            <IconButton icon={ZoomOut} label="Zoom out" onPress={() => view.current?.zoomBy(0.5)} />
            <IconButton icon={Expand} label="Show all" onPress={() => view.current?.showAll()} />
          </>
        )}
      </div>
      <div
        ref={surface}
        className={canPick ? 'figure-surface picking' : 'figure-surface'}
        role="application"
        aria-label={`Plot of ${names}. ${KEYS}${canPick ? ' [ and ] pick a range.' : ''}`}
        tabIndex={0}
        hidden={shown.problem !== undefined}
      >
        <canvas />
        <div className="picked-band" hidden />
        <div className="figure-cursor" hidden />
      </div>
      {shown.problem && <p className="empty">{shown.problem}</p>}
      <output
        ref={readout}
        aria-label="Cursor"
        data-hint={canPick && !shown.problem ? 'Drag to pick a range. Scroll to zoom, and Shift-drag to pan.' : ''}
      />
      {shown.leftOut.length > 0 && (
        <p className="hint">Not drawn, because their x is of another kind: {shown.leftOut.join(', ')}.</p>
      )}
    </div>
  );
}
