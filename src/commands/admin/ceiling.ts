import type { Mode, Permissions } from '../policy';
import { MODES } from '../policy';
import type { AdminState, Ceiling } from '../services/adminService';

export const ceilingOf = ({ record: { lock } }: AdminState): Ceiling | undefined =>
  lock && { ...lock.ceiling, assistant: lock.ceiling.assistant && !lock.isOperating };

export const isAbove = (mode: Mode, highest: Mode): boolean => MODES.indexOf(mode) > MODES.indexOf(highest);

export const capped = (wanted: Permissions, ceiling: Ceiling | undefined): Permissions =>
  ceiling
    ? {
        ...wanted,
        mode: isAbove(wanted.mode, ceiling.mode) ? ceiling.mode : wanted.mode,
        deviceControl: wanted.deviceControl && ceiling.deviceControl,
        runsMacros: wanted.runsMacros && ceiling.macros,
      }
    : wanted;
