import { decibels } from '../../analysis/spectrum';
import type { Extent } from '../../series/series';
import type { Probe } from './api';
import type { Prober, Subject } from './probe';
import { columnS, newestFirst, NO_SAMPLES } from './probe';
import type { Segment } from './segments';
import { agreeing, ALL_GAPS, lastBinOf, LEAST_FFT_SIZE, powerOfTwoIn, tooFew, transformer } from './segments';

const COLUMN_PIXELS = 2;
const MOST_COLUMNS = 400;
const MOST_ROWS = 256;
/** Left to itself, a segment is about this part of the range, within these sizes. */
const USUAL = { share: 1 / 30, least: 32, most: 1024 };
const USUAL_DEPTH_DB = 70;

type Column = Omit<Segment, 'squares'> & { levelsDb: Float32Array; topDb: number };

/** A spectrum for each column of a fixed grid of time, from the samples around it. */
export const waterfall: Prober<'waterfall'> = {
  scrolls: true,
  answer(probe, subject) {
    const { inputs, range, start, end } = subject;
    const { series } = inputs[0].channel;
    if (start === end) return NO_SAMPLES;
    const held = series.count - series.start;
    const usual = Math.min(USUAL.most, Math.max(USUAL.least, (end - start) * USUAL.share), held);
    const size = probe.fftSize ?? Math.max(LEAST_FFT_SIZE, powerOfTwoIn(usual));
    if (held < size) return tooFew(size, held);
    const stepS = columnS(range, Math.min(MOST_COLUMNS, Math.ceil(probe.pixels / COLUMN_PIXELS)));
    const [first, last] = [Math.floor(range.fromS / stepS), Math.floor(range.toS / stepS)];
    const columnAt = columnMaker(probe, subject, size, stepS);
    const columns = newestFirst(first, last).map(columnAt).toReversed();
    const { kept, basis } = agreeing(columns, probe, subject) ?? {};
    if (!kept || !basis) return ALL_GAPS;

    const bins = lastBinOf(size, basis.rateHz, probe.maxHz) + 1;
    const binsPerRow = Math.ceil((bins - 1) / MOST_ROWS);
    const rows = Math.ceil(bins / binsPerRow);
    const scale = scaleFor(probe, Math.max(...Array.from(kept, ({ topDb }) => topDb)));
    const levels = new Uint8Array(columns.length * rows);
    const perDb = 254 / (scale.max - scale.min);
    for (const [i, column] of columns.entries()) {
      if (!column || !kept.has(column)) continue;
      for (let bin = 0; bin < bins; bin++) {
        const at = i * rows + Math.floor(bin / binsPerRow);
        levels[at] = Math.max(1, levels[at]!, Math.min(255, 1.5 + (column.levelsDb[bin]! - scale.min) * perDb));
      }
    }
    const binHz = basis.rateHz / size;
    const filled = columns.filter((column) => column !== undefined).length;
    return {
      ...basis,
      fftSize: size,
      share: Math.min(1, (filled * size) / (end - start)),
      range: { fromS: first * stepS, toS: (last + 1) * stepS },
      hz: { min: -binHz / 2, max: (rows * binsPerRow - 0.5) * binHz },
      decibels: scale,
      rows,
      levels,
    };
  },
};

/** Returns how to get a column: null at a gap, and nothing outside the data or while it is put off. */
function columnMaker(
  probe: Probe<'waterfall'>,
  subject: Subject,
  size: number,
  stepS: number,
): (place: number) => Column | null | undefined {
  const { channel, source } = subject.inputs[0];
  const { series } = channel;
  const transform = transformer(probe, subject, size);
  // From here on a column lacks the samples after it, so the newest segment stands in until they come.
  const settledS = series.timeAt(series.count - size / 2);
  const columnFrom = (start: number): Column | null => {
    const segment = transform(start);
    if (!segment) return null;
    const { squares, ...facts } = segment;
    const levelsDb = new Float32Array(squares.map((square) => decibels(Math.sqrt(square))));
    return { ...facts, levelsDb, topDb: levelsDb.reduce((a, b) => Math.max(a, b)) };
  };
  return (place) => {
    const timeS = (place + 0.5) * stepS - source.shiftS;
    if (timeS + stepS / 2 < series.earliestS || timeS - stepS / 2 > series.latestS) return undefined;
    if (timeS >= settledS)
      return subject.memo.always(`${size} to ${series.count}`, () => columnFrom(series.count - size));
    return subject.memo.inTime(`${size} ${stepS} ${place}`, () =>
      columnFrom(Math.max(series.start, series.range(timeS)[0] - size / 2)),
    );
  };
}

function scaleFor({ min, max }: Probe<'waterfall'>, topDb: number): Extent {
  const top = max ?? Math.max(Number.isFinite(topDb) ? Math.ceil(topDb / 10) * 10 : 0, (min ?? -Infinity) + 10);
  return { min: min ?? top - USUAL_DEPTH_DB, max: top };
}
