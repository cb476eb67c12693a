import type { ReactNode } from 'react';
import type { WidgetOptions } from '../../../core/project/widget';
import { readingFormatter } from '../../live/format';
import { levelAt, LevelImage, paintColorScale } from '../figure/colorScale';
import type { Showing } from '../figure/showing';
import { Figure } from '../figure/Figure';
import { rounded, withUnit } from '../figure/numbers';
import type { Ruler } from '../figure/rulers';
import { extentOfValues, placeOn, SteadyScale, uprightRuler } from '../figure/rulers';
import type { Surface } from '../figure/surface';
import { plainSurface } from '../figure/surface';
import type { Subject } from '../figure/useShow';
import { useShow } from '../figure/useShow';
import type { PixelBox } from '../plot/projection';
import type { WidgetProps } from '../view';

const INTERVAL_MS = 30;
const SIZE = { margin: 8, key: 8, character: 6.6, numbered: { width: 44, height: 22 } };
/** From this level up the colours are light enough for dark text. */
const LIGHT_LEVEL = 140;

/** The squarest grid that the channels fill, lying down: 8 by 8 for 64, and 32 by 24 for 768. */
function columnsFor(count: number): number {
  const side = Math.ceil(Math.sqrt(count));
  for (let columns = side; columns <= 2 * side; columns++) if (count % columns === 0) return columns;
  return side;
}

function paintKey(ctx: CanvasRenderingContext2D, { scale, ticks }: Ruler, box: PixelBox, color: string): void {
  paintColorScale(ctx, box);
  Object.assign(ctx, { fillStyle: color, textAlign: 'left', textBaseline: 'middle' });
  for (const [i, place] of ticks.values.map(placeOn(scale)).entries())
    ctx.fillText(ticks.labels[i]!, box.left + box.width + 4, box.top + (1 - place) * box.height);
}

function showHeatmap(surface: Surface, subject: Subject<WidgetOptions<'heatmap'>>): Showing<never> {
  const { widget, lineOf, resolveColor, element, feed, signal } = subject;
  const { channels, smooth = false } = widget;
  const columns = Math.min(channels.length, widget.columns ?? columnsFor(channels.length));
  const rows = Math.ceil(channels.length / columns);
  const { unit } = lineOf(channels[0]!);
  const [soft, blank] = ['text-soft', 'hover'].map(resolveColor) as [string, string];
  const steady = new SteadyScale(widget, false, 0.04);
  const image = new LevelImage();
  const format = readingFormatter();
  let pointer: PointerEvent | undefined;
  for (const type of ['pointermove', 'pointerleave'] as const) {
    const point = (event: PointerEvent): void => {
      pointer = type === 'pointermove' ? event : undefined;
      feed.invalidate();
    };
    element.addEventListener(type, point, { signal });
  }
  return {
    captions: widget.title ? [{ text: widget.title }] : [],
    intervalMs: INTERVAL_MS,
    readings: channels,
    draw({ readings }) {
      const isStale = readings.every((reading) => reading?.isStale ?? true);
      // Among fresh cells a stale one would pass for fresh, so it is left blank.
      const values = readings.map((reading) =>
        reading && reading.text === undefined && (isStale || !reading.isStale) ? reading.value : NaN,
      );
      const extent = extentOfValues(values);
      if (extent.min > extent.max)
        return { lack: 'No numbers from these channels here. Connect their source, or move along the timeline.' };
      const scale = steady.follow(extent);
      const levels = values.map(placeOn(scale)).map(levelAt);
      const roomHeight = surface.height - 2 * SIZE.margin;
      const labelPx =
        SIZE.character * Math.max(4, ...uprightRuler(scale, roomHeight).ticks.labels.map(({ length }) => length));
      const keyPx = SIZE.margin + SIZE.key + 4 + labelPx;
      const cellWidth = (surface.width - 2 * SIZE.margin - keyPx) / columns;
      // Cells are square, unless the grid is a strip that would then be too thin to read.
      const cell =
        rows === 1 ? { width: cellWidth, height: roomHeight } : square(Math.min(cellWidth, roomHeight / rows));
      const [width, height] = [cell.width * columns, cell.height * rows];
      const [left, top] = [Math.round((surface.width - width - keyPx) / 2), Math.round((surface.height - height) / 2)];

      const ctx = surface.cleared();
      Object.assign(ctx, { fillStyle: blank, imageSmoothingEnabled: smooth });
      ctx.fillRect(left, top, width, height);
      ctx.drawImage(
        image.of(columns, rows, (column, row) => levels[row * columns + column] ?? 0),
        left,
        top,
        width,
        height,
      );
      const keyBox = { left: left + width + SIZE.margin, top, width: SIZE.key, height };
      paintKey(ctx, uprightRuler(scale, height), keyBox, soft);
      if (!smooth && cell.width >= SIZE.numbered.width && cell.height >= SIZE.numbered.height) {
        ctx.textAlign = 'center';
        for (const [i, value] of values.entries()) {
          ctx.fillStyle = levels[i] === 0 ? soft : levels[i]! >= LIGHT_LEVEL ? '#000' : '#fff';
          const [x, y] = [
            left + ((i % columns) + 0.5) * cell.width,
            top + (Math.floor(i / columns) + 0.5) * cell.height,
          ];
          ctx.fillText(rounded(value), x, y, cell.width - 4);
        }
      }

      const column = Math.floor(((pointer?.offsetX ?? NaN) - left) / cell.width);
      const index =
        column >= 0 && column < columns ? Math.floor((pointer!.offsetY - top) / cell.height) * columns + column : -1;
      const text = (value: number): string => withUnit(format(value), unit);
      const blanks = levels.filter((level) => level === 0).length;
      return {
        readout: channels[index]
          ? `${lineOf(channels[index]).title} ${text(values[index]!)}`
          : `${format(extent.min)} to ${text(extent.max)}`,
        notes: [blanks > 0 && `${blanks} missing or stale`, `${columns} × ${rows}`],
        isStale,
      };
    },
  };
}

const square = (side: number): { width: number; height: number } => ({ width: side, height: side });

export default function Heatmap({ id, widget }: WidgetProps<'heatmap'>): ReactNode {
  return <Figure id={id} label="Heat map" create={plainSurface} show={useShow(id, widget, showHeatmap)} />;
}
