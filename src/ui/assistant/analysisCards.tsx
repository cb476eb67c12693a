import { FlaskConical, FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useRef } from 'react';
import { kindOf } from '../../core/results/lineage';
import { openForAnalysis } from '../analysis/actions';
import { Quantities } from '../analysis/Quantities';
import ResultView from '../analysis/ResultView';
import { resultsNow, useResults } from '../analysis/useResults';
import type { App } from '../app';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { attempt } from '../shell/attempt';
import { bringToFront } from '../shell/pages';

const QUANTITIES_SHOWN = 6;

/** The id with which the result of an analysis command begins. */
export const objectIn = (text: string): string | undefined =>
  /^\{"id":"([\w-]+)","name":.*"link":"#result=/.exec(text)?.[1];

/** The arguments that give a result again, from where the conversation first had it. */
function requestFor({ assistant }: App, id: string): { operation: string } | undefined {
  const entry = assistant
    .getState()
    .conversation.entries.find((each) => each.kind === 'result' && objectIn(each.text) === id);
  // By its place, because the end of a long result is cut off.
  const recipe =
    entry?.kind === 'result' ? /"recipe":(\{"operation".*?\}),"quantities":/.exec(entry.text)?.[1] : undefined;
  return recipe === undefined ? undefined : (JSON.parse(recipe) as { operation: string });
}

/** Shows what the model was told of. If that has gone, or been run with other settings since, it is made again. */
export async function openResult(app: App, id: string, quantity?: string): Promise<void> {
  const { content } = resultsNow(app)[id] ?? {};
  const request = requestFor(app, id);
  const isAsItWas = content !== undefined && id.includes(`_${content.slice(0, 4)}`);
  if (!request && !content)
    throw new Error('That result was not kept, and this conversation does not say how it was made.');
  const shown = isAsItWas || !request ? id : (await app.run('analysis.run', request)).id;
  await app.run('analysis.show', { ids: [shown], quantity });
  bringToFront(app);
}

export function ResultCard({ id }: { id: string }): ReactNode {
  const app = useApp();
  const results = useResults();
  const kind = kindOf(results, id);
  return (
    <div className="result-card">
      {(kind === 'signal' || kind === 'image') && <ResultView reference={id} />}
      <Quantities quantities={results[id]?.quantities.slice(0, QUANTITIES_SHOWN) ?? []} />
      <Button icon={FlaskConical} look="quiet" onPress={() => attempt(app, () => openResult(app, id))}>
        Open in Analysis
      </Button>
    </div>
  );
}

/** Only the user's own click can open the browser's chooser. */
export function FileCard(): ReactNode {
  const app = useApp();
  const input = useRef<HTMLInputElement>(null);
  const open = async (file: File): Promise<void> => {
    const ids = await openForAnalysis(app, file);
    await app.run('assistant.send', { text: `I opened the file${ids.length > 0 ? `, as ${ids.join(', ')}` : ''}.` });
  };
  return (
    <div className="result-card">
      <input
        ref={input}
        type="file"
        hidden
        onChange={({ target: { files } }) => files?.[0] && attempt(app, () => open(files[0]!))}
      />
      <Button icon={FolderOpen} onPress={() => input.current!.click()}>
        Choose a file…
      </Button>
    </div>
  );
}
