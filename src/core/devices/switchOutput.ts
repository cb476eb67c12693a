// What the simulated switch shows.

export interface Port {
  name: string;
  description: string;
  isShut: boolean;
  hasLink: boolean;
  crcErrors: number;
}

export const BAD_PORT = { name: 'FastEthernet0/17', crcErrors: 9312 };

export const startPorts = (): Port[] =>
  Array.from({ length: 24 }, (_, i) => {
    const name = `FastEthernet0/${i + 1}`;
    const crcErrors = name === BAD_PORT.name ? BAD_PORT.crcErrors : 0;
    return { name, description: i % 5 === 3 ? '' : `Desk ${101 + i}`, isShut: false, hasLink: i % 5 !== 3, crcErrors };
  });

function details({ name, description, isShut, hasLink, crcErrors }: Port, index: number): string[] {
  const state = isShut ? 'administratively down' : hasLink ? 'up' : 'down';
  const packets = hasLink ? 48_211 * (index + 3) : 0;
  return [
    `${name} is ${state}, line protocol is ${state === 'up' ? 'up' : 'down'}`,
    `  Hardware is Fast Ethernet, address is 0200.5e10.00${(index + 1).toString(16).padStart(2, '0')}`,
    ...(description ? [`  Description: ${description}`] : []),
    `  MTU 1500 bytes, ${crcErrors ? 'Half' : 'Full'}-duplex, 100Mb/s`,
    `     ${packets} packets input, ${412 * packets} bytes`,
    `     ${crcErrors} input errors, ${crcErrors} CRC, 0 frame, 0 overrun`,
    `     ${2 * packets} packets output, ${977 * packets} bytes`,
    '     0 output errors, 0 collisions',
  ];
}

const summary = ({ name, description, isShut, hasLink }: Port): string =>
  name.replace('stEthernet', '').padEnd(10) +
  description.padEnd(20) +
  (isShut ? 'disabled' : hasLink ? 'connected' : 'notconnect');

const settings = ({ name, description, isShut }: Port): string[] => [
  `interface ${name}`,
  ...(description ? [` description ${description}`] : []),
  ...(isShut ? [' shutdown'] : []),
  '!',
];

/** By what follows `show`. Of two that a command abbreviates, the first is taken. */
export const reportsOf = (
  ports: Port[],
  hostname: string,
  added: string[],
  timeS: number,
): Record<string, string[]> => ({
  interfaces: ports.flatMap(details),
  'interfaces status': ['Port      Name                Status', ...ports.map(summary)],
  version: ['Simulated switch, version 1.0', `${hostname} uptime is ${Math.floor(timeS)} seconds`],
  'processes cpu': [
    `CPU utilization for five seconds: ${Math.round(14 + 8 * Math.sin(timeS / 3))}%/0%; one minute: 14%; five minutes: 13%`,
    ' PID  Runtime(ms)  Process',
    '   1         4120  Spanning Tree',
    '   2          388  Link Monitor',
  ],
  'running-config': [
    `hostname ${hostname}`,
    'enable secret 0 demo-enable',
    'snmp-server community demo-community RO',
    '!',
    ...ports.flatMap(settings),
    ...added,
    'end',
  ],
});
