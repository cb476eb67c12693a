import { Save } from 'lucide-react';
import type { ReactNode } from 'react';
import { lazy } from 'react';
import type { ToolResult } from '../../agent/transcript';
import type { MacroResult } from '../../commands/services/macroService';
import { macro as macroSchema } from '../../core/project/macro';
import { useApp, useProject } from '../app';
import { Boundary } from '../kit/Boundary';
import { Button } from '../kit/Button';
import './macros.css';

const MacroResults = lazy(() => import('./MacroResults'));

/** They come first, so they are whole even when the rest was cut to fit the model. */
function resultsIn(text: string): MacroResult[] {
  try {
    return JSON.parse(/"results":(\[.*?\]),"printed":/.exec(text)![1]!) as MacroResult[];
  } catch {
    return [];
  }
}

/** Under the assistant's call of a macro: what it showed, while that is at hand, and a way to keep its code. */
export function MacroCard({ args, result }: { args: unknown; result: ToolResult }): ReactNode {
  const { act } = useApp();
  const { name = "Assistant's macro", language, code } = Object(args) as Record<string, unknown>;
  const macro = macroSchema.safeParse({ name, language, code }).data;
  const isSaved = useProject(({ project }) => Object.values(project.macros).some((each) => each.code === code));
  return (
    <div className="macro-card">
      <Boundary>{result.status === 'ok' && <MacroResults results={resultsIn(result.text)} />}</Boundary>
      {macro && result.status !== 'refused' && (
        <Button icon={Save} isDisabled={isSaved} onPress={() => act('macro.save', macro)}>
          {isSaved ? 'Saved to macros' : 'Save to macros'}
        </Button>
      )}
    </div>
  );
}
