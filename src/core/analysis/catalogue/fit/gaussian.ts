import * as z from 'zod';
import { indexOfMax } from '../../numerics/arrays';
import type { Model, Points } from '../../numerics/curveFit';
import { bestFit, ladder, sketchOf } from '../../numerics/curveFit';
import { defineOperation } from '../operation';
import { term } from './fitted';
import { curveOutcome, offsetOf, scaledOf } from './scaled';

const FWHM_PER_SIGMA = 2 * Math.sqrt(2 * Math.LN2);

const MODEL: Model = {
  linear: 2,
  curve(params) {
    const [offset, amplitude, centre, logSigma] = params as [number, number, number, number];
    const sigma = Math.exp(logSigma);
    return (x, slopes) => {
      const away = (x - centre) / sigma;
      const bell = Math.exp((-away * away) / 2);
      slopes[0] = 1;
      slopes[1] = bell;
      slopes[2] = (amplitude * bell * away) / sigma;
      slopes[3] = amplitude * bell * away * away;
      return offset + amplitude * bell;
    };
  },
};

/** The highest peak and the deepest dip, each with its width at half height. */
function extremesOf({ x, y }: Points): [centre: number, logSigma: number][] {
  return [y, y.map((value) => -value)].map((heights) => {
    const top = indexOfMax(heights);
    let [left, right] = [top, top];
    while (left > 0 && heights[left]! > heights[top]! / 2) left--;
    while (right < x.length - 1 && heights[right]! > heights[top]! / 2) right++;
    return [x[top]!, Math.log((x[right]! - x[left]!) / FWHM_PER_SIGMA)];
  });
}

export const fitGaussian = defineOperation({
  name: 'fitGaussian',
  family: 'fit',
  label: 'Gaussian fit',
  summary: 'Fit a bell-shaped peak or dip on a level background.',
  inputs: ['signal'],
  params: z.strictObject({}),
  run([signal], _, report) {
    const scaled = scaledOf(signal, 5);
    const { origin, span, deviation } = scaled;
    const centres = [...extremesOf(sketchOf(scaled)).map(([centre]) => centre), 0, 0.25, 0.5, 0.75, 1];
    const rough = centres.flatMap((centre) => ladder(0.002, 1, 2).map((sigma) => [centre, Math.log(sigma)]));
    const [{ unit }, sigmaOf] = [signal.xAxis, (params: number[]): number => Math.exp(params[3]!) * span];
    return curveOutcome(
      scaled,
      MODEL,
      bestFit(MODEL, scaled, rough, extremesOf(scaled), { report }),
      [
        { name: 'center', label: 'Centre', unit, of: (params) => params[2]! * span, plus: origin, isPlace: true },
        { name: 'sigma', unit, of: sigmaOf },
        { name: 'fwhm', label: 'Width at half height', unit, of: (params) => FWHM_PER_SIGMA * sigmaOf(params) },
        { name: 'amplitude', unit: signal.yAxis.unit, of: (params) => params[1]! * deviation },
        offsetOf(scaled),
      ],
      {
        notes: [],
        expressionOf: ({ offset, amplitude, center, sigma }) =>
          `${term(offset!)} + ${term(amplitude!)} * exp(-0.5 * (({x} - ${term(center!)}) / ${sigma})^2)`,
      },
    );
  },
});
