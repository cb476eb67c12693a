// Which reads cover a map.
import type { ModbusConfig, ModbusPoll } from '../project/modbus';
import type { Span } from './frames';
import { TABLES } from './frames';
import type { Point } from './registers';
import { pointNamed, pointsOf } from './registers';

export interface Read extends Span {
  points: Point[];
}

export const LONGEST_READ = 125;
/** At this length a hole costs about as many bytes as another request and its reply. */
export const LONGEST_HOLE = 8;
const BITS_PER_REGISTER = 16;

function merged(points: Point[], longestRead: number, longestHole: number): Read[] {
  const reads: Read[] = [];
  const sorted = points.toSorted(
    (a, b) => a.unitId - b.unitId || a.table.localeCompare(b.table) || a.address - b.address,
  );
  for (const point of sorted) {
    const { unitId, table, address, count } = point;
    const size = TABLES[table].isBits ? BITS_PER_REGISTER : 1;
    const last = reads.at(-1);
    const isNear =
      last?.unitId === unitId &&
      last.table === table &&
      address - (last.address + last.count) <= longestHole * size &&
      address + count - last.address <= Math.max(last.count, longestRead * size);
    if (isNear) {
      last.count = Math.max(last.count, address + count - last.address);
      last.points.push(point);
    } else reads.push({ unitId, table, address, count, points: [point] });
  }
  return reads;
}

/** No value is ever spread over two reads, which could give halves of different moments. */
export function planReads(config: ModbusConfig, { only, longestRead, longestHole }: ModbusPoll): Read[] {
  const points = (only?.map((name) => pointNamed(config, name)) ?? pointsOf(config)).filter(
    ({ access }) => access !== 'w',
  );
  if (points.length === 0) throw new Error('The map has no register to read. Add one first.');
  return merged(points, longestRead ?? LONGEST_READ, longestHole ?? LONGEST_HOLE);
}

export const splitAtHoles = ({ points }: Read): Read[] => merged(points, LONGEST_READ, 0);

/** Smaller reads for one that a device has refused: without its holes, or else in halves. One value's read stays whole. */
export function split(read: Read): Read[] {
  const runs = splitAtHoles(read);
  if (runs.length > 1) return runs;
  const addresses = [...new Set(read.points.map(({ address }) => address))];
  const middle = addresses[addresses.length >> 1]!;
  return [true, false].flatMap((isLow) =>
    splitAtHoles({ ...read, points: read.points.filter(({ address }) => address < middle === isLow) }),
  );
}
