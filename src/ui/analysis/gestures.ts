import type { CanvasView, Picked, Place } from './canvasView';

const WHEEL_PX_PER_DOUBLING = 300;
/** Of the plot's width. A shorter drag is a click. */
const LEAST_DRAG = 0.005;
const STEPS: Record<string, Place> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const LONG_STEP = 0.05;

/**
 * With `pick`, a drag picks a range, Shift and a drag pans, and the wheel zooms. Without it, as in a tile or the chat, a
 * drag pans and the wheel is left to scroll unless Ctrl is held.
 */
export function steer(
  element: HTMLElement,
  view: CanvasView,
  signal: AbortSignal,
  pick?: (picked: Picked) => void,
): void {
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => element.addEventListener(type, listener, { signal, passive: false });
  let drag: { from: Place; isPanning: boolean; hasMoved: boolean } | undefined;

  on('pointerdown', (event) => {
    if (event.button > 1) return;
    element.setPointerCapture(event.pointerId);
    drag = { from: view.placeOf(event), isPanning: !pick || event.shiftKey || event.button === 1, hasMoved: false };
  });
  on('pointermove', (event) => {
    const place = view.placeOf(event);
    view.point(place);
    if (!drag) return;
    const [dx, dy] = [drag.from[0] - place[0], drag.from[1] - place[1]];
    drag.hasMoved ||= Math.abs(dx) > LEAST_DRAG;
    if (drag.isPanning) {
      view.look([dx, dy], [1 + dx, 1 + dy]);
      drag.from = place;
    } else if (drag.hasMoved) pick!(view.between(drag.from, place));
  });
  on('pointerup', () => {
    if (drag && !drag.isPanning && !drag.hasMoved) pick!({});
  });
  on('lostpointercapture', () => (drag = undefined));
  on('pointerleave', () => view.point(undefined));
  on('dblclick', () => view.showAll());
  on('wheel', (event) => {
    if (!pick && !event.ctrlKey) return;
    event.preventDefault();
    view.zoomBy(2 ** (-event.deltaY / WHEEL_PX_PER_DOUBLING), view.placeOf(event));
  });
  on('keydown', (event) => {
    const [step, place] = [STEPS[event.key], view.cursorPlace()];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step && place && event.shiftKey) view.point([place[0] + step[0] * LONG_STEP, place[1] + step[1] * LONG_STEP]);
    else if (step) view.step(...step);
    else if (event.key === '+' || event.key === '=') view.zoomIn();
    else if (event.key === '-') view.zoomBy(0.5);
    else if (event.key === '0') view.showAll();
    else if (event.key === '[' && place) pick?.(view.pickAtCursor('from'));
    else if (event.key === ']' && place) pick?.(view.pickAtCursor('to'));
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
}
