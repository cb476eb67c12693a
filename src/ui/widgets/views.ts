import type { WIDGET_KINDS, WidgetKind } from '../../core/project/widget';
import { ANALYSIS_VIEWS } from './families/analysis';
import { CONTROL_VIEWS } from './families/controls';
import { INSTRUMENT_VIEWS } from './families/instruments';
import { MEDIA_VIEWS } from './families/media';
import { PLANT_VIEWS } from './families/plant';
import { SIGNAL_VIEWS } from './families/signals';
import type { WidgetView, WidgetViews } from './view';

const WIDGET_VIEWS: WidgetViews<typeof WIDGET_KINDS> = {
  ...SIGNAL_VIEWS,
  ...INSTRUMENT_VIEWS,
  ...MEDIA_VIEWS,
  ...CONTROL_VIEWS,
  ...PLANT_VIEWS,
  ...ANALYSIS_VIEWS,
};

export const viewOf = (kind: WidgetKind): WidgetView => WIDGET_VIEWS[kind] as WidgetView;
