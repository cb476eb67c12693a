import { Ruler } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy, useCallback } from 'react';
import { LIVE_AXIS } from '../../../core/engine/api';
import { useApp, useView } from '../../app';
import { Boundary } from '../../kit/Boundary';
import { IconButton } from '../../kit/Button';
import type { Chart } from '../figure/chart';
import { timelineChart } from '../figure/chart';
import { Figure } from '../figure/Figure';
import type { Stage } from '../figure/stage';
import { useLines } from '../figure/useLines';
import type { WidgetProps } from '../view';
import { attachGestures } from './gestures';
import { showPlot } from './showPlot';
import { TIMELINE_KEYS } from './timeline';
import './plot.css';

const Cursors = lazy(() => import('./Cursors'));

export default function Plot({ id, widget }: WidgetProps<'plot'>): ReactNode {
  const app = useApp();
  const lines = useLines(id, widget);
  const { axisId: axis } = lines;
  const hasCursors = useView(({ cursors }) => id in cursors);
  const show = useCallback(
    (chart: Chart, stage: Stage, signal: AbortSignal) => {
      attachGestures(app, axis, stage.element, chart.area, signal);
      return showPlot(chart, stage, widget, lines);
    },
    [app, axis, widget, lines],
  );

  const toggleCursors = (): void => {
    if (hasCursors) return app.act('view.cursors', { widget: id });
    const { fromS, toS } = app.feed.rangeOf(axis);
    // Cursors stay with their samples, so on a moving plot they would soon be gone.
    if (axis === LIVE_AXIS || app.view.getState().replay?.axis === axis) app.act('view.pause', { axis });
    app.act('view.cursors', { widget: id, a: fromS + (toS - fromS) / 3, b: toS - (toS - fromS) / 3 });
  };

  const renderBeside = (chart: Chart): ReactNode => (
    <>
      <div className="plot-tools">
        <IconButton icon={Ruler} label="Measuring cursors" aria-pressed={hasCursors} onPress={toggleCursors} />
      </div>
      <Boundary>{hasCursors && <Cursors id={id} lines={lines} area={chart.area} />}</Boundary>
    </>
  );
  return (
    <Figure
      id={id}
      label={`Plot. ${TIMELINE_KEYS}`}
      isInteractive
      hasFoot={false}
      create={timelineChart}
      show={show}
      renderBeside={renderBeside}
    />
  );
}
