// Writing to the page costs a layout even if nothing differs, so these look first.
import type { Reading } from '../../../core/engine/api';

/** The text's node is kept, because a new one has styles worked out again. */
export function setText(element: Element, text: string): void {
  if (element.textContent === text) return;
  if (text && element.firstChild) element.firstChild.nodeValue = text;
  else element.textContent = text;
}

export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

/** Keeps the length of the longest text so far in `--longest`, for a width that does not jump with the digits. */
export function noteLongest({ style }: HTMLElement, { length }: string): void {
  if (length > Number(style.getPropertyValue('--longest'))) style.setProperty('--longest', String(length));
}

/** From the best to the worst. At a `gap` the device did send something, such as a meter's overload, but no number. */
const FRESHNESS = ['fresh', 'stale', 'gap', 'missing'] as const;
export type Freshness = (typeof FRESHNESS)[number];

export const valueOf = (reading: Reading | undefined): number => reading?.value ?? NaN;

function rankOf(reading: Reading | undefined): number {
  if (!reading) return FRESHNESS.indexOf('missing');
  if (Number.isNaN(reading.value)) return FRESHNESS.indexOf(reading.isStale ? 'missing' : 'gap');
  return FRESHNESS.indexOf(reading.isStale ? 'stale' : 'fresh');
}

/** The worst of them. */
export const freshnessOf = (readings: (Reading | undefined)[]): Freshness =>
  FRESHNESS[Math.max(0, ...readings.map(rankOf))]!;

/** For a panel, whose parts each show their own. */
export const bestFreshnessOf = (readings: (Reading | undefined)[]): Freshness =>
  FRESHNESS[Math.min(...readings.map(rankOf))] ?? 'missing';

/** What a screen reader hears. */
export const spoken = (text: string, freshness: Freshness): string =>
  ({ fresh: text, stale: `${text}, stale`, gap: 'Overload or gap', missing: 'No reading' })[freshness];

/** A meter must have a number, so one without a reading rests at its minimum. */
export function setMeter(meter: Element, value: number, text: string, freshness: Freshness): void {
  setAttribute(meter, 'aria-valuenow', Number.isFinite(value) ? String(value) : meter.getAttribute('aria-valuemin')!);
  setAttribute(meter, 'aria-valuetext', spoken(text, freshness));
  setAttribute(meter, 'data-freshness', freshness);
}
