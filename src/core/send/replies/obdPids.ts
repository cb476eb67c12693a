// Common PIDs of service 01, with the formulas of SAE J1979. The value is the data as one number, times `scale`, plus `add`.
import type { Query } from '../../project/decoding';

type Pid = [name: string, unit: string, bytes: number, scale: number, add?: number];

const PERCENT = 100 / 255;

export const OBD_PIDS: Record<string, Pid> = {
  '0104': ['Engine load', '%', 1, PERCENT],
  '0105': ['Coolant temperature', '°C', 1, 1, -40],
  '0106': ['Short-term fuel trim', '%', 1, 100 / 128, -100],
  '0107': ['Long-term fuel trim', '%', 1, 100 / 128, -100],
  '010A': ['Fuel pressure', 'kPa', 1, 3],
  '010B': ['Manifold pressure', 'kPa', 1, 1],
  '010C': ['Engine speed', 'rpm', 2, 1 / 4],
  '010D': ['Vehicle speed', 'km/h', 1, 1],
  '010E': ['Timing advance', '°', 1, 1 / 2, -64],
  '010F': ['Intake temperature', '°C', 1, 1, -40],
  '0110': ['Air flow', 'g/s', 2, 1 / 100],
  '0111': ['Throttle', '%', 1, PERCENT],
  '011F': ['Run time', 's', 2, 1],
  '012F': ['Fuel level', '%', 1, PERCENT],
  '0133': ['Barometric pressure', 'kPa', 1, 1],
  '0142': ['Module voltage', 'V', 2, 1 / 1000],
  '0146': ['Ambient temperature', '°C', 1, 1, -40],
  '015C': ['Oil temperature', '°C', 1, 1, -40],
  '015E': ['Fuel rate', 'L/h', 2, 1 / 20],
};

/** An ELM327 ignores spaces and case. */
export const compact = (text: string): string => text.replaceAll(' ', '').toUpperCase();

/** The name and unit of a query's channel. */
export function labelOf({ send, name, unit, item = 1 }: Query): { name: string; unit: string } {
  const [pidName, pidUnit] = OBD_PIDS[compact(send).slice(0, 4)] ?? [];
  return { name: name ?? pidName ?? (item > 1 ? `${send} ${item}` : send), unit: unit ?? pidUnit ?? '' };
}
