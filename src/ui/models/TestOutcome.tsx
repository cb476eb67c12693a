import type { UseMutationResult } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import type { ReactNode } from 'react';
import type { TestReport } from '../../commands/services/providerService';
import { Problem } from './Problem';

export function TestOutcome({ test }: { test: UseMutationResult<TestReport, Error, void> }): ReactNode {
  if (test.isIdle || test.isError) return <Problem error={test.error} />;
  const warnings = test.data?.warnings;
  return (
    <div role="status" className="fields">
      {!warnings && <p className="hint">Testing. A local model may take a minute to load.</p>}
      {warnings?.length === 0 && (
        <p className="row test-passed">
          <Check size={15} aria-hidden /> The model works.
        </p>
      )}
      {warnings?.map((warning) => (
        <div key={warning} className="notice warning">
          <p>{warning}</p>
        </div>
      ))}
    </div>
  );
}
