import type { LucideIcon } from 'lucide-react';
import { ChartLine, Gauge, Hash } from 'lucide-react';
import type { ComponentType } from 'react';
import { lazy } from 'react';
import type { Widget, WidgetKind } from '../../core/project/widget';
import { Legend } from './plot/Legend';

export interface WidgetProps<Kind extends WidgetKind = WidgetKind> {
  id: string;
  widget: Extract<Widget, { kind: Kind }>;
}

interface WidgetView<Kind extends WidgetKind> {
  icon: LucideIcon;
  Body: ComponentType<WidgetProps<Kind>>;
  /** Takes the place of the channels' names in the tile's head. */
  Head?: ComponentType<WidgetProps<Kind>>;
}

export const WIDGET_VIEWS: { [Kind in WidgetKind]: WidgetView<Kind> } = {
  plot: { icon: ChartLine, Body: lazy(() => import('./plot/Plot')), Head: Legend },
  gauge: { icon: Gauge, Body: lazy(() => import('./gauge/Gauge')) },
  value: { icon: Hash, Body: lazy(() => import('./value/Value')) },
};
