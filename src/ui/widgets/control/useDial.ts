import { useRef, useState } from 'react';
import type { Control } from '../../../core/project/widgets/controls';
import { clamp } from '../../kit/clamp';
import type { Operating } from './useControl';

export interface Dial {
  step: number;
  position: number;
  /** From 0 to 1. */
  share: number;
  /** A dash, until anything is known. */
  text: string;
  /** Follows the hand, to the nearest step inside the range. */
  move: (value: number) => void;
  release: () => void;
}

/** What a slider and a knob share. Left alone it stands at what was last sent, or else at what the device says. */
export function useDial(operating: Operating, control: Control & { kind: 'slider' | 'knob' }): Dial {
  const { min, max, sendsOnRelease, step = 10 ** Math.floor(Math.log10((max - min) / 100)) } = control;
  const [held, setHeld] = useState<number>();
  const unreleased = useRef<number>(undefined);
  const known = [held, operating.value, operating.actual].find((each) => typeof each === 'number');
  const snapped = (value: number): number => {
    const steps = clamp(Math.round((value - min) / step), 0, Math.floor((max - min) / step + 1e-9));
    const decimals = clamp(9 - Math.floor(Math.log10(step)), 0, 100);
    return clamp(Number(Number((min + steps * step).toFixed(decimals)).toPrecision(15)), min, max);
  };
  const position = snapped(known ?? min);
  return {
    step,
    position,
    share: (position - min) / (max - min),
    text: known === undefined ? '–' : String(Number(known.toPrecision(known === position ? 15 : 6))),
    move(value) {
      const next = snapped(value);
      if (next === unreleased.current) return;
      setHeld((unreleased.current = next));
      if (!sendsOnRelease) operating.move(next);
    },
    release() {
      const last = unreleased.current;
      unreleased.current = undefined;
      if (last !== undefined)
        void operating
          .set(last)
          .then(() => setHeld((now) => (now === last && unreleased.current === undefined ? undefined : now)));
    },
  };
}
