import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useApp } from '../app';
import { Field } from '../kit/Field';

const INPUT_LINES = { clearToSend: 'CTS', dataSetReady: 'DSR', dataCarrierDetect: 'DCD', ringIndicator: 'RI' } as const;

export function InputLines({ id }: { id: string }): ReactNode {
  const { run } = useApp();
  const signals = useQuery({
    queryKey: ['signals', id],
    queryFn: () => run('source.signals', { id }),
    refetchInterval: 500,
  });
  return (
    signals.isSuccess && (
      <Field label="Input lines">
        {(control) => (
          <output {...control}>
            {Object.entries(INPUT_LINES)
              .map(([line, short]) => `${short} ${signals.data[line as keyof typeof INPUT_LINES] ? 'on' : 'off'}`)
              .join(' · ')}
          </output>
        )}
      </Field>
    )
  );
}
