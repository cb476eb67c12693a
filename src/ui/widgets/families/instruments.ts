import { Gauge, Hash } from 'lucide-react';
import { lazy } from 'react';
import type { INSTRUMENT_WIDGETS } from '../../../core/project/widgets/instruments';
import type { WidgetViews } from '../view';

export const INSTRUMENT_VIEWS: WidgetViews<typeof INSTRUMENT_WIDGETS> = {
  gauge: { icon: Gauge, Body: lazy(() => import('../gauge/Gauge')) },
  value: { icon: Hash, Body: lazy(() => import('../value/Value')) },
};
