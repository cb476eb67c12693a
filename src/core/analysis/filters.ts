// Digital filters as cascades of second-order sections, which stay accurate where one long polynomial would not.

export type FilterSpec =
  | { kind: 'lowPass' | 'highPass'; cutoffHz: number; order?: number | undefined }
  | { kind: 'bandPass' | 'bandStop'; lowHz: number; highHz: number; order?: number | undefined }
  | { kind: 'notch'; centerHz: number; q?: number | undefined };

export const DEFAULT_ORDER = 2;
export const DEFAULT_Q = 10;

/** A block stays in the cache between sections. And a loop that is optimised in the middle of one long run is half as fast. */
const BLOCK = 2048;

type Section = [b0: number, b1: number, b2: number, a1: number, a2: number];
const PASS_THROUGH: Section = [1, 0, 0, 0, 0];
/** The coefficients of s², s and 1. */
type Quadratic = [number, number, number];

/** Why a filter cannot be made for this sample rate, if it cannot. */
export function nyquistProblem(spec: FilterSpec, rateHz: number): string | undefined {
  const highestHz = spec.kind === 'notch' ? spec.centerHz : 'highHz' in spec ? spec.highHz : spec.cutoffHz;
  // A rate found from times is a rounding error away from the true one.
  const nyquistHz = (rateHz / 2) * (1 - 1e-9);
  const limit = `half the sample rate of ${Number(rateHz.toPrecision(6))} Hz`;
  if (highestHz >= nyquistHz)
    return `${highestHz} Hz is not below ${limit}. Choose a lower frequency, or sample faster.`;
  if (spec.kind === 'notch' && spec.centerHz / (spec.q ?? DEFAULT_Q) >= nyquistHz)
    return `The notch is wider than ${limit}. Raise Q.`;
  return undefined;
}

/** A Butterworth filter or a notch, for evenly spaced samples. A gap gives a gap, and leaves the state alone. */
export class Filter {
  private readonly sections: Section[];
  private readonly state: Float64Array;
  private readonly gainAtRest: number;
  /** Only departures from the first value are filtered, which is the same as having seen it for ever. */
  private rest = NaN;

  constructor(spec: FilterSpec, rateHz: number) {
    this.sections = design(spec, rateHz);
    if (this.sections.length % 2 === 1) this.sections.push(PASS_THROUGH);
    this.state = new Float64Array(2 * this.sections.length);
    this.gainAtRest = spec.kind === 'highPass' || spec.kind === 'bandPass' ? 0 : 1;
  }

  run(values: Float64Array, out: Float64Array): void {
    if (Number.isNaN(this.rest)) this.rest = values.find((value) => !Number.isNaN(value)) ?? NaN;
    const { rest, sections, gainAtRest } = this;
    for (let start = 0; start < values.length; start += BLOCK) {
      const block = values.subarray(start, start + BLOCK);
      const filtered = out.subarray(start, start + block.length);
      for (let index = 0; index < sections.length; index += 2) {
        const [isFirst, isLast] = [index === 0, index + 2 === sections.length];
        this.runPair(index, isFirst ? block : filtered, filtered, isFirst ? rest : 0, isLast ? gainAtRest * rest : 0);
      }
    }
  }

  /** Each sample waits for the one before, so a second section in the same loop costs almost nothing. */
  private runPair(index: number, values: Float64Array, out: Float64Array, taken: number, added: number): void {
    const { state, sections } = this;
    const [first, second] = [sections[index]!, sections[index + 1]!];
    // One by one, because numbers that were destructured are unboxed again for each sample.
    const b0 = first[0];
    const a1 = first[3];
    const a2 = first[4];
    const d0 = second[0];
    const c1 = second[3];
    const c2 = second[4];
    // With the output put in terms of the input and the state, the next state need not wait for it.
    const e1 = first[1] - a1 * b0;
    const e2 = first[2] - a2 * b0;
    const f1 = second[1] - c1 * d0;
    const f2 = second[2] - c2 * d0;
    let near = state[2 * index]!;
    let far = state[2 * index + 1]!;
    let nextNear = state[2 * index + 2]!;
    let nextFar = state[2 * index + 3]!;
    for (let i = 0; i < values.length; i++) {
      const x = values[i]! - taken;
      if (Number.isNaN(x)) {
        out[i] = NaN;
        continue;
      }
      const held = near;
      const nextHeld = nextNear;
      const y = b0 * x + held;
      near = e1 * x + far - a1 * held;
      far = e2 * x - a2 * held;
      nextNear = f1 * y + nextFar - c1 * nextHeld;
      nextFar = f2 * y - c2 * nextHeld;
      out[i] = d0 * y + nextHeld + added;
    }
    state[2 * index] = near;
    state[2 * index + 1] = far;
    state[2 * index + 2] = nextNear;
    state[2 * index + 3] = nextFar;
  }
}

function design(spec: FilterSpec, rateHz: number): Section[] {
  // The bilinear transform bends the frequency axis, so each frequency is bent the other way first.
  const warped = (hz: number): number => Math.tan((Math.PI * hz) / rateHz);
  if (spec.kind === 'notch') {
    const centerSquared = warped(spec.centerHz) ** 2;
    const width = warped(spec.centerHz / (spec.q ?? DEFAULT_Q)) * (1 + centerSquared);
    return [bilinear([1, 0, centerSquared], [1, width, centerSquared])];
  }
  const poles = butterworthPoles(spec.order ?? DEFAULT_ORDER);
  if ('highHz' in spec)
    return poles.flatMap((pole) =>
      bandSections(pole, warped(spec.lowHz), warped(spec.highHz), spec.kind === 'bandStop'),
    );
  const w = warped(spec.cutoffHz);
  const isLow = spec.kind === 'lowPass';
  return poles.map(([real, imaginary]): Section => {
    if (imaginary > 0) return bilinear(isLow ? [0, 0, w * w] : [1, 0, 0], [1, -2 * real * w, w * w]);
    const gain = (isLow ? w : 1) / (1 + w);
    return [gain, isLow ? gain : -gain, 0, (w - 1) / (1 + w), 0];
  });
}

type Pole = [real: number, imaginary: number];

/** One of each conjugate pair, and the real pole of an odd order. */
function butterworthPoles(order: number): Pole[] {
  return Array.from({ length: Math.ceil(order / 2) }, (_, i) => {
    const angle = (Math.PI * (order - 1 - 2 * i)) / (2 * order);
    return [-Math.cos(angle), Math.sin(angle)];
  });
}

/** A low-pass pole p becomes the two roots of s² − p·width·s + low·high. */
function bandSections([real, imaginary]: Pole, low: number, high: number, isStop: boolean): Section[] {
  const width = high - low;
  const zeros: Quadratic = isStop ? [1, 0, low * high] : [0, width, 0];
  if (imaginary === 0) return [bilinear(zeros, [1, width, low * high])];
  const [x, y] = [(real * width) / 2, (imaginary * width) / 2];
  const [squareX, squareY] = [x * x - y * y - low * high, 2 * x * y];
  const [radius, angle] = [Math.sqrt(Math.hypot(squareX, squareY)), Math.atan2(squareY, squareX) / 2];
  return [radius, -radius].map((reach) => {
    const [rootX, rootY] = [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    return bilinear(zeros, [1, -2 * rootX, rootX * rootX + rootY * rootY]);
  });
}

function bilinear(numerator: Quadratic, denominator: Quadratic): Section {
  const inZ = ([a, b, c]: Quadratic): Quadratic => [a + b + c, 2 * (c - a), a - b + c];
  const [b0, b1, b2] = inZ(numerator);
  const [a0, a1, a2] = inZ(denominator);
  return [b0 / a0, b1 / a0, b2 / a0, a1 / a0, a2 / a0];
}
