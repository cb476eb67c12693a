import { useStatus } from '../../app';

export const RADIANS_PER_DEGREE = Math.PI / 180;

/** What to multiply a channel's values by to get degrees. */
export function useToDegrees(channel: string | undefined, angleUnit: 'degrees' | 'radians' | undefined): number {
  const hasRadians = useStatus(({ labels }) => /^rad/i.test(labels[channel ?? '']?.unit ?? ''));
  return (angleUnit ? angleUnit === 'radians' : hasRadians) ? 1 / RADIANS_PER_DEGREE : 1;
}

/** From 0 up to 360. */
export const asBearing = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** From -180 up to 180. */
export const asTurn = (degrees: number): number => asBearing(degrees + 180) - 180;

export const bearingText = (degrees: number): string =>
  Number.isNaN(degrees) ? '–' : `${asBearing(Math.round(degrees))}°`;

/** Clockwise from straight up, around the origin. */
export const pointAt = (degrees: number, radius: number): { x: number; y: number } => ({
  x: radius * Math.sin(degrees * RADIANS_PER_DEGREE),
  y: -radius * Math.cos(degrees * RADIANS_PER_DEGREE),
});

/** An SVG path with a stroke between two radii at each angle. */
export const tickPath = (angles: number[], inner: number, outer: number): string =>
  angles
    .map((degrees) => {
      const [from, to] = [pointAt(degrees, inner), pointAt(degrees, outer)];
      return `M${from.x} ${from.y}L${to.x} ${to.y}`;
    })
    .join('');

export const everyDegrees = (step: number): number[] => Array.from({ length: 360 / step }, (_, i) => i * step);
