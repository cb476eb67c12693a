import { BellRing, Factory } from 'lucide-react';
import { lazy } from 'react';
import type { PLANT_WIDGETS } from '../../../core/project/widgets/plant';
import type { WidgetViews } from '../view';

export const PLANT_VIEWS: WidgetViews<typeof PLANT_WIDGETS> = {
  process: {
    icon: Factory,
    Body: lazy(() => import('../process/Process')),
    Head: lazy(() => import('../process/ProcessHead')),
  },
  alarms: { icon: BellRing, Body: lazy(() => import('../alarms/AlarmList')) },
};
