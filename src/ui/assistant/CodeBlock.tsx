import type { ReactNode } from 'react';
import { lazy, Suspense } from 'react';
import { CopyButton } from '../kit/CopyButton';

const Highlighted = lazy(() => import('../kit/Highlighted'));

export function CodeBlock({ code, language }: { code: string; language: string | undefined }): ReactNode {
  return (
    <div className="code-block">
      <pre>
        <code>
          <Suspense fallback={code}>{language ? <Highlighted code={code} language={language} /> : code}</Suspense>
        </code>
      </pre>
      <CopyButton label="Copy code" text={code} />
    </div>
  );
}
