import type { ReactNode } from 'react';
import { lazy } from 'react';
import * as z from 'zod';
import { scriptChannels } from '../../core/project/payload';
import type { SenderStatus } from '../../core/send/api';
import { Boundary } from '../kit/Boundary';
import { SchemaFields } from '../kit/SchemaFields';

const CodeEditor = lazy(() => import('../kit/CodeEditor'));
const READS = z.object({ channels: scriptChannels.meta({ title: 'May read' }) });

interface Script {
  code: string;
  channels?: string[] | undefined;
}

interface Props {
  script: Script;
  hint: string;
  problem?: SenderStatus['problem'];
  onChange: (script: Script) => void;
}

export function ScriptFields({ script: { code, channels }, hint, problem, onChange }: Props): ReactNode {
  return (
    <>
      <div>
        <Boundary>
          <CodeEditor
            label="Script"
            isJavaScript
            code={code}
            problem={problem}
            onChange={(next) => onChange({ code: next, channels })}
          />
        </Boundary>
        <p className="hint">{hint}</p>
      </div>
      <SchemaFields
        schema={READS}
        values={{ channels }}
        onChange={(values) => onChange({ code, channels: (values.channels as string[] | null) ?? undefined })}
      />
    </>
  );
}
