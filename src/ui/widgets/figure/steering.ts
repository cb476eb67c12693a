const KEY_STEP_PX = 30;
const KEY_ZOOM = 1.5;

export interface Steering {
  drag(rightPx: number, downPx: number): void;
  /** Above 1 is closer. */
  zoom(factor: number): void;
  reset(): void;
}

/** Calls back with the factor by which the wheel zooms out. Where the dashboard scrolls, the plain wheel is left to that. */
export function onWheel(
  element: HTMLElement,
  signal: AbortSignal,
  zoom: (factor: number, event: WheelEvent) => void,
): void {
  element.addEventListener(
    'wheel',
    (event) => {
      const scroller = element.closest('.tiles');
      if (!event.ctrlKey && scroller && scroller.scrollHeight > scroller.clientHeight) return;
      event.preventDefault();
      zoom(Math.exp(event.deltaY / 400), event);
    },
    { signal, passive: false },
  );
}

/** Keys that are pressed on the element itself, with no modifier but Shift. */
export function onKeys(element: HTMLElement, signal: AbortSignal, actions: Record<string, () => void>): void {
  element.addEventListener(
    'keydown',
    (event) => {
      const isPlain = event.target === element && !(event.ctrlKey || event.metaKey || event.altKey);
      const action = isPlain ? actions[event.key] : undefined;
      if (action) event.preventDefault();
      action?.();
    },
    { signal },
  );
}

/** Dragging or arrow keys move a view, the wheel or + and - zoom it, and a double click or Home puts it back. */
export function attachSteering(
  element: HTMLElement,
  signal: AbortSignal,
  steering: Steering,
  onChange: () => void,
): void {
  const then = (action: () => void) => (): void => {
    action();
    onChange();
  };
  let last: PointerEvent | undefined;
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    element.setPointerCapture(event.pointerId);
    last = event;
  };
  const move = (event: PointerEvent): void => {
    if (!element.hasPointerCapture(event.pointerId) || !last) return;
    steering.drag(event.clientX - last.clientX, event.clientY - last.clientY);
    last = event;
    onChange();
  };
  const reset = then(() => steering.reset());
  element.addEventListener('pointerdown', press, { signal });
  element.addEventListener('pointermove', move, { signal });
  element.addEventListener('dblclick', reset, { signal });
  onWheel(element, signal, (factor) => then(() => steering.zoom(1 / factor))());
  onKeys(element, signal, {
    ArrowLeft: then(() => steering.drag(KEY_STEP_PX, 0)),
    ArrowRight: then(() => steering.drag(-KEY_STEP_PX, 0)),
    ArrowUp: then(() => steering.drag(0, KEY_STEP_PX)),
    ArrowDown: then(() => steering.drag(0, -KEY_STEP_PX)),
    '+': then(() => steering.zoom(KEY_ZOOM)),
    '=': then(() => steering.zoom(KEY_ZOOM)),
    '-': then(() => steering.zoom(1 / KEY_ZOOM)),
    Home: reset,
  });
}
