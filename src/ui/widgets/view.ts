import type { LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import type { Widget, WidgetKind } from '../../core/project/widget';
import type { Values } from '../kit/SchemaFields';

export interface WidgetProps<Kind extends WidgetKind = WidgetKind> {
  id: string;
  widget: Extract<Widget, { kind: Kind }>;
}

export interface SettingsProps {
  values: Values;
  onChange: (values: Values) => void;
}

export interface WidgetView<Kind extends WidgetKind = WidgetKind> {
  icon: LucideIcon;
  Body: ComponentType<WidgetProps<Kind>>;
  /** Takes the place of the channels' names in the tile's head. */
  Head?: ComponentType<WidgetProps<Kind>>;
  /** Shown in the inspector, for the options that have no title and so no field of their own. */
  Settings?: ComponentType<SettingsProps>;
}

export type WidgetViews<Family> = { [Kind in keyof Family & WidgetKind]: WidgetView<Kind> };
