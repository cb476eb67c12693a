import type { RefObject } from 'react';
import { useEffect } from 'react';

/** Menus and dialogs hand the focus back in the next frame, and get the first try. */
const GRACE_MS = 80;

const lineageOf = (element: HTMLElement | null): HTMLElement[] =>
  element ? [element, ...lineageOf(element.parentElement)] : [];

function focusPlace(place: HTMLElement): void {
  if (!place.hasAttribute('tabindex')) {
    place.tabIndex = -1;
    place.toggleAttribute('data-holds-focus', true);
    const letGo = (): void => ['tabindex', 'data-holds-focus'].forEach((name) => place.removeAttribute(name));
    place.addEventListener('blur', letGo, { once: true });
  }
  place.focus({ preventScroll: true });
}

/**
 * When the focused element goes away, the focus moves to what is left around it, so that Tab carries on from there.
 * It never moves to another button, which a second Enter would press unseen.
 */
export function useFocusKeeper(root: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    let lineage: HTMLElement[] = [];
    let timer: number | undefined;
    const rescue = (): void => {
      const place = lineage.find((each) => each.isConnected);
      if (place && place !== lineage[0] && document.activeElement === document.body) focusPlace(place);
    };
    const observer = new MutationObserver(() => {
      if (lineage[0]!.isConnected) return;
      clearTimeout(timer);
      timer = window.setTimeout(rescue, GRACE_MS);
    });
    const follow = ({ target }: FocusEvent): void => {
      lineage = lineageOf(target as HTMLElement);
      observer.disconnect();
      // The body is among them, so a dialog that closes after its opener has gone is noticed too.
      for (const ancestor of lineage.slice(1)) observer.observe(ancestor, { childList: true });
    };
    const element = root.current!;
    element.addEventListener('focusin', follow);
    return () => {
      element.removeEventListener('focusin', follow);
      observer.disconnect();
      clearTimeout(timer);
    };
  }, [root]);
}
