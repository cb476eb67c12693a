import type { Basis, TransformSettings } from '../../../core/engine/probes/api';
import { grouped } from '../../../core/text';
import type { Remarks } from './showing';
import { hertz, rounded, thinning } from './numbers';

type Settings = { [Key in keyof TransformSettings]?: TransformSettings[Key] | undefined };

const WINDOW_LABELS: Record<TransformSettings['window'], string> = {
  hann: 'Hann',
  hamming: 'Hamming',
  blackmanHarris: 'Blackman-Harris',
  flatTop: 'flat top',
  rectangular: 'no window',
};

export const transformOf = ({ fftSize, window, rateHz, maxHz, keepMean }: Settings): Settings => ({
  fftSize,
  window,
  rateHz,
  maxHz,
  keepMean,
});

/** A frequency on an axis. Data with no time has only cycles per sample. */
export const frequencyText = ({ timing }: Basis, hz: number, digits: number): string =>
  timing === 'none' ? rounded(hz, digits) : hertz(hz, digits);

/** What a spectrum assumed, the doubtful things first. */
export function basisNotes(basis: Basis, { window = 'hann' }: Settings): NonNullable<Remarks['notes']> {
  const { timing, rateHz, fftSize, used, skipped, isResampled, isBridged, share } = basis;
  const rate = {
    none: 'No times, so in cycles per sample. Set a sample rate for Hz',
    given: `Sampled at ${hertz(rateHz, 7)}, as set`,
    stamps: `Sampled at ${hertz(rateHz)}`,
    arrival: `Assumes an even ${hertz(rateHz, 3)}, from arrival times`,
  }[timing];
  return [
    rate,
    skipped > 0 && `${skipped} of ${used + skipped} segments left out: gaps or another rate`,
    isResampled && 'Uneven times, resampled',
    isBridged && 'Missing values bridged',
    thinning(share),
    `${grouped(fftSize)} points, ${WINDOW_LABELS[window]}`,
  ];
}
