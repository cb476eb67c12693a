import type { CONTROL_WIDGETS } from '../../../core/project/widgets/controls';
import type { WidgetViews } from '../view';

export const CONTROL_VIEWS: WidgetViews<typeof CONTROL_WIDGETS> = {};
