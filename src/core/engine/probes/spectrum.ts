import { meanAmplitudes, peakOf } from '../../analysis/spectrum';
import type { Answer, Probe } from './api';
import type { Prober, Subject } from './probe';
import { newestFirst, NO_SAMPLES, strideFor } from './probe';
import { agreeing, ALL_GAPS, lastBinOf, LEAST_FFT_SIZE, powerOfTwoIn, tooFew, transformer } from './segments';

const USUAL_FFT_SIZE = 4096;
/** Bounds the work and the memory of an average: so many segments, of so many samples in all. */
const MOST_SEGMENTS = 256;
const MOST_SAMPLES = 2 ** 21;

/** Welch's method: the mean power of segments that overlap by half. */
export const spectrum: Prober<'spectrum'> = {
  answer(probe, subject) {
    const count = subject.end - subject.start;
    const least = probe.fftSize ?? LEAST_FFT_SIZE;
    if (count < least) return count === 0 ? NO_SAMPLES : tooFew(least, count);
    // Data that comes in bursts gets the largest size that fits between its gaps.
    for (let size = probe.fftSize ?? Math.min(USUAL_FFT_SIZE, powerOfTwoIn(count)); size >= least; size /= 2) {
      const answer = averaged(probe, subject, size);
      if (answer) return answer;
      if (subject.memo.isPending) break;
    }
    return ALL_GAPS;
  },
};

function averaged(probe: Probe<'spectrum'>, subject: Subject, size: number): Answer<'spectrum'> | undefined {
  const { start, end, memo } = subject;
  const hop = (size / 2) * strideFor((end - start) / (size / 2), Math.min(MOST_SEGMENTS, MOST_SAMPLES / size));
  // Segments on a fixed grid are transformed once. One more ends at the newest sample.
  const onGrid = newestFirst(Math.ceil(start / hop), Math.floor((end - size) / hop)).map((place) => place * hop);
  const transform = transformer(probe, subject, size);
  const segments = [...new Set([end - size, ...onGrid])].map((at) => memo.inTime(`${size} ${at}`, () => transform(at)));
  const { kept, basis } = agreeing(segments, probe, subject) ?? {};
  if (!kept || !basis) return undefined;
  const amplitudes = meanAmplitudes(Array.from(kept, ({ squares }) => squares));
  const binHz = basis.rateHz / size;
  const lastBin = lastBinOf(size, basis.rateHz, probe.maxHz);
  const peak = peakOf(amplitudes, probe.window ?? 'hann', lastBin);
  const bins = strongestBins(amplitudes, lastBin, probe);
  return {
    ...basis,
    fftSize: size,
    share: Math.min(1, size / hop),
    frequenciesHz: Float64Array.from(bins, (bin) => bin * binHz),
    amplitudes: Float64Array.from(bins, (bin) => amplitudes[bin]!),
    peak: peak && { hz: peak.bin * binHz, amplitude: peak.amplitude },
  };
}

function strongestBins(
  amplitudes: Float64Array,
  lastBin: number,
  { pixels, logFrequency }: Probe<'spectrum'>,
): number[] {
  const bins: number[] = [];
  let previousPixel = -1;
  for (let bin = logFrequency ? 1 : 0; bin <= lastBin; bin++) {
    const pixel = Math.floor(pixels * (logFrequency ? Math.log(bin) / Math.log(lastBin) : bin / lastBin));
    if (pixel !== previousPixel) bins.push(bin);
    else if (amplitudes[bin]! > amplitudes[bins.at(-1)!]!) bins[bins.length - 1] = bin;
    previousPixel = pixel;
  }
  return bins;
}
