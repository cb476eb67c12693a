import type { Picture } from '../../commands/command';
import type { Image } from '../../core/analysis/data';
import { imageOf } from '../../core/analysis/data';
import { LIMITS } from '../../core/limits';
import type { SignalFigure } from '../../core/results/figure';
import { grouped } from '../../core/text';
import { cssColor } from '../kit/colors';
import { shortened } from '../live/format';
import { FONT } from '../widgets/figure/stage';
import { decodePicture } from '../widgets/image/decodePicture';
import type { Sheet } from './axes';
import { colored, paintImage } from './paintImage';
import { paintSignals, traceColor } from './paintSignals';

const SIZE = { width: 760, height: 320, scale: 2, legendPx: 22 };
/** ITU-R BT.601's weights of red, green and blue, in thousandths. */
const LUMA = [299, 587, 114] as const;

export async function brightnessOf(file: Blob): Promise<Image> {
  const bitmap = await decodePicture(await file.bytes());
  const { width, height } = bitmap;
  if (width * height > LIMITS.samplesPerRead)
    throw new Error(
      `The picture is ${width} by ${height}, over ${grouped(LIMITS.samplesPerRead)} pixels. Crop it first.`,
    );
  const pen = new OffscreenCanvas(width, height).getContext('2d')!;
  pen.drawImage(bitmap, 0, 0);
  bitmap.close();
  const { data } = pen.getImageData(0, 0, width, height);
  const values = new Float32Array(width * height);
  for (let i = 0, at = 0; i < values.length; i++, at += 4)
    values[i] = data[at + 3] ? (LUMA[0] * data[at]! + LUMA[1] * data[at + 1]! + LUMA[2] * data[at + 2]!) / 1000 : NaN;
  return { ...imageOf(width, height, values, { name: 'Brightness', unit: '' }), colorMap: 'gray' };
}

function lightColor(color: string): string {
  const probe = document.body.appendChild(document.createElement('span'));
  Object.assign(probe.style, { colorScheme: 'light', color: cssColor(color) });
  const resolved = getComputedStyle(probe).color;
  probe.remove();
  return resolved;
}

function paintLegend({ pen, color }: Sheet, { traces }: SignalFigure): void {
  Object.assign(pen, { font: FONT, textAlign: 'left', textBaseline: 'middle' });
  let left = 12;
  for (const [i, trace] of traces.entries()) {
    const name = shortened(trace.name, Math.max(12, 4 * Math.floor(28 / traces.length)));
    pen.fillStyle = color(traceColor(i));
    pen.fillRect(left, 8, 9, 9);
    pen.fillStyle = color('text');
    pen.fillText(name, left + 14, 13);
    left += 28 + pen.measureText(name).width;
  }
}

/** In the light theme, because it is for paper and for models. */
export async function pictureOf(figure: SignalFigure | Image): Promise<Picture> {
  const { width, height, scale, legendPx } = SIZE;
  const canvas = new OffscreenCanvas(width * scale, height * scale);
  const pen = canvas.getContext('2d')!;
  const sheet = { pen, width, height, color: lightColor };
  pen.scale(scale, scale);
  pen.fillStyle = 'white';
  pen.fillRect(0, 0, width, height);
  if (figure.kind === 'image') paintImage(sheet, colored(figure), {});
  else {
    paintLegend(sheet, figure);
    pen.translate(0, legendPx);
    paintSignals({ ...sheet, height: height - legendPx }, figure, {});
  }
  return { mediaType: 'image/png', base64: (await (await canvas.convertToBlob()).bytes()).toBase64() };
}
