import { ChartLine } from 'lucide-react';
import type { SIGNAL_WIDGETS } from '../../../core/project/widgets/signals';
import { Legend } from '../plot/Legend';
import Plot from '../plot/Plot';
import type { WidgetViews } from '../view';

/** The plot is what nearly everyone sees first, so it comes with the dashboard. All others load on demand. */
export const SIGNAL_VIEWS: WidgetViews<typeof SIGNAL_WIDGETS> = {
  plot: { icon: ChartLine, Body: Plot, Head: Legend },
};
