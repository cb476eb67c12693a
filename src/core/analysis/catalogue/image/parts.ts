import * as z from 'zod';
import type { Image, ImageAxis, Signal } from '../../data';
import { tabulate } from '../../numerics/arrays';
import { momentsOf } from '../../numerics/moments';
import { choice, optional } from '../fields';
import { defineOperation } from '../operation';
import { knownPixels, pitchOf, pixelsOf, placeOn } from './pixels';

const pixel = (title: string): z.ZodDefault<z.ZodInt> => z.int().min(0).default(0).meta({ title });

export const imageRegion = defineOperation({
  name: 'imageRegion',
  family: 'image',
  label: 'Region',
  summary: 'Cut out a rectangle, counted in pixels from the top left. It keeps its place on the axes.',
  inputs: ['image'],
  params: z.strictObject({
    left: pixel('Left'),
    top: pixel('Top'),
    width: optional('Width', 'By default, to the right edge.', z.int().min(1)),
    height: optional('Height', 'By default, to the bottom.', z.int().min(1)),
  }),
  run([image], { left, top, width = image.width - left, height = image.height - top }) {
    if (width < 1 || height < 1 || left + width > image.width || top + height > image.height)
      throw new Error(`The region must lie within the image, which is ${image.width} × ${image.height} pixels.`);
    const cut = (axis: ImageAxis, pixels: number, first: number, count: number): ImageAxis => ({
      ...axis,
      from: placeOn(axis, pixels, first),
      to: placeOn(axis, pixels, first + count - 1),
    });
    const result: Image = {
      ...image,
      width,
      height,
      values: tabulate(
        width * height,
        (i) => image.values[(top + Math.floor(i / width)) * image.width + left + (i % width)]!,
      ),
      xAxis: cut(image.xAxis, image.width, left, width),
      yAxis: cut(image.yAxis, image.height, top, height),
    };
    return { outputs: { result } };
  },
});

function between({ width, values }: Image, column: number, row: number): number {
  const along = (line: number): number => {
    const before = values[line * width + Math.floor(column)]!;
    return before + (values[line * width + Math.ceil(column)]! - before) * (column % 1);
  };
  const above = along(Math.floor(row));
  return above + (along(Math.ceil(row)) - above) * (row % 1);
}

const profileOf = (image: Image, xAxis: Signal['xAxis'], x: Float64Array, y: Float64Array): Signal => {
  const isBackwards = x[0]! > x.at(-1)!;
  const { name, unit } = xAxis;
  return {
    kind: 'signal',
    x: isBackwards ? x.toReversed() : x,
    y: isBackwards ? y.toReversed() : y,
    xAxis: { name, unit },
    yAxis: image.valueAxis,
    basis: 'other',
  };
};

export const imageProfile = defineOperation({
  name: 'imageProfile',
  family: 'image',
  label: 'Profile',
  summary: 'The values along a row or down a column, or the mean of several, as a signal.',
  inputs: ['image'],
  params: z.strictObject({
    along: choice('Along', ['row', 'column']),
    at: optional('At (px)', 'Which row or column. By default, the middle one.', z.int().min(0)),
    thickness: z
      .int()
      .min(1)
      .default(1)
      .meta({ title: 'Thickness (px)', description: 'How many to average, as far as the edges.' }),
  }),
  run([image], { along, at, thickness }) {
    knownPixels(image);
    const { width, height } = image;
    const [length, lines, axis] = along === 'row' ? [width, height, image.xAxis] : [height, width, image.yAxis];
    const middle = at ?? lines >> 1;
    if (middle >= lines) throw new Error(`There is no ${along} ${middle}. Choose from 0 to ${lines - 1}.`);
    const first = Math.max(0, middle - Math.floor(thickness / 2));
    const count = Math.min(lines, middle + Math.ceil(thickness / 2)) - first;
    const pixels = pixelsOf(image);
    const y = tabulate(length, (i) => {
      const across = momentsOf(
        tabulate(count, (k) => pixels[along === 'row' ? (first + k) * width + i : i * width + first + k]!),
      );
      return across.count > 0 ? across.mean : NaN;
    });
    return {
      outputs: {
        result: profileOf(
          image,
          axis,
          tabulate(length, (i) => placeOn(axis, length, i)),
          y,
        ),
      },
    };
  },
});

const end = (title: string, description: string): z.ZodOptional<z.ZodNumber> =>
  optional(title, description, z.number().min(0));

export const imageLine = defineOperation({
  name: 'imageLine',
  family: 'image',
  label: 'Profile along a line',
  summary: 'The values along any line between two pixels, as a signal.',
  inputs: ['image'],
  params: z.strictObject({
    fromX: end('From column', 'By default, the first.'),
    fromY: end('From row', 'By default, the first.'),
    toX: end('To column', 'By default, the last.'),
    toY: end('To row', 'By default, the last.'),
  }),
  run([image], { fromX = 0, fromY = 0, toX = image.width - 1, toY = image.height - 1 }) {
    knownPixels(image);
    const { width, height, xAxis, yAxis } = image;
    if (Math.max(fromX, toX) > width - 1 || Math.max(fromY, toY) > height - 1)
      throw new Error(`Both ends must lie within columns 0 to ${width - 1} and rows 0 to ${height - 1}.`);
    const [across, down] = [toX - fromX, toY - fromY];
    const steps = Math.ceil(Math.hypot(across, down));
    const shares = tabulate(steps + 1, (i) => i / (steps || 1));
    const isMetric = xAxis.unit === yAxis.unit;
    const length = isMetric
      ? Math.hypot(across * pitchOf(xAxis, width), down * pitchOf(yAxis, height))
      : Math.hypot(across, down);
    const y = shares.map((share) =>
      between(image, Math.min(width - 1, fromX + share * across), Math.min(height - 1, fromY + share * down)),
    );
    const axis = { name: 'Distance', unit: isMetric ? xAxis.unit : 'px' };
    return {
      outputs: {
        result: profileOf(
          image,
          axis,
          shares.map((share) => share * length),
          y,
        ),
      },
    };
  },
});
