/** Why a request gave no value. `label` is for a table's cell. Neither quotes the device. */
export interface Fault {
  label: string;
  reason: string;
  /** The code with which the device refused. */
  exception?: number;
}

const EXCEPTIONS: Record<number, [label: string, reason: string]> = {
  1: ['Function refused', 'The device does not have this function. Check the table, or how it wants to be written to.'],
  2: ['No such address', 'The device has no such address. Check the table, and whether the manual counts from 0 or 1.'],
  3: ['Value refused', 'The device does not accept this value, or this many registers at once.'],
  4: ['Device failure', 'The device failed while it carried out the request.'],
  5: ['Still working', 'The device took the request, and needs long to finish it.'],
  6: ['Busy', 'The device is busy. Ask again later.'],
  7: ['Declined', 'The device cannot do this now.'],
  8: ['Memory error', 'The device found an error in its memory.'],
  10: ['No route', 'The gateway has no route to this unit. Check the unit ID and the gateway.'],
  11: ['No reply', 'The gateway got no reply from this unit. Check the unit ID and the wiring behind the gateway.'],
};

export function refusal(exception: number): Fault {
  const [label, reason] = EXCEPTIONS[exception] ?? ['Refused', "The device refused, with a code of its maker's own."];
  return { label, reason: `${reason} (Exception ${exception})`, exception };
}

/** The refusal is a gateway's, and says that no device is there. */
export const isFromGateway = ({ exception }: Fault): boolean => exception === 10 || exception === 11;

export const NO_REPLY = 'No reply';

export const silence = (unitId: number): Fault => ({
  label: NO_REPLY,
  reason: `Unit ${unitId} did not answer in time. Check the unit ID, the framing, the baud rate and parity, and the A and B wires.`,
});

export const FAULTS = {
  crc: { label: 'CRC error', reason: 'The reply failed its CRC. Check the wiring, the termination and the parity.' },
  garbled: {
    label: 'Garbled',
    reason: 'Bytes came that are no reply. Check the framing, baud rate and parity, and that no two units share an ID.',
  },
  short: { label: 'Cut short', reason: 'The reply was cut short. Check the wiring, or raise the timeout.' },
  misfit: { label: 'Wrong reply', reason: 'The reply does not fit the request: its unit, function or size differs.' },
  altered: { label: 'Wrong reply', reason: 'The reply does not repeat the address and value that were written.' },
  notANumber: {
    label: 'Not a number',
    reason: 'The registers hold NaN or infinity. The device has no reading, or the word order is wrong.',
  },
  oddSize: { label: 'Odd size', reason: 'A float this huge or tiny usually means a wrong word order or address.' },
} satisfies Record<string, Fault>;
