import type { MEDIA_WIDGETS } from '../../../core/project/widgets/media';
import type { WidgetViews } from '../view';

export const MEDIA_VIEWS: WidgetViews<typeof MEDIA_WIDGETS> = {};
