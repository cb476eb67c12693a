import type { ReactNode } from 'react';
import { decibels } from '../../../core/analysis/spectrum';
import type { Answer } from '../../../core/engine/probes/api';
import type { WidgetOptions } from '../../../core/project/widget';
import { partitionPoint } from '../../../core/search';
import { clamp } from '../../kit/clamp';
import { fixed } from '../../live/format';
import type { Chart } from '../figure/chart';
import { plainChart } from '../figure/chart';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { rounded, withUnit } from '../figure/numbers';
import { paintHead, paintPath } from '../figure/paths';
import { extentOfValues, levelRuler, placeOn, SteadyScale, uprightRuler, valueOn } from '../figure/rulers';
import { basisNotes, frequencyText, transformOf } from '../figure/transforms';
import type { Line } from '../figure/useLines';
import { captionsOf } from '../figure/useLines';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import type { WidgetProps } from '../view';

const INTERVAL_MS = 60;
/** Below this much under the peak there is only the rounding of numbers. */
const DEPTH_DB = 140;

function toneText(answer: Answer<'spectrum'>, { unit }: Line, hz: number, amplitude: number, isLinear = false): string {
  const frequency = `${frequencyText(answer, hz, answer.timing === 'arrival' ? 4 : 5)}${answer.timing === 'none' ? ' cycles/sample' : ''}`;
  const level = isLinear || amplitude === 0 ? '' : ` (${fixed(decibels(amplitude), 1)}\u00A0dB)`;
  return `${frequency}, ${withUnit(rounded(amplitude), unit)}${level}`;
}

function showSpectrum(chart: Chart, subject: Subject<WidgetOptions<'spectrum'>>): Showing<'spectrum'> {
  const { widget, axisId, resolveColor } = subject;
  const { linear, lastS, logFrequency = false } = widget;
  const lines = subject.lines.filter(({ isHidden }) => !isHidden);
  const colors = lines.map(({ color }) => resolveColor(color));
  const ground = resolveColor('surface');
  const steady = new SteadyScale({ min: widget.min ?? (linear ? 0 : undefined), max: widget.max });
  const levelOf = linear ? (amplitude: number): number => amplitude : decibels;
  const settings = { axis: axisId, lastS, logFrequency, ...transformOf(widget) };
  return {
    captions: captionsOf(widget.title, lines, resolveColor),
    intervalMs: INTERVAL_MS,
    probes: () =>
      lines.map(({ channel }) => ({ kind: 'spectrum', channels: [channel], pixels: chart.pixels, ...settings })),
    draw({ probes }) {
      const spectra = lines.flatMap((line, i) => {
        const { answer } = probes[i]!;
        return answer ? { line, answer, color: colors[i]!, levels: answer.amplitudes.map(levelOf) } : [];
      });
      const [first] = spectra;
      if (!first) return { lack: lines.length === 0 ? 'Every trace is hidden. Click one in the legend.' : undefined };
      const lowestHz = logFrequency ? Math.min(...spectra.map(({ answer }) => answer.rateHz / answer.fftSize)) : 0;
      const highestHz = Math.min(widget.maxHz ?? Infinity, Math.max(...spectra.map(({ answer }) => answer.rateHz / 2)));
      const across = { min: lowestHz, max: Math.max(highestHz, 2 * lowestHz), isLog: logFrequency };
      const peaks = spectra.map(({ answer: { peak } }) => levelOf(peak?.amplitude ?? NaN));
      // Once the mean is taken out, what is left at 0 Hz says nothing about the scale.
      const { min, max } = extentOfValues(
        peaks,
        ...spectra.map(({ levels }) => levels.subarray(widget.keepMean ? 0 : 1)),
      );
      const up = steady.follow({ min: linear ? min : Math.max(min, max - DEPTH_DB), max });
      const y = uprightRuler(up, chart.heightPx);
      chart.draw({
        x: levelRuler(across, chart.pixels, (value) => frequencyText(first.answer, value, 6)),
        y: linear ? y : { ...y, ticks: { ...y.ticks, labels: y.ticks.labels.map((label) => `${label} dB`) } },
        labelAt(place) {
          const { frequenciesHz: all, amplitudes } = first.answer;
          const wantedHz = valueOn(across, place);
          const at = partitionPoint(all.length - 1, (i) => (all[i]! + all[i + 1]!) / 2 < wantedHz);
          return toneText(first.answer, first.line, all[at]!, amplitudes[at]!, linear);
        },
        paint(ctx, { left, top, width, height }) {
          const px = devicePixelRatio;
          const [placeAcross, placeUp] = [placeOn(across), placeOn(up)];
          const xOf = (value: number): number => (left + Math.min(1, placeAcross(value)) * width) / px;
          const yOf = (level: number): number => (top + (1 - clamp(placeUp(level), 0, 1)) * height) / px;
          ctx.scale(px, px);
          for (const [i, { answer, levels, color }] of spectra.entries()) {
            paintPath(ctx, answer.frequenciesHz.map(xOf), levels.map(yOf), { color, widthPx: 1.25 });
            if (answer.peak) paintHead(ctx, xOf(answer.peak.hz), yOf(peaks[i]!), color, ground);
          }
        },
      });
      const readouts = spectra.map(({ answer, line }) => {
        const { peak } = answer;
        const text = peak ? toneText(answer, line, peak.hz, peak.amplitude, linear) : 'none';
        return `${lines.length > 1 ? `${line.title}:` : 'Peak'} ${text}`;
      });
      const lacks = probes.map(({ lack }, i) => lack && `${lines[i]!.title}: ${lack}`);
      const notes = spectra.map(({ answer }) => basisNotes(answer, widget));
      return { readout: readouts.join(' · '), notes: [...lacks, ...new Set(notes.flat())] };
    },
  };
}

export default function Spectrum({ id, widget }: WidgetProps<'spectrum'>): ReactNode {
  return <Figure id={id} label="Spectrum" create={plainChart} show={useShow(id, widget, showSpectrum)} />;
}
