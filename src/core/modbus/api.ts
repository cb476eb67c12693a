import type { Sender } from '../engine/api';
import type { Bus } from './registers';
import type { Outcome } from './replies';

/** `isUnsure`: one copy of a write came back, and nothing has shown yet whether the adapter echoes. */
export type Answer = Outcome & { isUnsure?: boolean };

export interface RegisterReading {
  name: string;
  /** Nothing, unless the last read gave one. */
  value: number | undefined;
  /** `Good`, `Not read`, `Old`, `Write only`, or what went wrong in a word or two. */
  quality: string;
  reason?: string;
}

/** Modbus, as the page sees it across the worker boundary. */
export interface ModbusApi {
  /** Sends one request in turn with the polls, and waits for its reply. */
  askModbus(source: string, bus: Bus, frame: Uint8Array, sender: Sender): Promise<Answer>;
  modbusReadings(source: string): Promise<RegisterReading[]>;
}
