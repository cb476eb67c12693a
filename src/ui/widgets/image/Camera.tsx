import type { ReactNode } from 'react';
import { useEffect, useRef } from 'react';
import type { PictureAnswer } from '../../../core/engine/instrumentApi';
import { grouped, messageOf } from '../../../core/text';
import { useApp } from '../../app';
import { setAttribute, setText, spoken } from '../instrument/dom';
import { oneAtATime } from '../instrument/oneAtATime';
import { timeOn, useSource } from '../instrument/timeline';
import { showBitmap } from './Bitmap';
import { decodePicture } from './decodePicture';

const INTERVAL_MS = 30;
/** A camera that has gone quiet causes no frames, so it is asked this often whether its picture has become stale. */
const STALE_CHECK_MS = 1000;

function whyNone({ count, damaged }: PictureAnswer): string {
  if (count > 0) return 'No picture had come by this time.';
  if (damaged > 0) return 'Only damaged pictures have come. Bytes are being lost, so try a lower baud rate.';
  return "No picture yet. Have the device write a JPEG or PNG file's bytes, or choose a file in the widget's settings.";
}

/** The last whole picture in a source's bytes, at the timeline's time. */
export function Camera({ wanted, className }: { wanted: string | undefined; className: string }): ReactNode {
  const app = useApp();
  const { source, axis } = useSource(wanted);
  const root = useRef<HTMLDivElement>(null);

  useEffect(() => {
    const element = root.current!;
    const [canvas, caption, notice] = [...element.children] as [HTMLCanvasElement, Element, Element];
    const showNone = (why: string): void => {
      canvas.hidden = true;
      setText(caption, '');
      setText(notice, why);
      setAttribute(element, 'data-freshness', 'fresh');
    };
    if (!source) return showNone("There is no such source. Choose one in the widget's settings.");
    let isWanted = true;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let shown: { key: string; size: string } | undefined;

    const show = async (atS: number | undefined): Promise<void> => {
      const answer = await app.instruments.picture({ source, atS, seen: shown?.key });
      const { picture, count, damaged } = answer;
      const bitmap = picture?.bytes && (await decodePicture(picture.bytes).catch(() => undefined));
      if (!isWanted) return;
      if (!picture) {
        shown = undefined;
        return showNone(whyNone(answer));
      }
      if (picture.bytes) shown = { key: picture.key, size: bitmap ? `${bitmap.width} × ${bitmap.height}` : '' };
      if (!shown?.size) return showNone(`Picture ${grouped(picture.number)} is damaged, or too large to show.`);
      if (bitmap) showBitmap(canvas, bitmap);
      bitmap?.close();
      const freshness = picture.isStale ? 'stale' : 'fresh';
      const place = `${grouped(picture.number)} of ${grouped(count)}`;
      canvas.hidden = false;
      setText(notice, '');
      setText(caption, `${place} · ${shown.size}${damaged > 0 ? ` · ${grouped(damaged)} damaged` : ''}`);
      setAttribute(canvas, 'aria-label', spoken(`Picture ${place}`, freshness));
      setAttribute(element, 'data-freshness', freshness);
      if (atS === undefined && !picture.isStale) timer = setTimeout(ask, STALE_CHECK_MS, atS);
    };
    const ask = oneAtATime(async (atS: number | undefined) => {
      clearTimeout(timer);
      await show(atS).catch((error: unknown) => isWanted && showNone(messageOf(error)));
    });
    const unsubscribe = app.feed.subscribe({ intervalMs: INTERVAL_MS, draw: (frame) => ask(timeOn(axis, frame, app)) });
    return () => {
      isWanted = false;
      clearTimeout(timer);
      unsubscribe();
    };
  }, [app, source, axis]);

  return (
    <div ref={root} className={className}>
      <canvas role="img" aria-label="Picture" hidden />
      <p className="caption" />
      <p className="empty" />
    </div>
  );
}
