import {
  CircleGauge,
  ListChecks,
  MousePointerClick,
  SlidersHorizontal,
  SquareSigma,
  TextCursorInput,
  ToggleRight,
} from 'lucide-react';
import { lazy } from 'react';
import type { CONTROL_WIDGETS } from '../../../core/project/widgets/controls';
import type * as Forms from '../control/Settings';
import type { WidgetView, WidgetViews } from '../view';

const settings = (name: keyof typeof Forms): NonNullable<WidgetView['Settings']> =>
  lazy(async () => ({ default: (await import('../control/Settings'))[name] }));

export const CONTROL_VIEWS: WidgetViews<typeof CONTROL_WIDGETS> = {
  button: {
    icon: MousePointerClick,
    Body: lazy(() => import('../button/PushButton')),
    Settings: settings('ButtonSettings'),
  },
  toggle: { icon: ToggleRight, Body: lazy(() => import('../toggle/Toggle')), Settings: settings('ToggleSettings') },
  slider: {
    icon: SlidersHorizontal,
    Body: lazy(() => import('../slider/Slider')),
    Settings: settings('NumberSettings'),
  },
  knob: { icon: CircleGauge, Body: lazy(() => import('../knob/Knob')), Settings: settings('NumberSettings') },
  number: { icon: SquareSigma, Body: lazy(() => import('../number/NumberBox')), Settings: settings('NumberSettings') },
  text: { icon: TextCursorInput, Body: lazy(() => import('../text/TextBox')), Settings: settings('TextSettings') },
  select: { icon: ListChecks, Body: lazy(() => import('../select/Selector')), Settings: settings('SelectSettings') },
};
