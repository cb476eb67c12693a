import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import type { Bookmark, LogLine } from '../../../core/engine/instrumentApi';
import { LIMITS } from '../../../core/limits';
import type { LogLevel } from '../../../core/log/levels';
import { messageOf, sizeOf } from '../../../core/text';
import { useApp, useAxis } from '../../app';
import { SearchInput } from '../../kit/SearchInput';
import { setText } from '../instrument/dom';
import { oneAtATime } from '../instrument/oneAtATime';
import { timeOn, useSource } from '../instrument/timeline';
import type { WidgetProps } from '../view';
import { LineList } from './lineList';
import '../instrument/instrument.css';
import './log.css';

const LEVEL_NAMES: Record<LogLevel, string> = {
  debug: 'All',
  info: 'No debug',
  warning: 'Warnings',
  error: 'Errors',
};

/** What is typed in the tile is for the moment. The widget's settings keep a filter. */
export default function Log({ widget }: WidgetProps<'log'>): ReactNode {
  return <FilteredLog key={`${widget.level} ${widget.filter}`} widget={widget} />;
}

function FilteredLog({ widget }: Pick<WidgetProps<'log'>, 'widget'>): ReactNode {
  const app = useApp();
  const { source, axis } = useSource(widget.source);
  const timeAxis = useAxis(axis);
  const [filter, setFilter] = useState(widget.filter ?? '');
  const [level, setLevel] = useState(widget.level ?? 'debug');
  const scroller = useRef<HTMLDivElement>(null);
  const notice = useRef<HTMLParagraphElement>(null);

  useEffect(() => {
    const list = new LineList(scroller.current!, timeAxis);
    const note = notice.current!;
    let isWanted = true;
    const show = (shown: LogLine[], whyNone: string): void => {
      if (!isWanted) return;
      list.show(shown);
      setText(note, shown.length > 0 ? '' : whyNone);
    };
    let lines: LogLine[] = [];
    let after: Bookmark | undefined;
    let isCutShort = false;
    const ask = oneAtATime(async (atS: number | undefined) => {
      if (!source) return show([], "There is no such source. Choose one in the widget's settings.");
      try {
        const answer = await app.instruments.lines({ source, atS, filter, level, after });
        await app.feed.nextBeat();
        after = answer.bookmark;
        if (!answer.isContinued) ({ lines, isCutShort } = answer);
        else if (answer.lines.length > 0) lines = [...lines, ...answer.lines].slice(-LIMITS.logLines);
        const where = isCutShort ? `in the last ${sizeOf(LIMITS.logSearchBytes)}` : 'up to this time';
        show(lines, filter || level !== 'debug' ? `No line ${where} passes the filter.` : `No text ${where}.`);
      } catch (error) {
        show([], messageOf(error));
      }
    });
    const unsubscribe = app.feed.subscribe({ intervalMs: 'text', draw: (frame) => ask(timeOn(axis, frame, app)) });
    return () => {
      isWanted = false;
      list.dispose();
      unsubscribe();
    };
  }, [app, source, axis, timeAxis, filter, level]);

  return (
    <div className="instrument log-lines">
      <div className="tools">
        <SearchInput label="Filter" placeholder="Filter, or -word to leave out" value={filter} onChange={setFilter} />
        <select aria-label="Lowest level" value={level} onChange={({ target }) => setLevel(target.value as LogLevel)}>
          {Object.entries(LEVEL_NAMES).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </select>
      </div>
      <div ref={scroller} className="lines" role="log" aria-live="off" aria-label="Lines" tabIndex={0}>
        <div />
      </div>
      <p ref={notice} className="empty" />
    </div>
  );
}
