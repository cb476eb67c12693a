import { fitPolynomial } from './fit/polynomial';
import { IMAGE_GENERATORS } from './generate/images';
import { SIGNAL_GENERATORS } from './generate/signals';
import { imageCentroid, imageStatistics } from './image/measure';
import { statistics } from './measure/statistics';
import type { Operation } from './operation';
import { crop, detrend, normalise, scale } from './process/levels';

const ALL = [
  ...SIGNAL_GENERATORS,
  ...IMAGE_GENERATORS,
  statistics,
  crop,
  detrend,
  normalise,
  scale,
  fitPolynomial,
  imageStatistics,
  imageCentroid,
];

/** In the order of a menu. It is large, so load it with import(). */
export const OPERATIONS: Record<string, Operation> = Object.fromEntries(
  ALL.map((operation) => [operation.name, operation]),
);
