import type { Notice } from '../core/engine/api';

export const UNPLUGGED_NOTICE: Notice = {
  code: 'unplugged',
  message:
    'The device was unplugged. Plug it back in and reading resumes. If it does not, the browser has forgotten it: choose the port again.',
};
export const RELEASED_NOTICE: Notice = {
  code: 'released',
  message: 'The port is free for flashing. Sonde leaves it alone until you resume.',
};
export const STUCK_NOTICE: Notice = {
  code: 'busy',
  message: 'The system did not confirm that the link has closed. If it cannot be opened again, replug the device.',
};
