import { Upload } from 'lucide-react';
import type { ReactNode } from 'react';
import { FileTrigger } from 'react-aria-components';
import { messageOf } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';

interface Props {
  command: 'skill.review' | 'pack.review';
  extensions: string[];
  look?: 'plain' | 'primary';
  children: ReactNode;
}

/** Picks files, and shows what each holds. One that is refused does not stop the rest. */
export function ReviewButton({ command, extensions, look = 'plain', children }: Props): ReactNode {
  const { run, alerts } = useApp();
  const review = async (files: File[]): Promise<void> => {
    alerts.actionStarted();
    for (const file of files)
      await run(command, { name: file.name, file }).catch((error: unknown) =>
        alerts.show(`${file.name}: ${messageOf(error)}`, 'until the next action'),
      );
  };
  return (
    <FileTrigger allowsMultiple acceptedFileTypes={extensions} onSelect={(files) => void review([...(files ?? [])])}>
      <Button icon={Upload} look={look}>
        {children}
      </Button>
    </FileTrigger>
  );
}
