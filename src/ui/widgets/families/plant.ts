import type { PLANT_WIDGETS } from '../../../core/project/widgets/plant';
import type { WidgetViews } from '../view';

export const PLANT_VIEWS: WidgetViews<typeof PLANT_WIDGETS> = {};
