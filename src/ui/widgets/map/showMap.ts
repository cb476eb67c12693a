import type { WidgetOptions } from '../../../core/project/widget';
import { roundStep } from '../../../core/roundStep';
import type { Showing } from '../figure/showing';
import { rounded, thinning } from '../figure/numbers';
import { MOST_PATH_POINTS, paintHead, paintPath } from '../figure/paths';
import { extentOfValues } from '../figure/rulers';
import { attachSteering } from '../figure/steering';
import type { Surface } from '../figure/surface';
import type { Subject } from '../figure/useShow';
import { multiplesIn } from '../scale';
import { acrossOf, downOf, isPlace, nearestCopy, trackOf, worldMetresAt } from './mercator';
import type { Tiles } from './tiles';
import type { Viewport } from './viewport';

const INTERVAL_MS = 60;
const LEAST_BAR_PX = 40;
const ALL_TIME_S = Number.MAX_VALUE;
const NO_PLACE = 'No position yet. It needs a fix, in degrees: scale the channels if the device prints another unit.';

export interface Background {
  tiles: Tiles;
  credit: string;
}

export function showMap(
  surface: Surface,
  { widget, axisId, resolveColor, element, signal, feed }: Subject<WidgetOptions<'map'>>,
  view: Viewport,
  background: Background | undefined,
): Showing<'path'> {
  const channels = [widget.latitudeChannel, widget.longitudeChannel];
  // Tiles are light in either theme, so what lies on them cannot follow it.
  const ink = background
    ? { track: '#0050c8', text: '#1a1d23', ground: '#ffffff' }
    : { track: resolveColor('blue'), text: resolveColor('text'), ground: resolveColor('surface') };
  const gridColor = resolveColor('grid');
  let gridOrigin: [number, number] | undefined;
  attachSteering(element, signal, view, () => feed.invalidate());
  return {
    captions: [widget.title, background?.credit].flatMap((text) => (text ? { text } : [])),
    intervalMs: INTERVAL_MS,
    readings: channels,
    probes: () => [
      { kind: 'path', channels, axis: axisId, lastS: widget.lastS ?? ALL_TIME_S, mostPoints: MOST_PATH_POINTS },
    ],
    draw({ probes: [probed], readings }) {
      const { width, height } = surface;
      if (!probed?.answer || width * height === 0) return undefined;
      const { columns, stride } = probed.answer;
      const track = trackOf(columns[0]!, columns[1]!);
      const across = extentOfValues(track.across);
      if (across.min > across.max) return { lack: NO_PLACE };
      view.follow(across, extentOfValues(track.down), width, height);
      const x = (place: number): number => width / 2 + (place - view.across) * view.worldPx;
      const y = (place: number): number => height / 2 + (place - view.down) * view.worldPx;
      const metresPerPx = worldMetresAt(view.down) / view.worldPx;
      const barM = roundStep(LEAST_BAR_PX * metresPerPx);
      const barPx = barM / metresPerPx;

      const ctx = surface.cleared();
      // Without tiles, a grid as wide as the scale bar gives the eye something to measure by.
      ctx.fillStyle = gridColor;
      gridOrigin ??= [track.across.find(Number.isFinite)!, track.down.find(Number.isFinite)!];
      const [left, top] = [x(gridOrigin[0]), y(gridOrigin[1])];
      for (const at of multiplesIn({ min: -left, max: width - left }, barPx))
        ctx.fillRect(Math.round(left + at), 0, 1, height);
      for (const at of multiplesIn({ min: -top, max: height - top }, barPx))
        ctx.fillRect(0, Math.round(top + at), width, 1);
      const failures = background?.tiles.paint(ctx, view, width, height) ?? 0;
      paintPath(ctx, track.across.map(x), track.down.map(y), { color: ink.track, widthPx: 2.5 });
      const [latitude = NaN, longitude = NaN] = readings.map((reading) => reading?.value);
      const hasFix = isPlace(latitude, longitude);
      if (hasFix)
        paintHead(ctx, x(nearestCopy(acrossOf(longitude), view.across)), y(downOf(latitude)), ink.text, ink.ground);
      paintScaleBar(ctx, height, barPx, barM, ink);
      return {
        readout: hasFix ? `${latitude.toFixed(6)}°, ${longitude.toFixed(6)}°` : 'No fix',
        notes: [failures > 0 && 'Some tiles did not load. Check the address and the network', thinning(1 / stride)],
      };
    },
  };
}

function paintScaleBar(
  ctx: CanvasRenderingContext2D,
  bottom: number,
  lengthPx: number,
  metres: number,
  { text, ground }: Record<'text' | 'ground', string>,
): void {
  const label = metres >= 1000 ? `${rounded(metres / 1000)} km` : `${rounded(metres)} m`;
  Object.assign(ctx, { fillStyle: ground, globalAlpha: 0.85 });
  ctx.fillRect(6, bottom - 30, Math.max(lengthPx, ctx.measureText(label).width + 4) + 8, 24);
  Object.assign(ctx, { fillStyle: text, strokeStyle: text, globalAlpha: 1, lineWidth: 1 });
  ctx.stroke(new Path2D(`M10.5 ${bottom - 14.5}v4h${Math.round(lengthPx)}v-4`));
  ctx.fillText(label, 14, bottom - 16);
}
