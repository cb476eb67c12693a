import {
  Activity,
  AudioLines,
  Axis3d,
  ChartColumn,
  ChartGantt,
  ChartLine,
  ChartScatter,
  Grid3x3,
  MapIcon,
  Waves,
} from 'lucide-react';
import { lazy } from 'react';
import type { SIGNAL_WIDGETS } from '../../../core/project/widgets/signals';
import { Legend } from '../plot/Legend';
import Plot from '../plot/Plot';
import type { WidgetViews } from '../view';

/** The plot is what nearly everyone sees first, so it comes with the dashboard. All others load on demand. */
export const SIGNAL_VIEWS: WidgetViews<typeof SIGNAL_WIDGETS> = {
  plot: { icon: ChartLine, Body: Plot, Head: Legend },
  scope: { icon: Activity, Body: lazy(() => import('../scope/Scope')), Head: Legend },
  xy: { icon: ChartScatter, Body: lazy(() => import('../xy/Xy')) },
  spectrum: { icon: AudioLines, Body: lazy(() => import('../spectrum/Spectrum')), Head: Legend },
  waterfall: { icon: Waves, Body: lazy(() => import('../waterfall/Waterfall')) },
  histogram: { icon: ChartColumn, Body: lazy(() => import('../histogram/Histogram')) },
  heatmap: { icon: Grid3x3, Body: lazy(() => import('../heatmap/Heatmap')) },
  states: { icon: ChartGantt, Body: lazy(() => import('../states/States')) },
  trace3d: { icon: Axis3d, Body: lazy(() => import('../trace3d/Trace3d')) },
  map: { icon: MapIcon, Body: lazy(() => import('../map/MapTile')) },
};
