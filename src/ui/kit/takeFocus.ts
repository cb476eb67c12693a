/** As a `ref`, it focuses its element when that appears. */
export const takeFocus = (element: HTMLElement | null): void => element?.focus();
