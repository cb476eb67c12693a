import { ImagePlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import { FileTrigger } from 'react-aria-components';
import { messageOf } from '../../../core/text';
import { useApp, useProject } from '../../app';
import { Button } from '../../kit/Button';
import { Field } from '../../kit/Field';
import { Bitmap } from './Bitmap';
import { fitPicture } from './fitPicture';
import { useImage } from './useImage';
import './imageField.css';

interface Props {
  label?: string;
  /** The id of one of the project's pictures. */
  value: string | undefined;
  onChange: (id: string | undefined) => void;
}

/** Picks one of the project's pictures, or adds a file to them. */
export function ImageField({ label = 'Picture', value, onChange }: Props): ReactNode {
  const { run } = useApp();
  const images = useProject(({ project }) => project.images);
  const bitmap = useImage(value);
  const [problem, setProblem] = useState('');
  const add = async (file: File): Promise<void> => {
    setProblem('');
    try {
      const base64 = (await fitPicture(file)).toBase64();
      onChange((await run('image.add', { name: file.name.slice(0, 80), base64 })).id);
    } catch (error) {
      setProblem(messageOf(error));
    }
  };

  return (
    <Field label={label}>
      {(control) => (
        <div className="image-field">
          <select {...control} value={value ?? ''} onChange={({ target }) => onChange(target.value || undefined)}>
            <option value="">None</option>
            {Object.entries(images).map(([id, { name }]) => (
              <option key={id} value={id}>
                {name}
              </option>
            ))}
          </select>
          <FileTrigger acceptedFileTypes={['image/*']} onSelect={(files) => files?.[0] && void add(files[0])}>
            <Button icon={ImagePlus}>Choose file</Button>
          </FileTrigger>
          {bitmap && <Bitmap bitmap={bitmap} label="The chosen picture" />}
          {problem && (
            <p role="alert" className="error-text">
              {problem}
            </p>
          )}
        </div>
      )}
    </Field>
  );
}
