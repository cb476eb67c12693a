// One pass of a self-sorting FFT for each radix. Numbers are pairs: real, then imaginary.
// A pass reads `from` as [groups][radix][width] and writes `to` as [radix][groups][width], with `width` counted in numbers.
// Its `roots` are those of the length that is left, radix × width.

export type Pass = (from: Float64Array, to: Float64Array, roots: Float64Array, groups: number, width: number) => void;

function putTurned(to: Float64Array, at: number, re: number, im: number, roots: Float64Array, root: number): void {
  const cos = roots[root]!;
  const sin = roots[root + 1]!;
  to[at] = re * cos - im * sin;
  to[at + 1] = re * sin + im * cos;
}

const pass2: Pass = (from, to, roots, groups, width) => {
  const part = groups * width;
  for (let group = 0; group < groups; group++)
    for (let i = 0, a = 2 * group * width, at = group * width; i < width; i += 2, a += 2, at += 2) {
      const b = a + width;
      to[at] = from[a]! + from[b]!;
      to[at + 1] = from[a + 1]! + from[b + 1]!;
      putTurned(to, at + part, from[a]! - from[b]!, from[a + 1]! - from[b + 1]!, roots, i);
    }
};

const pass4: Pass = (from, to, roots, groups, width) => {
  const part = groups * width;
  for (let group = 0; group < groups; group++)
    for (let i = 0, a = 4 * group * width, at = group * width; i < width; i += 2, a += 2, at += 2) {
      const b = a + width;
      const c = b + width;
      const d = c + width;
      const evenSumRe = from[a]! + from[c]!;
      const evenSumIm = from[a + 1]! + from[c + 1]!;
      const evenRe = from[a]! - from[c]!;
      const evenIm = from[a + 1]! - from[c + 1]!;
      const oddSumRe = from[b]! + from[d]!;
      const oddSumIm = from[b + 1]! + from[d + 1]!;
      const oddRe = from[b]! - from[d]!;
      const oddIm = from[b + 1]! - from[d + 1]!;

      to[at] = evenSumRe + oddSumRe;
      to[at + 1] = evenSumIm + oddSumIm;
      putTurned(to, at + part, evenRe + oddIm, evenIm - oddRe, roots, i);
      putTurned(to, at + 2 * part, evenSumRe - oddSumRe, evenSumIm - oddSumIm, roots, 2 * i);
      putTurned(to, at + 3 * part, evenRe - oddIm, evenIm + oddRe, roots, 3 * i);
    }
};

const pass5: Pass = (from, to, roots, groups, width) => {
  const part = groups * width;
  const cos1 = Math.cos(0.4 * Math.PI);
  const sin1 = Math.sin(0.4 * Math.PI);
  const cos2 = Math.cos(0.8 * Math.PI);
  const sin2 = Math.sin(0.8 * Math.PI);
  for (let group = 0; group < groups; group++)
    for (let i = 0, a = 5 * group * width, at = group * width; i < width; i += 2, a += 2, at += 2) {
      const b = a + width;
      const c = b + width;
      const d = c + width;
      const e = d + width;
      const firstRe = from[a]!;
      const firstIm = from[a + 1]!;
      const outerSumRe = from[b]! + from[e]!;
      const outerSumIm = from[b + 1]! + from[e + 1]!;
      const outerRe = from[b]! - from[e]!;
      const outerIm = from[b + 1]! - from[e + 1]!;
      const innerSumRe = from[c]! + from[d]!;
      const innerSumIm = from[c + 1]! + from[d + 1]!;
      const innerRe = from[c]! - from[d]!;
      const innerIm = from[c + 1]! - from[d + 1]!;

      to[at] = firstRe + outerSumRe + innerSumRe;
      to[at + 1] = firstIm + outerSumIm + innerSumIm;
      let re = firstRe + cos1 * outerSumRe + cos2 * innerSumRe;
      let im = firstIm + cos1 * outerSumIm + cos2 * innerSumIm;
      let crossRe = sin1 * outerIm + sin2 * innerIm;
      let crossIm = sin1 * outerRe + sin2 * innerRe;
      putTurned(to, at + part, re + crossRe, im - crossIm, roots, i);
      putTurned(to, at + 4 * part, re - crossRe, im + crossIm, roots, 4 * i);
      re = firstRe + cos2 * outerSumRe + cos1 * innerSumRe;
      im = firstIm + cos2 * outerSumIm + cos1 * innerSumIm;
      crossRe = sin2 * outerIm - sin1 * innerIm;
      crossIm = sin2 * outerRe - sin1 * innerRe;
      putTurned(to, at + 2 * part, re + crossRe, im - crossIm, roots, 2 * i);
      putTurned(to, at + 3 * part, re - crossRe, im + crossIm, roots, 3 * i);
    }
};

const pass3: Pass = (from, to, roots, groups, width) => {
  const part = groups * width;
  const sin = Math.sqrt(0.75);
  for (let group = 0; group < groups; group++)
    for (let i = 0, a = 3 * group * width, at = group * width; i < width; i += 2, a += 2, at += 2) {
      const b = a + width;
      const c = b + width;
      const sumRe = from[b]! + from[c]!;
      const sumIm = from[b + 1]! + from[c + 1]!;
      const re = from[a]! - sumRe / 2;
      const im = from[a + 1]! - sumIm / 2;
      const crossRe = sin * (from[b + 1]! - from[c + 1]!);
      const crossIm = sin * (from[b]! - from[c]!);
      to[at] = from[a]! + sumRe;
      to[at + 1] = from[a + 1]! + sumIm;
      putTurned(to, at + part, re + crossRe, im - crossIm, roots, i);
      putTurned(to, at + 2 * part, re - crossRe, im + crossIm, roots, 2 * i);
    }
};

/** For any odd radix. Terms that mirror each other share their products. */
function oddPass(
  radix: number,
  from: Float64Array,
  to: Float64Array,
  roots: Float64Array,
  groups: number,
  width: number,
): void {
  const part = groups * width;
  const half = radix >> 1;
  // The roots that each output needs, in the order that it needs them.
  const turns = new Float64Array(2 * half * half);
  for (let k = 1, turn = 0; k <= half; k++)
    for (let j = 1; j <= half; j++, turn += 2) {
      turns[turn] = roots[((j * k) % radix) * width]!;
      turns[turn + 1] = roots[((j * k) % radix) * width + 1]!;
    }
  const pairs = new Float64Array(4 * half);
  for (let group = 0; group < groups; group++)
    for (let i = 0, a = radix * group * width, at = group * width; i < width; i += 2, a += 2, at += 2) {
      let totalRe = from[a]!;
      let totalIm = from[a + 1]!;
      for (let j = 0, b = a + width, c = a + (radix - 1) * width; b < c; j += 4, b += width, c -= width) {
        totalRe += pairs[j] = from[b]! + from[c]!;
        totalIm += pairs[j + 1] = from[b + 1]! + from[c + 1]!;
        pairs[j + 2] = from[b]! - from[c]!;
        pairs[j + 3] = from[b + 1]! - from[c + 1]!;
      }
      to[at] = totalRe;
      to[at + 1] = totalIm;
      for (let k = 1, turn = 0; k <= half; k++) {
        let re = from[a]!;
        let im = from[a + 1]!;
        let crossRe = 0;
        let crossIm = 0;
        for (let j = 0; j < 4 * half; j += 4, turn += 2) {
          re += turns[turn]! * pairs[j]!;
          im += turns[turn]! * pairs[j + 1]!;
          crossIm += turns[turn + 1]! * pairs[j + 2]!;
          crossRe += turns[turn + 1]! * pairs[j + 3]!;
        }
        putTurned(to, at + k * part, re - crossRe, im + crossIm, roots, k * i);
        putTurned(to, at + (radix - k) * part, re + crossRe, im - crossIm, roots, (radix - k) * i);
      }
    }
}

const PASSES: Record<number, Pass> = { 2: pass2, 3: pass3, 4: pass4, 5: pass5 };

export const passFor = (radix: number): Pass => PASSES[radix] ?? ((...pass) => oddPass(radix, ...pass));
