/** Stroking costs by length, and a hairline far less than any wider line. Past these a line thins, and then turns to dots. */
const MOST_TRAVEL_PX = { wide: 6000, hairline: 120_000 };
const FEW_POINTS = 300;

/** Enough for any shape that a tile can show. */
export const MOST_PATH_POINTS = 4096;

export interface PathStyle {
  color: string;
  dots?: boolean | undefined;
  widthPx?: number;
}

/** Draws a path that is given in CSS pixels. NaN breaks it. */
export function paintPath(ctx: CanvasRenderingContext2D, xs: Float64Array, ys: Float64Array, style: PathStyle): void {
  const isThere = (i: number): boolean => Number.isFinite(xs[i]! + ys[i]!);
  let travelPx = 0;
  for (let i = 1; i < xs.length; i++) travelPx += Math.abs(xs[i]! - xs[i - 1]!) + Math.abs(ys[i]! - ys[i - 1]!) || 0;
  const isDotted = style.dots === true || travelPx > MOST_TRAVEL_PX.hairline;
  const dotPx = xs.length < FEW_POINTS ? 3 : 2;
  ctx.fillStyle = ctx.strokeStyle = style.color;
  ctx.lineWidth = travelPx > MOST_TRAVEL_PX.wide ? 1 / devicePixelRatio : (style.widthPx ?? 1.5);
  ctx.lineJoin = 'bevel';
  ctx.beginPath();
  let [lastX, lastY] = [NaN, NaN];
  for (let i = 0; i < xs.length; i++) {
    if (!isThere(i)) continue;
    const [x, y] = [xs[i]!, ys[i]!];
    const joinsPrevious = isThere(i - 1);
    // A point that moves the pen by less than a pixel adds only cost.
    if (joinsPrevious && isThere(i + 1) && Math.abs(x - lastX) + Math.abs(y - lastY) < 1) continue;
    [lastX, lastY] = [x, y];
    if (isDotted || !(joinsPrevious || isThere(i + 1)))
      ctx.fillRect(Math.round(x - dotPx / 2), Math.round(y - dotPx / 2), dotPx, dotPx);
    else if (joinsPrevious) ctx.lineTo(x, y);
    else ctx.moveTo(x, y);
  }
  ctx.stroke();
}

/** The point of the moment, ringed so that it stands out from the path. */
export function paintHead(ctx: CanvasRenderingContext2D, x: number, y: number, fill: string, ring: string): void {
  ctx.beginPath();
  ctx.arc(x, y, 4.5, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: fill, strokeStyle: ring, lineWidth: 2 });
  ctx.fill();
  ctx.stroke();
}
