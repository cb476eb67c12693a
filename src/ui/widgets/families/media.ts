import { Clock, Image, Paintbrush, ScrollText, StickyNote, Timer } from 'lucide-react';
import { lazy } from 'react';
import type { MEDIA_WIDGETS } from '../../../core/project/widgets/media';
import type { WidgetViews } from '../view';

export const MEDIA_VIEWS: WidgetViews<typeof MEDIA_WIDGETS> = {
  image: {
    icon: Image,
    Body: lazy(() => import('../image/Image')),
    Settings: lazy(() => import('../image/ImageSettings')),
  },
  log: { icon: ScrollText, Body: lazy(() => import('../log/Log')) },
  clock: { icon: Clock, Body: lazy(() => import('../clock/Clock')) },
  stopwatch: { icon: Timer, Body: lazy(() => import('../stopwatch/Stopwatch')) },
  note: { icon: StickyNote, Body: lazy(() => import('../note/Note')) },
  painter: {
    icon: Paintbrush,
    Body: lazy(() => import('../painter/Painter')),
    Settings: lazy(() => import('../painter/PainterSettings')),
  },
};
