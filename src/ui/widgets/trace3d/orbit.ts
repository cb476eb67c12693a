import { clamp } from '../../kit/clamp';
import type { Steering } from '../figure/steering';

const RADIANS_PER_PIXEL = 0.01;
const START = { turn: -0.6, tilt: 0.45, closeness: 1 };
/** Half a cube's diagonal is √3, but its corners seldom point straight at the edges. */
const REACH = 1.75;

export type Point3 = [x: number, y: number, z: number];

/** Looks at the cube from -1 to 1, with z up and no perspective. */
export class Orbit implements Steering {
  private pose = START;

  drag(rightPx: number, downPx: number): void {
    const { turn, tilt } = this.pose;
    const tilted = clamp(tilt + downPx * RADIANS_PER_PIXEL, -Math.PI / 2, Math.PI / 2);
    this.pose = { ...this.pose, turn: turn + rightPx * RADIANS_PER_PIXEL, tilt: tilted };
  }

  zoom(factor: number): void {
    this.pose = { ...this.pose, closeness: clamp(this.pose.closeness * factor, 0.5, 20) };
  }

  reset(): void {
    this.pose = START;
  }

  /** For each axis, the side of the cube that is farther from the eye. */
  get farSides(): Point3 {
    const { turn, tilt } = this.pose;
    return [Math.sin(turn), Math.cos(turn), -tilt].map((away) => (away >= 0 ? 1 : -1)) as Point3;
  }

  /** Returns the screen's x and y for a point. */
  lens(width: number, height: number): Record<'x' | 'y', (...point: Point3) => number> {
    const { turn, tilt, closeness } = this.pose;
    const size = (Math.min(width / 1.25, height) / 2 / REACH) * closeness;
    const [sin, cos, rise, upright] = [Math.sin(turn), Math.cos(turn), Math.sin(tilt), Math.cos(tilt)];
    return {
      x: (x, y) => width / 2 + size * (x * cos - y * sin),
      y: (x, y, z) => height / 2 - size * (z * upright + (x * sin + y * cos) * rise),
    };
  }
}
