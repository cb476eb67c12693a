/** Gives a canvas one pixel for each of the screen's, and returns its context, cleared and scaled to CSS pixels. */
export function fitCanvas(
  canvas: HTMLCanvasElement,
  size: { width: number; height: number },
): CanvasRenderingContext2D {
  const [width, height] = [Math.round(size.width * devicePixelRatio), Math.round(size.height * devicePixelRatio)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const ctx = canvas.getContext('2d')!;
  ctx.reset();
  ctx.scale(width / size.width, height / size.height);
  return ctx;
}
