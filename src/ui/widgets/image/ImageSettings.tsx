import type { ReactNode } from 'react';
import type { SettingsProps } from '../view';
import { ImageField } from './ImageField';

export default function ImageSettings({ values, onChange }: SettingsProps): ReactNode {
  return (
    <ImageField
      label="Or a file"
      value={(values.image as string | null) ?? undefined}
      onChange={(image) => onChange({ ...values, image: image ?? null })}
    />
  );
}
