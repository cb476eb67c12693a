import type { App } from '../../app';
import { navigationKeys, showPart, zoom } from '../../dashboard/navigation';
import { onWheel } from '../figure/steering';

const DRAG_THRESHOLD_PX = 4;

/** Drag pans, Shift+drag zooms to a range, the wheel zooms, and a double click goes live or shows all. */
export function attachGestures(
  app: App,
  axis: string,
  focusable: HTMLElement,
  area: HTMLElement,
  signal: AbortSignal,
): void {
  const fractionAt = ({ clientX }: MouseEvent): number =>
    (clientX - area.getBoundingClientRect().left) / area.clientWidth;

  area.addEventListener(
    'pointerdown',
    (down) => {
      if (down.button !== 0 || (down.target as Element).role === 'slider') return;
      const range = app.feed.rangeOf(axis);
      if (app.view.getState().axis !== axis) app.act('view.show', { axis });
      const start = fractionAt(down);
      const band = down.shiftKey
        ? area.appendChild(Object.assign(document.createElement('div'), { className: 'zoom-band' }))
        : undefined;
      const drag = new AbortController();
      let end: number | undefined;
      const move = (event: PointerEvent): void => {
        if (end === undefined && Math.abs(event.clientX - down.clientX) < DRAG_THRESHOLD_PX) return;
        end = fractionAt(event);
        if (band)
          Object.assign(band.style, {
            left: `${Math.min(start, end) * 100}%`,
            width: `${Math.abs(end - start) * 100}%`,
          });
        else showPart(app, axis, range, start - end, 1 + start - end);
      };
      const finish = (): void => {
        drag.abort();
        band?.remove();
        if (band && end !== undefined) showPart(app, axis, range, Math.min(start, end), Math.max(start, end));
      };
      area.setPointerCapture(down.pointerId);
      area.addEventListener('pointermove', move, { signal: drag.signal });
      area.addEventListener('lostpointercapture', finish, { signal: drag.signal });
    },
    { signal },
  );

  onWheel(area, signal, (factor, event) => zoom(app, axis, factor, fractionAt(event)));
  area.addEventListener('dblclick', () => app.act('view.live', { axis }), { signal });
  const navigate = navigationKeys(app, axis);
  // A measuring cursor has arrow keys of its own, and is dragged by itself.
  focusable.addEventListener('keydown', (event) => event.target === focusable && navigate(event), { signal });
}
