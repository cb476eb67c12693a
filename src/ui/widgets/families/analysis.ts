import { FlaskConical } from 'lucide-react';
import { lazy } from 'react';
import type { ANALYSIS_WIDGETS } from '../../../core/project/widgets/analysis';
import type { WidgetViews } from '../view';

export const ANALYSIS_VIEWS: WidgetViews<typeof ANALYSIS_WIDGETS> = {
  result: {
    icon: FlaskConical,
    Body: lazy(() => import('../result/ResultTile')),
    Settings: lazy(() => import('../result/ResultSettings')),
  },
};
