import type { ComponentProps } from 'react';
import type { WidgetView } from '../view';

export type SettingsProps = ComponentProps<NonNullable<WidgetView['Settings']>>;
