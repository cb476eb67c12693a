// What menus say about the simulated devices. Their code is in simulators.ts, which only the engine loads.

export const DEMO_GROUPS = {
  showcase: 'Whole dashboards',
  prints: 'Demos that print readings',
  obeys: 'Demos that take commands',
};
type DemoGroup = keyof typeof DEMO_GROUPS;

interface Demo {
  group: DemoGroup;
  title: string;
  description: string;
}

const demo = (group: DemoGroup, title: string, description: string): Demo => ({ group, title, description });

export const DEMOS = {
  drone: demo('showcase', 'Drone', 'Attitude, map, 3D path and flight modes'),
  rig: demo('showcase', 'Vibration rig', 'Scope and spectra. Break a bearing'),
  plant: demo('showcase', 'Tank plant', 'A process screen, controls and alarms'),
  greenhouse: demo('prints', 'Greenhouse', 'Labels and units, with a sensor that drops out'),
  imu: demo('prints', 'Motion sensor', 'JSON lines from six axes'),
  scope: demo('prints', 'Fast signals', '10,000 lines a second, with one-sample glitches'),
  gps: demo('prints', 'GPS receiver', 'NMEA sentences'),
  packet: demo('prints', 'Binary packet', 'Frames with a CRC, for Sonde to work out'),
  motor: demo('obeys', 'Motor', 'CSV with a header. It obeys “speed 1500”'),
  pid: demo('obeys', 'PID loop', 'A step response at 1 kHz. It obeys “kp 150”'),
  can: demo('obeys', 'CAN bus', 'An electric kart behind an SLCAN adapter'),
  meter: demo('obeys', 'SCPI meter', 'It answers “MEAS:VOLT?”. Add a poll under Senders'),
  modbus: demo('obeys', 'Modbus pump', 'A drive and a power meter, as units 1 and 2'),
  mqtt: demo('obeys', 'MQTT broker', 'Topics of a house. Then switch to your own broker'),
  telemetry: demo('obeys', 'WebSocket telemetry', 'JSON from a rover. Then switch to your own device'),
  switch: demo('obeys', 'Network switch', 'A console with a pager, and one bad port'),
};

export type DemoName = keyof typeof DEMOS;
export const DEMO_NAMES = Object.keys(DEMOS) as DemoName[];
