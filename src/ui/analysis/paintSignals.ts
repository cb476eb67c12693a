import type { Signal } from '../../core/analysis/data';
import { COLOR_NAMES } from '../../core/project/colors';
import type { SignalFigure } from '../../core/results/figure';
import { placeNamed } from '../../core/results/figure';
import type { Extent } from '../../core/series/series';
import { clamp } from '../kit/clamp';
import type { Ruler, Scale } from '../widgets/figure/rulers';
import { levelRuler, SteadyScale, uprightRuler } from '../widgets/figure/rulers';
import type { PixelBox } from '../widgets/plot/projection';
import type { Layout, Sheet } from './axes';
import { across, clipped, MARGIN, paintGrid, paintLabels, paintLevelAxis, roomFor, upward, writeUpright } from './axes';
import { columnsOf, paintTrace } from './traces';

const RESIDUAL_SHARE = 0.25;
const PANE_GAP_PX = 12;
const ROW_TICK_PX = 6;
/** Rounding noise far below a spectrum would otherwise squeeze it into the top of the plot. */
const MOST_DECADES = 14;

export const traceColor = (index: number): string => COLOR_NAMES[index % COLOR_NAMES.length]!;

const spanning = (extents: Extent[]): Extent => ({
  min: extents.reduce((least, { min }) => Math.min(least, min), Infinity),
  max: extents.reduce((most, { max }) => Math.max(most, max), -Infinity),
});

export function wholeOf({ traces }: SignalFigure): Scale {
  const { look } = traces.at(-1)!.signal;
  const isLog = look === 'logXY';
  const ends = traces.map(({ signal: { x } }) => ({
    min: x.find((value) => !isLog || value > 0) ?? 1,
    max: x.at(-1) ?? 1,
  }));
  return new SteadyScale({}, isLog, look === 'bars' || look === 'points' ? 0.03 : 0).follow(spanning(ends));
}

interface Pane {
  some: Signal[];
  columns: ReturnType<typeof columnsOf>[];
  top: number;
  heightPx: number;
  colors: (index: number) => string;
  y: Ruler;
}

export interface SignalView {
  x?: Scale | undefined;
  isLogY?: boolean | undefined;
  /** The name of the quantity or row to point out. */
  quantity?: string | undefined;
}

export const isLogByDefault = ({ traces }: SignalFigure): boolean =>
  Boolean(traces.at(-1)!.signal.look?.startsWith('log'));

export function paintSignals(sheet: Sheet, figure: SignalFigure, view: SignalView): Layout {
  const { pen, color, width, height } = sheet;
  const { x = wholeOf(figure), isLogY = isLogByDefault(figure) } = view;
  const signals = figure.traces.map(({ signal }) => signal);
  const wholePx = Math.max(1, height - MARGIN.top - MARGIN.bottom);
  const lowerPx = figure.residuals ? Math.round(wholePx * RESIDUAL_SHARE) : 0;
  const paneOf = (some: Signal[], top: number, heightPx: number, isLog: boolean, colors: Pane['colors']): Pane => {
    const columns = some.map((signal) => columnsOf(signal, x, Math.ceil(width), isLog));
    const extent = spanning(columns.flat());
    if (isLog) extent.min = Math.max(extent.min, extent.max / 10 ** MOST_DECADES);
    const floor = !isLog && some.every(({ look }) => look === 'bars') ? { min: 0 } : {};
    return {
      some,
      columns,
      top,
      heightPx,
      colors,
      y: uprightRuler(new SteadyScale(floor, isLog).follow(extent), heightPx),
    };
  };
  const panes = [paneOf(signals, MARGIN.top, wholePx - lowerPx, isLogY, traceColor)];
  if (figure.residuals)
    panes.push(
      paneOf(
        [figure.residuals],
        MARGIN.top + wholePx - lowerPx + PANE_GAP_PX,
        lowerPx - PANE_GAP_PX,
        false,
        () => 'grey',
      ),
    );

  const left = roomFor(...panes.map(({ y }) => y));
  const whole = { left, top: MARGIN.top, width: Math.max(1, width - left - MARGIN.right), height: wholePx };
  const ruler = levelRuler(x, whole.width);
  for (const { some, columns, top, heightPx, colors, y } of panes) {
    const box = { ...whole, top, height: heightPx };
    const projection = { scale: x, widthPx: box.width, toX: across(x, box), toY: upward(y.scale, box) };
    paintGrid(sheet, box, ruler, y);
    paintLabels(sheet, y, projection.toY, left - 6, 'right');
    const isOneUnit = some.every(({ yAxis }) => yAxis.unit === some[0]!.yAxis.unit);
    const name = some.length > 1 ? 'Value' : some[0]!.yAxis.name;
    writeUpright(sheet, isOneUnit ? { name, unit: some[0]!.yAxis.unit } : { name: 'Mixed units', unit: '' }, 9, box);
    clipped(sheet, box, () => {
      for (const [i, signal] of some.entries()) {
        Object.assign(pen, {
          strokeStyle: color(colors(i)),
          fillStyle: color(colors(i)),
          lineWidth: 1.5,
          lineCap: 'round',
        });
        paintTrace(pen, signal, columns[i]!, projection);
      }
    });
  }
  paintLevelAxis(sheet, whole, ruler, signals[0]!.xAxis);
  clipped(sheet, whole, () => paintMarks(sheet, figure, x, whole, view.quantity));
  return { box: whole, x, y: panes[0]!.y.scale };
}

/** Greys out what an operation did not use, ticks off the rows of its table, and points out one quantity or row. */
function paintMarks({ pen, color }: Sheet, figure: SignalFigure, x: Scale, box: PixelBox, name?: string): void {
  const { used, rows = [] } = figure;
  const exactX = across(x, box);
  const toX = (value: number): number => clamp(exactX(value), box.left - 2, box.left + box.width + 2);
  const band = (from: number, to: number): void => pen.fillRect(toX(from), box.top, toX(to) - toX(from), box.height);
  pen.fillStyle = color('gap');
  if (used.from !== undefined && used.from > x.min) band(x.min, used.from);
  if (used.to !== undefined && used.to < x.max) band(used.to, x.max);
  pen.fillStyle = color('text-soft');
  let lastPx = NaN;
  for (const place of rows) {
    const px = Math.round(place < x.min || place > x.max ? NaN : toX(place));
    if (px !== lastPx && !Number.isNaN(px)) pen.fillRect((lastPx = px) - 1, box.top, 2, ROW_TICK_PX);
  }
  const { at, until = at } = placeNamed(figure, name);
  if (at === undefined) return;
  pen.fillStyle = color('selection');
  band(at, until!);
  pen.fillStyle = color('text');
  for (const end of [at, until!]) pen.fillRect(Math.round(toX(end)), box.top, 1, box.height);
}
