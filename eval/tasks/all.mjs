import { ALARMS } from './alarms.mjs';
import { ANALYSIS } from './analysis.mjs';
import { BUSES } from './buses.mjs';
import { CONSOLES } from './consoles.mjs';
import { CONTROLS } from './controls.mjs';
import { DASHBOARDS } from './dashboards.mjs';
import { DECODING } from './decoding.mjs';
import { DIAGNOSIS } from './diagnosis.mjs';
import { EXTENSIONS } from './extensions.mjs';
import { PLANTED } from './planted.mjs';

const AREAS = { DECODING, DASHBOARDS, CONTROLS, ALARMS, ANALYSIS, DIAGNOSIS, CONSOLES, PLANTED, BUSES, EXTENSIONS };

export const TASKS = Object.entries(AREAS).flatMap(([area, tasks]) =>
  Object.entries(tasks).map(([name, prepare]) => ({ area: area.toLowerCase(), name, prepare })),
);
