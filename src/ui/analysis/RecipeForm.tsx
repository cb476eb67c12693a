import type { ReactNode } from 'react';
import * as z from 'zod';
import { OPERATIONS } from '../../core/analysis/catalogue/all';
import type { Results } from '../../core/project/analysis';
import { idOf, inputsOf, kindOf, offspringOf } from '../../core/results/lineage';
import { recipeText } from '../../core/results/wording';
import { countOf } from '../../core/text';
import { useApp } from '../app';
import { Button } from '../kit/Button';
import { RunForm } from './RunForm';

const end = (title: string): z.ZodType => z.number().optional().meta({ title });
/** Named so that they cannot clash with an operation's own parameters. */
const RANGE = { $from: end('Input from'), $to: end('Input to') };
const MOMENT = { $at: end('At (s)') };

/** An arrival time has more digits than its field has room for. */
const rounded = (timeS: number | undefined): number | undefined => timeS && Number(timeS.toPrecision(9));
/** An end that was left alone keeps all its digits, or it could lose its sample. */
const exact = (typed: unknown, before: number | undefined): number =>
  (typed === rounded(before) ? before : typed) as number;

/** How an object was made, as a form that makes it again. */
export function RecipeForm({ id, results }: { id: string; results: Results }): ReactNode {
  const { run, act } = useApp();
  const result = results[id]!;
  const { recipe } = result;
  const operation =
    recipe.kind === 'operation' && Object.hasOwn(OPERATIONS, recipe.operation)
      ? OPERATIONS[recipe.operation]
      : undefined;
  if (recipe.kind === 'given' || (recipe.kind === 'operation' && !operation))
    return <p className="hint run-form">{recipeText(result, results, OPERATIONS)}</p>;
  const inputs = inputsOf(result);

  const { from, to, at, params } = recipe as { from?: number; to?: number; at?: number; params?: object };
  // A crop has a range of its own, and a second one would only puzzle.
  const hasOwnRange = operation?.name === 'crop' && (from ?? to) === undefined;
  const hasRange = recipe.kind === 'channel' || (kindOf(results, inputs[0] ?? '') === 'signal' && !hasOwnRange);
  const dependents = offspringOf(results, id).length - 1;
  return (
    <RunForm
      key={JSON.stringify([id, recipe])}
      label={operation?.label ?? 'Original'}
      summary={operation?.summary ?? recipeText(result, results, OPERATIONS)}
      schema={z.object({ ...operation?.params.shape, ...(hasRange ? RANGE : !operation && MOMENT) })}
      initial={{ ...params, $from: rounded(from), $to: rounded(to), $at: at }}
      placeholders={{ $from: 'start', $to: 'end' }}
      submitLabel={`${operation ? 'Run' : 'Read'} again${dependents > 0 ? `, with ${countOf(dependents, 'result')}` : ''}`}
      onSubmit={({ $from = null, $to = null, $at = null, ...others }) =>
        run('analysis.rerun', { id, params: others, from: exact($from, from), to: exact($to, to), at: $at as number })
      }
    >
      {inputs.length > 0 && (
        <p className="inputs">
          <span className="hint">Of</span>
          {[...new Set(inputs)].map((input) => (
            <Button
              key={input}
              look="quiet"
              isDisabled={!results[idOf(input)]}
              onPress={() => act('analysis.show', { ids: [input] })}
            >
              {results[idOf(input)]?.name ?? input}
            </Button>
          ))}
        </p>
      )}
    </RunForm>
  );
}
