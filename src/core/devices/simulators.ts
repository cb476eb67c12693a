import { canBus } from './canBus';
import type { DemoName } from './demos';
import type { SimulatedDevice } from './device';
import { drone } from './drone';
import { meter } from './meter';
import { modbusBus } from './modbusBus';
import { broker, telemetry } from './networkDevices';
import { switchDemo } from './switch';
import { plant } from './plant';
import { rig } from './rig';
import { gps, packet, pid } from './starterDevices';
import { greenhouse, imu, motor, scope } from './textDevices';

export const SIMULATORS: Record<DemoName, () => SimulatedDevice> = {
  drone,
  rig,
  plant,
  greenhouse,
  imu,
  scope,
  gps,
  packet,
  motor,
  pid,
  can: canBus,
  meter,
  modbus: modbusBus,
  mqtt: broker,
  telemetry,
  switch: switchDemo,
};
