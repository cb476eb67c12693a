// Gets to a control as someone without a pointer does.
import { expect } from '@playwright/test';

const MOST_KEYS = 150;

/** Runs in the page. The key that brings the focus nearer to `target`, or none once it is there. */
function nextKey(target) {
  const { activeElement } = document;
  // A search field keeps the keys while it points at an entry of its list.
  const pointedAt = activeElement.ariaActiveDescendantElement;
  const focused = pointedAt && activeElement !== target ? pointedAt : activeElement;
  if (focused === target) return undefined;
  const isAhead = focused.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING;
  const group = target.closest('[role=menu], [role=listbox], [role=tablist], [role=radiogroup]');
  if (!pointedAt && group && activeElement.ariaControlsElements?.includes(group)) return 'ArrowDown';
  if (!group?.contains(focused)) return isAhead ? 'Tab' : 'Shift+Tab';
  const [back, on] = group.role === 'tablist' ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
  return isAhead ? on : back;
}

/** Runs in the page. Why the focus on `element` cannot be seen, if it cannot. */
function focusFault(element) {
  // The terminal's keys go to a hidden field, and its screen shows the focus.
  const shown = element.closest('.terminal-screen:has(.xterm.focus)') ?? element;
  if (!shown.checkVisibility({ opacityProperty: true })) return 'it is transparent';
  const { left, top, width, height } = shown.getBoundingClientRect();
  const isOnTop = (share) => {
    const found = document.elementFromPoint(left + width / 2, top + height * share);
    return shown.contains(found) || found?.closest('label')?.control === shown;
  };
  if (![0.5, 0.1, 0.9].some(isOnTop)) return 'it is covered, or out of view';
  const hasRing = (each) => {
    const { outlineStyle, boxShadow, borderColor } = getComputedStyle(each);
    return outlineStyle !== 'none' || `${boxShadow}${borderColor}`.includes(ringColor);
  };
  const probe = document.body.appendChild(document.createElement('i'));
  probe.style.color = 'var(--focus)';
  const ringColor = getComputedStyle(probe).color;
  probe.remove();
  return [shown, shown.parentElement].some(hasRing) ? undefined : 'it has no ring';
}

/** Presses Tab and the arrows until `target` has the focus, which must show. */
export async function reach(target) {
  const { keyboard } = target.page();
  await expect(target).toBeEnabled();
  for (let count = 0, key; count < MOST_KEYS && (key = await target.evaluate(nextKey)); count++)
    await keyboard.press(key);
  expect(await target.evaluate(nextKey), `The keyboard reaches ${target}`).toBeUndefined();
  await expect.poll(() => target.evaluate(focusFault), `The focus shows on ${target}`).toBeUndefined();
}
