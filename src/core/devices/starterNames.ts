/** Each names a demo device, and the ready-made project around it. */
export const SHOWCASE_NAMES = ['drone', 'rig', 'plant'] as const;
export const STARTER_NAMES = [
  ...SHOWCASE_NAMES,
  'imu',
  'gps',
  'scope',
  'packet',
  'pid',
  'mqtt',
  'telemetry',
  'can',
  'modbus',
] as const;
export type StarterName = (typeof STARTER_NAMES)[number];
