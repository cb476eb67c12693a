import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Review, Selection } from '../../core/engine/captureApi';
import { countOf, sizeOf } from '../../core/text';
import { useApp, useProject, useView } from '../app';
import { CheckField } from '../kit/Check';
import { FormDialog } from '../kit/Dialog';
import { Field } from '../kit/Field';
import { destinationFor } from './destination';
import { ChecklistField } from './fields';
import type { ChosenRange } from './RangeField';
import { RangeField } from './RangeField';
import './files.css';

interface Props {
  /** One capture by itself. Without it, the project and its sources' captures. */
  capture?: { id: string; name: string };
  onClose: () => void;
}

interface Reviewed extends Review {
  parts: Selection[];
  /** The names of results whose data it does not carry. */
  leftOut: string[];
}

/** Nothing is written until the user has seen what in it may be secret. */
export default function BundleDialog({ capture, onClose }: Props): ReactNode {
  const { run, act, status } = useApp();
  const configs = useProject(({ project }) => project.sources);
  const resultCount = useProject(({ project }) => (capture ? 0 : Object.keys(project.results).length));
  const axis = useView((view) => view.axis);
  const [sources] = useState(() => (capture ? [] : status.getState().sources.filter((source) => source.capture)));
  const [left, setLeft] = useState<string[]>([]);
  const [range, setRange] = useState<ChosenRange>();
  const [withResults, setWithResults] = useState(true);
  const [reviewed, setReviewed] = useState<Reviewed>();
  const [secrets, setSecrets] = useState<'blank' | 'keep'>('blank');
  const chosen = sources.filter(({ id }) => !left.includes(id));
  const cuttable = chosen.filter((source) => source.axis === axis && source.capture!.kind !== 'file');
  const withProject = !capture;

  const review = async (): Promise<'stay open'> => {
    if (range && !(range.from < range.to)) throw new Error('The range must end after it begins.');
    const parts = capture
      ? [{ capture: capture.id }]
      : chosen.map((source) => ({ source: source.id, ...(cuttable.includes(source) && range) }));
    const found = await run('bundle.review', { parts, withProject, withResults });
    // A device may go on sending, and only what was checked is saved.
    setReviewed({ ...found, parts: parts.map((part, i) => ({ ...part, ...found.ranges[i] })) });
    return 'stay open';
  };
  const save = async ({ parts, bytes, count }: Reviewed): Promise<void> =>
    act('bundle.export', {
      parts,
      withProject,
      withResults,
      secrets: count > 0 ? secrets : undefined,
      into: destinationFor(bytes),
    });

  const title = capture ? `Export ${capture.name}` : 'Share a bundle';
  if (reviewed) {
    return (
      <FormDialog key="save" title={title} submitLabel="Save" onClose={onClose} onSubmit={() => save(reviewed)}>
        <p>
          It holds {withProject && 'the project and '}
          {sizeOf(reviewed.bytes)} of data, and no API key.{' '}
          {reviewed.count === 0 ? (
            'Nothing in it looks like a secret.'
          ) : (
            <strong>{countOf(reviewed.count, 'thing')} in it may be secret:</strong>
          )}
        </p>
        {reviewed.count > 0 && (
          <>
            <ul className="secrets" tabIndex={0} aria-label="Possible secrets">
              {reviewed.secrets.map(({ where, kind, excerpt }, i) => (
                // oxlint-disable-next-line react/no-array-index-key -- a review never changes
                <li key={i}>
                  <code>{excerpt}</code>
                  <span className="hint">
                    {kind} · {where}
                  </span>
                </li>
              ))}
            </ul>
            <Field label="Secrets">
              {(control) => (
                <select
                  {...control}
                  value={secrets}
                  onChange={({ target }) => setSecrets(target.value as typeof secrets)}
                >
                  <option value="blank">Replace them with stars</option>
                  <option value="keep">Leave them in</option>
                </select>
              )}
            </Field>
          </>
        )}
        {reviewed.leftOut.length > 0 && (
          <p className="notice warning">
            The data of {reviewed.leftOut.join(', ')} is too large or missing, and is left out. It is made again where
            the bundle has the very same samples.
          </p>
        )}
        <p className="hint">
          Sonde knows the usual forms of passwords and keys. It does not flag positions, names or serial numbers.
        </p>
      </FormDialog>
    );
  }
  return (
    <FormDialog title={title} submitLabel="Check for secrets" onClose={onClose} onSubmit={review}>
      <p>
        One file with {withProject ? 'this project and its data' : 'the whole capture'}, which opens in Sonde on any
        computer. You see what looks like a secret before it is saved.
      </p>
      {sources.length > 0 && (
        <ChecklistField
          label="Data of"
          items={sources.map(({ id, bytes }) => ({
            id,
            content: (
              <>
                {configs[id]?.name}
                <span className="hint">
                  {sizeOf(bytes)}
                  {range && !cuttable.some((source) => source.id === id) && ', whole'}
                </span>
              </>
            ),
          }))}
          leftOut={left}
          onChange={setLeft}
        />
      )}
      {cuttable.length > 0 && <RangeField axis={axis} range={range} onChange={setRange} />}
      {resultCount > 0 && (
        <CheckField
          label="Results"
          hint={`The data of ${countOf(resultCount, 'result')} kept in Analysis. It goes whole, whatever is chosen above.`}
          checked={withResults}
          onChange={setWithResults}
        />
      )}
    </FormDialog>
  );
}
