import { fitExponential } from './fit/exponential';
import { fitGaussian } from './fit/gaussian';
import { fitPolynomial } from './fit/polynomial';
import { fitSine } from './fit/sine';
import { fitStep } from './fit/step';
import { IMAGE_GENERATORS } from './generate/images';
import { SIGNAL_GENERATORS } from './generate/signals';
import { imageBlur, imageMedian } from './image/filters';
import { imageColorMap, imageThreshold } from './image/levels';
import { imageCentroid, imageStatistics } from './image/measure';
import { imageLine, imageProfile, imageRegion } from './image/parts';
import { imageSpectrum } from './image/spectrum';
import { crossings } from './measure/crossings';
import { distortion } from './measure/distortion';
import { frequency } from './measure/frequency';
import { outliers } from './measure/outliers';
import { peaks } from './measure/peaks';
import { pulses } from './measure/pulses';
import { samplingQuality } from './measure/sampling';
import { allanDeviation, drift } from './measure/stability';
import { statistics } from './measure/statistics';
import { setpointResponse, stepResponse } from './measure/stepResponse';
import type { Operation } from './operation';
import { derivative, integral } from './process/calculus';
import { arithmetic, pair } from './process/combine';
import { crossCorrelation } from './process/correlation';
import { envelope } from './process/envelope';
import { fir } from './process/fir';
import { histogram } from './process/histogram';
import { butterworth, notch } from './process/iir';
import { crop, detrend, normalise, scale } from './process/levels';
import { resample } from './process/resample';
import { median, movingAverage, savitzkyGolay } from './process/smooth';
import { spectrum } from './process/spectrum';
import { spectrogram, welch } from './process/welch';

const GROUPS = [
  SIGNAL_GENERATORS,
  IMAGE_GENERATORS,
  [statistics, frequency, pulses, stepResponse, setpointResponse, distortion],
  [peaks, crossings, outliers, drift, allanDeviation, samplingQuality],
  [crop, resample, detrend, normalise, scale, arithmetic, pair, derivative, integral],
  [butterworth, fir, notch, median, movingAverage, savitzkyGolay, envelope],
  [spectrum, welch, spectrogram, crossCorrelation, histogram],
  [fitPolynomial, fitExponential, fitGaussian, fitSine, fitStep],
  [imageStatistics, imageRegion, imageProfile, imageLine, imageBlur, imageMedian],
  [imageThreshold, imageCentroid, imageSpectrum, imageColorMap],
];

/** In the order of a menu. It is large, so load it with import(). */
export const OPERATIONS: Record<string, Operation> = Object.fromEntries(
  GROUPS.flat().map((operation) => [operation.name, operation]),
);
