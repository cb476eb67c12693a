import type { Control } from '../project/widgets/controls';
import type { ControlValue } from './api';

/** Of a step, which leaves room for rounding. */
const STEP_TOLERANCE = 1e-6;

/** What a control puts in its payload when it is set to `given`. It throws for whatever a hand could not set it to. */
export function valueFor(control: Control, given: ControlValue | boolean | undefined): ControlValue | undefined {
  switch (control.kind) {
    case 'button':
      return undefined;
    case 'toggle':
      if (typeof given !== 'boolean') throw new Error('value: a toggle takes true or false.');
      return given ? (control.on ?? 1) : (control.off ?? 0);
    case 'select': {
      const { choices } = control;
      const choice =
        choices.find(({ value }) => String(value) === String(given)) ??
        choices.find(({ label }) => label && label === given);
      if (!choice)
        throw new Error(`value: choose from ${choices.map(({ value }) => JSON.stringify(value)).join(', ')}.`);
      return choice.value;
    }
    case 'text':
      if (typeof given !== 'string') throw new Error('value: a text box takes a string.');
      // A line end would begin a second command.
      if (/\p{Cc}/u.test(given)) throw new Error('The text has a line end or another control character. Take it out.');
      return given;
    case 'slider':
    case 'knob':
    case 'number': {
      const { min, max, step } = control;
      if (typeof given !== 'number') throw new Error('value: it takes a number.');
      if (given < (min ?? given)) throw new Error(`${given} is below the minimum, ${min}.`);
      if (given > (max ?? given)) throw new Error(`${given} is above the maximum, ${max}.`);
      const steps = step ? (given - (min ?? 0)) / step : 0;
      if (Math.abs(steps - Math.round(steps)) > STEP_TOLERANCE)
        throw new Error(`${given} is not on a step. It goes in steps of ${step} from ${min ?? 0}.`);
      return given;
    }
  }
}
