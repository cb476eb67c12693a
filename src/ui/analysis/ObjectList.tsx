import { Activity, Hash, Image as ImageIcon, Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { useState } from 'react';
import type { Results } from '../../core/project/analysis';
import { idOf, kindOf, subjectOf } from '../../core/results/lineage';
import { useApp, useProject, useStatus } from '../app';
import { Checkbox } from '../kit/Check';
import { cssColor } from '../kit/colors';
import { SearchInput } from '../kit/SearchInput';
import { formatDate, localClock } from '../live/format';
import { hasAllWords } from '../palette/search';
import { attempt } from '../shell/attempt';
import { AddMenu } from './AddMenu';
import { analyseChannels } from './actions';
import { useBench, useResults } from './useResults';

const ICONS = { signal: Activity, image: ImageIcon, table: Table2 };
const MOST_CHANNELS = 100;

export function ObjectList(): ReactNode {
  const app = useApp();
  const results = useResults();
  const kept = useProject(({ project }) => project.results);
  const labels = useStatus((status) => status.labels);
  const [query, setQuery] = useState('');
  const ids = Object.keys(results)
    .filter((id) => hasAllWords(results[id]!.name, query))
    .toSorted((a, b) => results[a]!.madeMs - results[b]!.madeMs);
  const channels = Object.values(labels).filter(({ id, title }) => hasAllWords(`${id} ${title}`, query));
  return (
    <aside className="objects" aria-label="Objects">
      <div className="row">
        <SearchInput label="Find an object or channel" placeholder="Find" value={query} onChange={setQuery} />
        <AddMenu />
      </div>
      <div className="scrolls">
        <Objects title="Kept in the project" results={results} ids={ids.filter((id) => id in kept)} />
        <Objects title="Until you reload" results={results} ids={ids.filter((id) => !(id in kept))} />
        {channels.length > 0 && <h2>Channels</h2>}
        <ul aria-label="Channels">
          {channels.slice(0, MOST_CHANNELS).map(({ id, title, color }) => (
            <li key={id}>
              <button type="button" title={id} onClick={() => attempt(app, () => analyseChannels(app, [id]))}>
                <span className="swatch" style={{ background: cssColor(color) }} />
                <span>{title}</span>
              </button>
            </li>
          ))}
        </ul>
        {channels.length > MOST_CHANNELS && <p className="hint">Type a name to find the others.</p>}
      </div>
    </aside>
  );
}

function Objects({ title, results, ids }: { title: string; results: Results; ids: string[] }): ReactNode {
  const { act } = useApp();
  const shown = useBench((bench) => bench.shown).filter((reference) => idOf(reference) in results);
  const namesakes = Map.groupBy(Object.values(results), ({ name }) => name);
  const toggle = (id: string): void =>
    act('analysis.show', {
      ids: shown.some((each) => idOf(each) === id) ? shown.filter((each) => idOf(each) !== id) : [...shown, id],
    });
  return (
    ids.length > 0 && (
      <>
        <h2>{title}</h2>
        <ul aria-label={title}>
          {ids.map((id) => {
            const { name, madeMs } = results[id]!;
            const Icon = subjectOf(results, id) === id ? ICONS[kindOf(results, id) ?? 'table'] : Hash;
            const isShown = shown.some((each) => idOf(each) === id);
            return (
              <li key={id} aria-current={isShown}>
                <button
                  type="button"
                  title={`${name}, made ${formatDate(madeMs)}`}
                  onClick={({ ctrlKey, metaKey }) =>
                    ctrlKey || metaKey ? toggle(id) : act('analysis.show', { ids: [id] })
                  }
                >
                  <Icon size={14} aria-hidden />
                  <span>{name}</span>
                  {namesakes.get(name)!.length > 1 && <span className="hint">{localClock(madeMs).time}</span>}
                </button>
                <Checkbox
                  aria-label={`Show ${name} too`}
                  title="Lay it over the others"
                  checked={isShown}
                  onChange={() => toggle(id)}
                />
              </li>
            );
          })}
        </ul>
      </>
    )
  );
}
