import { ChartBar, CircleDot, Compass, Crosshair, Gauge, Hash, Plane, Table } from 'lucide-react';
import { lazy } from 'react';
import type { INSTRUMENT_WIDGETS } from '../../../core/project/widgets/instruments';
import type { WidgetViews } from '../view';

export const INSTRUMENT_VIEWS: WidgetViews<typeof INSTRUMENT_WIDGETS> = {
  gauge: { icon: Gauge, Body: lazy(() => import('../gauge/Gauge')) },
  value: { icon: Hash, Body: lazy(() => import('../value/Value')) },
  bar: { icon: ChartBar, Body: lazy(() => import('../bar/Bars')) },
  compass: { icon: Compass, Body: lazy(() => import('../compass/Compass')) },
  leds: { icon: CircleDot, Body: lazy(() => import('../leds/Leds')) },
  table: { icon: Table, Body: lazy(() => import('../table/Table')) },
  attitude: { icon: Plane, Body: lazy(() => import('../attitude/Attitude')) },
  accelerometer: { icon: Crosshair, Body: lazy(() => import('../accelerometer/Accelerometer')) },
};
