import type { ReactNode } from 'react';
import { useEffect, useRef, useState } from 'react';
import type { ProbeKind } from '../../../core/engine/probes/api';
import { useApp } from '../../app';
import { useColorResolver } from '../../kit/colors';
import { setText } from '../instrument/dom';
import { pictureOf } from '../plot/picture';
import type { Showing, Words } from './showing';
import { presenter } from './showing';
import type { Drawing, Stage } from './stage';
import './figure.css';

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
  renderBeside?: (drawing: Made) => ReactNode;
}

const staleMarkOf = ({ isStale, lack }: Words): string => (isStale && !lack ? 'Stale' : '');

/** A canvas that the feed draws on, over a line that says what it shows. None of that passes through React. */
export function Figure<Made extends Drawing, Kind extends ProbeKind>(props: Props<Made, Kind>): ReactNode {
  const { id, label, isInteractive = false, hasFoot = true, create, show, children, renderBeside } = props;
  const { feed, pictures } = useApp();
  const resolveColor = useColorResolver();
  const area = useRef<HTMLDivElement>(null);
  const lack = useRef<HTMLParagraphElement>(null);
  const stale = useRef<HTMLSpanElement>(null);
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
    const present = presenter(showing);
    let words: Words | undefined;
    const unsubscribe = feed.subscribe<Kind>({
      ...showing,
      draw: (frame) => void (words = present(frame) ?? words),
      write() {
        if (!words || !lack.current) return;
        stage.element.classList.toggle('stale', words.isStale);
        setText(lack.current, words.lack);
        if (stale.current) setText(stale.current, staleMarkOf(words));
        if (readout.current) setText(readout.current, words.readout);
        if (notes.current) setText(notes.current, words.notes);
      },
    });
    pictures.set(id, async () => {
      await feed.catchUp();
      if (words?.lack) throw new Error(`${id} has nothing to show. ${words.lack}`);
      const said = [words && staleMarkOf(words), words?.readout, words?.notes].flatMap((text) =>
        text ? { text } : [],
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
      {made && renderBeside?.(made.drawing)}
      {hasFoot && (
        <div className="figure-foot">
          <p onPointerEnter={({ currentTarget }) => (currentTarget.title = currentTarget.innerText)}>
            <span ref={stale} className="figure-stale" />
            <span ref={readout} className="figure-readout" /> <span ref={notes} className="figure-notes" />
          </p>
          {children}
        </div>
      )}
    </div>
  );
}
