import { CaseSensitive, ChevronDown, ChevronUp, ListFilter, X } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';
import { useEffect, useMemo, useState } from 'react';
import { useStore } from 'zustand';
import { LIMITS } from '../../core/limits';
import type { Hit, Pattern } from '../../core/terminal/api';
import { countOf, grouped } from '../../core/text';
import { useApp, useAxis, useStatus } from '../app';
import { Button, IconButton } from '../kit/Button';
import { CodeInput } from '../kit/CodeInput';
import { formatTime } from '../live/format';
import { Choice } from '../kit/Choice';
import { HitContext } from './HitContext';
import { HitList } from './HitList';
import type { Found } from './searcher';
import { Searcher } from './searcher';
import './search.css';

const KINDS = { text: 'Text', regex: 'Regex', hex: 'Hex' };

function summaryOf({ hits, total, state, done }: Found, index: number): string {
  const count = `${grouped(total)}${state === 'full' ? '+' : ''}`;
  const found = index >= 0 ? `${grouped(total - hits.length + index + 1)} of ${count}` : `${count} found`;
  if (state === 'searching' || state === 'stopped') return `${found} · ${Math.floor(100 * done)}%`;
  return total > hits.length ? `${found} · newest ${countOf(hits.length, 'line')} shown` : found;
}

interface Props {
  source: string;
  onJump: () => void;
  onClose: () => void;
}

export function SearchPanel({ source, onJump, onClose }: Props): ReactNode {
  const { terminals, run, act } = useApp();
  const capture = useStatus(({ sources }) => sources.find(({ id }) => id === source)?.capture?.id);
  const axisId = useStatus(({ sources }) => sources.find(({ id }) => id === source)?.axis);
  const axis = useAxis(axisId);
  const [pattern, setPattern] = useState<Pattern>({ query: '', kind: 'text', matchCase: false });
  const [isFilter, setIsFilter] = useState(false);
  const [chosen, setChosen] = useState<Hit>();
  const request = useMemo(() => ({ ...pattern, source, capture }), [pattern, source, capture]);
  const searcher = useMemo(
    () => new Searcher((step) => terminals.search(step), request, isFilter),
    [terminals, request, isFilter],
  );
  useEffect(() => {
    if (request.query) searcher.start();
    return () => searcher.stop();
  }, [searcher, request]);
  const found = useStore(searcher.store);
  const { hits, state, problem } = found;
  const index = hits.findIndex(({ offset }) => offset === chosen?.offset);

  const change = (patch: Partial<Pattern>): void => {
    setPattern({ ...pattern, ...patch });
    setChosen(undefined);
  };
  const move = (by: 1 | -1): void => {
    if (index + by === hits.length && state === 'full') searcher.start();
    else setChosen(hits.at(index < 0 ? Math.min(by, 0) : (index + by) % hits.length));
  };
  const jump = async ({ timeS }: Hit): Promise<void> => {
    if (timeS === undefined) return;
    const { from, to } = await run('view.pause', { axis: axisId });
    act('view.range', { axis: axisId, from: timeS - (to - from) / 2, to: timeS + (to - from) / 2 });
    onJump();
  };
  const placeOf = ({ timeS, offset }: Hit): string =>
    timeS === undefined ? `byte ${grouped(offset)}` : formatTime(axis, timeS, 0.001);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') onClose();
  };

  return (
    // oxlint-disable-next-line jsx-a11y/no-static-element-interactions -- Escape closes it from any of its fields
    <search className="capture-search" aria-label="The whole capture" onKeyDown={onKeyDown}>
      <div className="search-bar">
        <CodeInput
          // oxlint-disable-next-line jsx-a11y/no-autofocus -- it was opened in order to type here
          autoFocus
          aria-label="Search for"
          placeholder={pattern.kind === 'hex' ? 'Bytes, such as a5 01' : 'Search the whole capture'}
          maxLength={LIMITS.searchLength}
          value={pattern.query}
          onChange={({ target }) => change({ query: target.value })}
          onKeyDown={({ key, shiftKey }) => key === 'Enter' && move(shiftKey ? -1 : 1)}
        />
        <Choice aria-label="Search as" names={KINDS} value={pattern.kind} onChange={(kind) => change({ kind })} />
        <IconButton
          icon={CaseSensitive}
          label="Match case"
          aria-pressed={pattern.matchCase}
          isDisabled={pattern.kind === 'hex'}
          onPress={() => change({ matchCase: !pattern.matchCase })}
        />
        <Button look="quiet" icon={ListFilter} aria-pressed={isFilter} onPress={() => setIsFilter(!isFilter)}>
          Filter
        </Button>
        <output className="hint" aria-label="Hits" aria-live="off">
          {pattern.query && !problem && summaryOf(found, index)}
        </output>
        {pattern.query && !problem && state !== 'following' && (
          <Button onPress={() => (state === 'searching' ? searcher.stop() : searcher.start())}>
            {state === 'searching' ? 'Stop' : 'Search on'}
          </Button>
        )}
        <IconButton icon={ChevronUp} label="Previous hit" isDisabled={hits.length === 0} onPress={() => move(-1)} />
        <IconButton icon={ChevronDown} label="Next hit" isDisabled={hits.length === 0} onPress={() => move(1)} />
        <IconButton icon={X} label="Close the search" onPress={onClose} />
      </div>
      {problem ? (
        <p role="alert" className="empty error-text">
          {problem}
        </p>
      ) : hits.length === 0 ? (
        <p className="empty">
          {!pattern.query
            ? 'Type what to look for. Filter shows the newest matching lines as they come.'
            : state === 'following' && 'Nothing matches so far. New lines are searched as they come.'}
        </p>
      ) : (
        <div className="search-results">
          <HitList
            hits={hits}
            index={index}
            isFollowing={isFilter}
            placeOf={placeOf}
            onChoose={setChosen}
            onOpen={(hit) => void jump(hit)}
          />
          {chosen && <HitContext request={request} hit={chosen} onJump={() => void jump(chosen)} />}
        </div>
      )}
    </search>
  );
}
