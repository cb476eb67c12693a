import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import type { ProbeKind } from '../../../core/engine/probes/api';
import { useApp } from '../../app';
import { useColorResolver } from '../../kit/colors';
import type { Share, Subscription } from '../../live/liveFeed';
import type { Caption } from '../plot/picture';
import { pictureOf } from '../plot/picture';
import type { Drawing, Stage } from './stage';
import './figure.css';

/** Half an answer is not drawn over a whole one, unless the rest takes this long. */
const PARTIAL_AFTER_MS = 250;

/** What a figure says about what it has drawn. */
export interface Remarks {
  readout?: string | undefined;
  /** What the picture rests on, and what it leaves out. */
  notes?: (string | false | undefined)[];
  /** Why there is nothing to see. By default, why no probe has an answer. */
  lack?: string | undefined;
  isStale?: boolean;
}

export interface Showing<Kind extends ProbeKind> extends Omit<Subscription<Kind>, 'draw'> {
  draw(frame: Share<Kind>): Remarks | undefined;
  /** The title and the key of a saved picture. */
  captions: Caption[];
}

interface Props<Made extends Drawing, Kind extends ProbeKind> {
  id: string;
  /** For those who cannot see it: what it is, and its keys. */
  label: string;
  isInteractive?: boolean;
  hasFoot?: boolean;
  /** Both of these must keep their identity. `signal` aborts when what `show` set up is replaced. */
  create: (stage: Stage) => Made;
  show: (drawing: Made, stage: Stage, signal: AbortSignal) => Showing<Kind>;
  /** Controls in the foot. */
  children?: ReactNode;
  beside?: (drawing: Made) => ReactNode;
}

export function write(element: HTMLElement | null | undefined, text: string): void {
  if (element && element.textContent !== text) element.textContent = text;
}

/** A canvas that the feed draws on, over a line that says what it shows. None of that passes through React. */
export function Figure<Made extends Drawing, Kind extends ProbeKind>(props: Props<Made, Kind>): ReactNode {
  const { id, label, isInteractive = false, hasFoot = true, create, show, children, beside } = props;
  const { feed, pictures } = useApp();
  const resolveColor = useColorResolver();
  const area = useRef<HTMLDivElement>(null);
  const lack = useRef<HTMLParagraphElement>(null);
  const readout = useRef<HTMLSpanElement>(null);
  const notes = useRef<HTMLSpanElement>(null);
  const [made, setMade] = useState<{ drawing: Made; stage: Stage }>();

  useEffect(() => {
    const stage = { element: area.current!, resolveColor, feed };
    const drawing = create(stage);
    setMade({ drawing, stage });
    return () => drawing.destroy();
  }, [create, feed, resolveColor]);

  useEffect(() => {
    if (!made) return undefined;
    const { drawing, stage } = made;
    const stop = new AbortController();
    const showing = show(drawing, stage, stop.signal);
    let wholeMs = performance.now();
    let wasPending = false;
    const unsubscribe = feed.subscribe<Kind>({
      ...showing,
      draw(frame, isTextDue) {
        const { probes } = frame;
        if (!wasPending) wholeMs = performance.now();
        wasPending = probes.some((probed) => probed?.isPending);
        if (wasPending && performance.now() - wholeMs < PARTIAL_AFTER_MS) return;
        const remarks = showing.draw(frame) ?? {};
        if (!isTextDue) return;
        const isStale = remarks.isStale ?? probes.some((probed) => probed?.isStale);
        const why = remarks.lack ?? (probes.some((probed) => probed?.answer) ? undefined : probes[0]?.lack);
        const said = why ? [] : [isStale && 'Stale', wasPending && 'Working…', ...(remarks.notes ?? [])];
        write(lack.current, why ?? '');
        write(readout.current, why ? '' : (remarks.readout ?? ''));
        write(notes.current, said.filter(Boolean).join(' · '));
        stage.element.classList.toggle('stale', isStale);
      },
    });
    pictures.set(id, async () => {
      await feed.catchUp();
      const said = [readout, notes].flatMap(({ current }) =>
        current?.textContent ? { text: current.textContent } : [],
      );
      const ink = { ground: stage.resolveColor('surface'), text: stage.resolveColor('text') };
      return pictureOf(drawing.canvas, [...showing.captions, ...said], ink);
    });
    return () => {
      stop.abort();
      unsubscribe();
      pictures.delete(id);
    };
  }, [made, show, feed, pictures, id]);

  return (
    <div className="figure">
      <div
        ref={area}
        className="figure-area"
        aria-label={label}
        {...(isInteractive ? { role: 'application', tabIndex: 0 } : { role: 'img' })}
      />
      <p ref={lack} className="figure-lack" />
      {made && beside?.(made.drawing)}
      {hasFoot && (
        <div className="figure-foot">
          <p onPointerEnter={({ currentTarget }) => (currentTarget.title = currentTarget.innerText)}>
            <span ref={readout} className="figure-readout" /> <span ref={notes} className="figure-notes" />
          </p>
          {children}
        </div>
      )}
    </div>
  );
}
