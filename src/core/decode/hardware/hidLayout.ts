import { LIMITS } from '../../limits';
import { Shape } from '../messageWriter';
import { unitOf, usageName } from './hidNames';

/** What is read of WebHID's HIDReportItem. What is missing is zero or false. */
export interface ReportItem {
  reportSize?: number;
  reportCount?: number;
  isConstant?: boolean;
  isArray?: boolean;
  isRange?: boolean;
  hasNull?: boolean;
  usages?: number[];
  usageMinimum?: number;
  usageMaximum?: number;
  logicalMinimum?: number;
  logicalMaximum?: number;
  physicalMinimum?: number;
  physicalMaximum?: number;
  unitExponent?: number;
  unitSystem?: string;
  unitFactorLengthExponent?: number;
  unitFactorMassExponent?: number;
  unitFactorTimeExponent?: number;
  unitFactorTemperatureExponent?: number;
  unitFactorCurrentExponent?: number;
  unitFactorLuminousIntensityExponent?: number;
}

export interface InputReport {
  reportId?: number;
  items?: ReportItem[];
}

export interface ReportField {
  name: string;
  unit: string;
  /** The plot that it goes on. */
  featured: string;
  firstBit: number;
  bitCount: number;
  /** From the field's bits, read as an unsigned number. */
  valueOf(bits: number): number;
}

export interface ReportLayout {
  fields: ReportField[];
  shape: Shape;
}

const WIDEST_FIELD_BITS = 32;
const AXIS = /^(?:[XYZ]|[RV][xyz]|Slider|Dial|Wheel|Rudder|Throttle)$/;
const FACTORS = ['Length', 'Mass', 'Time', 'Temperature', 'Current', 'LuminousIntensity'] as const;

/** Many descriptors write a maximum of 255 in one byte, which reads as -1. */
const mended = (minimum: number, maximum: number): number =>
  minimum < 0 || maximum >= 0 ? maximum : maximum + 2 ** (maximum >= -128 ? 8 : maximum >= -32_768 ? 16 : 32);

function readingOf(item: ReportItem): Pick<ReportField, 'unit' | 'valueOf'> {
  const { reportSize = 0, logicalMinimum: least = 0, physicalMinimum = 0, unitExponent = 0, unitSystem = '' } = item;
  const most = mended(least, item.logicalMaximum ?? 0);
  const physicalSpan = mended(physicalMinimum, item.physicalMaximum ?? 0) - physicalMinimum;
  const factors = FACTORS.map((factor) => item[`unitFactor${factor}Exponent`] ?? 0);
  // An array holds indexes, and a single bit is on or off, whatever unit is left over from an earlier item.
  const isQuantity = !item.isArray && reportSize > 1;
  const [unit, powerOfTen] = isQuantity ? unitOf(unitSystem, factors) : ['', 0];
  const power = isQuantity ? unitExponent + powerOfTen : 0;
  const isScaled = (unit !== '' || power !== 0) && physicalSpan !== 0 && most !== least;
  return {
    unit,
    valueOf(bits) {
      const logical = least < 0 && bits >= 2 ** (reportSize - 1) ? bits - 2 ** reportSize : bits;
      if (item.hasNull && (logical < least || logical > most)) return NaN;
      const physical = isScaled ? physicalMinimum + ((logical - least) * physicalSpan) / (most - least) : logical;
      return power < 0 ? physical / 10 ** -power : physical * 10 ** power;
    },
  };
}

/** The last usage stands for all further values. */
function nameOf(item: ReportItem, index: number): string | undefined {
  const { usages = [], usageMinimum = 0, usageMaximum = 0 } = item;
  if (item.isArray) return 'Pressed';
  return usageName(item.isRange ? Math.min(usageMinimum + index, usageMaximum) : (usages[index] ?? usages.at(-1) ?? 0));
}

/** By report id. One field more than a source can have is kept, so that the limit is reported. */
export function layoutsOf(reports: InputReport[]): Map<number, ReportLayout> {
  const layouts = new Map<number, ReportLayout>();
  const uses = new Map<string, number>();
  let room = LIMITS.channelsPerSource + 1;
  for (const { reportId = 0, items = [] } of reports) {
    const fields: ReportField[] = [];
    let itemBit = 0;
    for (const item of items) {
      const { reportSize: bitCount = 0, reportCount = 0 } = item;
      if (bitCount < 0 || reportCount < 0) throw new Error('An item of the descriptor has a negative size.');
      const isPadding = item.isConstant && !item.isRange && !item.usages?.length;
      const isRead = !isPadding && bitCount > 0 && bitCount <= WIDEST_FIELD_BITS;
      const reading = readingOf(item);
      for (let i = 0; i < (isRead ? reportCount : 0) && room > 0; i++, room--) {
        const known = nameOf(item, i);
        const stem = known ?? (bitCount === 8 ? 'Byte' : 'Value');
        const use = uses.set(stem, (uses.get(stem) ?? 0) + 1).get(stem)!;
        const name = !known ? `${stem} ${use}` : use > 1 ? `${stem} #${use}` : stem;
        const featured =
          bitCount === 1 || item.isArray
            ? 'Buttons and flags'
            : reading.unit
              ? `Values (${reading.unit})`
              : AXIS.test(stem)
                ? 'Axes'
                : 'Values';
        fields.push({ name, featured, firstBit: itemBit + i * bitCount, bitCount, ...reading });
      }
      itemBit += bitCount * reportCount;
    }
    layouts.set(reportId, { fields, shape: new Shape(fields) });
  }
  return layouts;
}

/** NaN where the report ends before the field does. */
export function fieldValue(field: ReportField, bytes: Uint8Array, start: number, end: number): number {
  const first = start + (field.firstBit >> 3);
  const last = start + ((field.firstBit + field.bitCount - 1) >> 3);
  if (last >= end) return NaN;
  let word = 0;
  for (let at = last; at >= first; at--) word = word * 256 + bytes[at]!;
  return field.valueOf(Math.floor(word / (1 << (field.firstBit & 7))) % 2 ** field.bitCount);
}
