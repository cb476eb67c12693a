import { roundStep } from '../../../core/roundStep';
import { valueOn } from '../figure/rulers';
import { onKeys } from '../figure/steering';
import type { Sweep } from './showScope';

const LEVEL_STEPS = { key: 40, click: 200 };

/** A double click or the up and down keys set the trigger's level. Plus and minus step the sweep through 1, 2 and 5. */
export function attachKnobs(
  { focusable, area }: Record<'focusable' | 'area', HTMLElement>,
  signal: AbortSignal,
  sweepNow: () => Sweep | undefined,
  change: (patch: { level: number } | { spanS: number }) => void,
): void {
  const setLevel = (steps: number, wanted: (sweep: Sweep, step: number) => number): void => {
    const sweep = sweepNow();
    if (!sweep) return;
    const step = roundStep((sweep.scale.max - sweep.scale.min) / steps);
    change({ level: Number((Math.round(wanted(sweep, step) / step) * step).toPrecision(15)) });
  };
  const stretch = (factor: number) => (): void => {
    const { range } = sweepNow() ?? {};
    if (range) change({ spanS: Number(roundStep((range.toS - range.fromS) * factor).toPrecision(1)) });
  };
  area.addEventListener(
    'dblclick',
    ({ clientY }) => {
      const { bottom, height } = area.getBoundingClientRect();
      setLevel(LEVEL_STEPS.click, ({ scale }) => valueOn(scale, (bottom - clientY) / height));
    },
    { signal },
  );
  onKeys(focusable, signal, {
    ArrowUp: () => setLevel(LEVEL_STEPS.key, ({ level }, step) => level + step),
    ArrowDown: () => setLevel(LEVEL_STEPS.key, ({ level }, step) => level - step),
    '+': stretch(0.39),
    '=': stretch(0.39),
    '-': stretch(1.5),
  });
}
