import type { ReactNode } from 'react';
import { useProject } from '../../app';
import type { WidgetProps } from '../view';
import { Bitmap } from './Bitmap';
import { Camera } from './Camera';
import { useImage } from './useImage';
import '../instrument/instrument.css';
import './image.css';

export default function Image({ widget: { source, image, fill, turn } }: WidgetProps<'image'>): ReactNode {
  const className = `instrument picture turn-${turn ?? 0}${fill ? ' cropped' : ''}`;
  return image ? <Still id={image} className={className} /> : <Camera wanted={source} className={className} />;
}

function Still({ id, className }: { id: string; className: string }): ReactNode {
  const name = useProject(({ project }) => project.images[id]?.name);
  const bitmap = useImage(id);
  return (
    <div className={className}>
      {bitmap ? (
        <Bitmap bitmap={bitmap} label={name!} />
      ) : (
        <p className="empty late">The picture is missing or damaged. Choose another in the widget's settings.</p>
      )}
    </div>
  );
}
