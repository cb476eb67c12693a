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

export type Freshness = 'fresh' | 'stale' | 'missing';

export const valueOf = (reading: Reading | undefined): number => reading?.value ?? NaN;

/** The worst of them. */
export function freshnessOf(readings: (Reading | undefined)[]): Freshness {
  if (readings.some((reading) => Number.isNaN(valueOf(reading)))) return 'missing';
  return readings.some((reading) => reading!.isStale) ? 'stale' : 'fresh';
}

/** For a panel, whose parts each show their own. */
export function bestFreshnessOf(readings: (Reading | undefined)[]): Freshness {
  const each = new Set(readings.map((reading) => freshnessOf([reading])));
  return each.has('fresh') ? 'fresh' : each.has('stale') ? 'stale' : 'missing';
}

/** What a screen reader hears. */
export const spoken = (text: string, freshness: Freshness): string =>
  freshness === 'missing' ? 'No reading' : freshness === 'stale' ? `${text}, stale` : text;

/** A meter must have a number, so one without a reading rests at its minimum. */
export function setMeter(meter: Element, value: number, text: string, freshness: Freshness): void {
  setAttribute(meter, 'aria-valuenow', Number.isFinite(value) ? String(value) : meter.getAttribute('aria-valuemin')!);
  setAttribute(meter, 'aria-valuetext', spoken(text, freshness));
  setAttribute(meter, 'data-freshness', freshness);
}
