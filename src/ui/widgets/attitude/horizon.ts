import { clamp } from '../../kit/clamp';
import type { ColorResolver } from '../../kit/colors';
import { asTurn, RADIANS_PER_DEGREE } from '../instrument/angles';
import type { Pen } from '../instrument/useSurface';
import { fillDisc, fillShape } from '../instrument/useSurface';

export const RADIUS = 96;
export const UNITS_PER_DEGREE = 2.4;
/** The same in both themes, like the instrument's, and dark enough for white marks. */
const [SKY, GROUND, MARKS] = ['#2f7fc1', '#7d5a3c', '#ffffff'];
const LADDER_REACH = 56;

/** Pitching past the vertical is flying upside down. */
export function upright(rollDegrees: number, pitchDegrees: number): { roll: number; pitch: number } {
  const pitch = asTurn(pitchDegrees);
  return Math.abs(pitch) > 90
    ? { roll: asTurn(rollDegrees + 180), pitch: asTurn(180 - pitch) }
    : { roll: asTurn(rollDegrees), pitch };
}

/** Rolling right turns the horizon anticlockwise, and pitching up lowers it. */
export function paintHorizon(pen: Pen, color: ColorResolver, roll: number, pitch: number): void {
  if (Number.isNaN(roll + pitch)) return fillDisc(pen, 0, 0, RADIUS, color('line-strong'));
  pen.rotate(-roll * RADIANS_PER_DEGREE);
  // A rim of the other colour stays, to show the way back.
  const horizon = clamp(pitch * UNITS_PER_DEGREE, -0.88 * RADIUS, 0.88 * RADIUS);
  const edge = Math.asin(horizon / RADIUS);
  // Two arcs, because clipping costs more than all the rest.
  for (const isSky of [true, false]) {
    pen.beginPath();
    pen.arc(0, 0, RADIUS, edge, Math.PI - edge, isSky);
    pen.fillStyle = isSky ? SKY : GROUND;
    pen.fill();
  }

  // The canvas's own font will do. Setting one has the page's styles worked out there and then.
  const hasRoom = Math.hypot(pen.getTransform().a, pen.getTransform().b) / devicePixelRatio >= 0.75;
  Object.assign(pen, { fillStyle: MARKS, textAlign: 'center', textBaseline: 'middle' });
  const rung = (y: number, half: number): void => pen.fillRect(-half, y - 0.6, 2 * half, 1.2);
  rung(horizon, RADIUS * Math.cos(edge));
  for (let degrees = -90; degrees <= 90; degrees += 5) {
    const y = (pitch - degrees) * UNITS_PER_DEGREE;
    if (degrees === 0 || Math.abs(y) > LADDER_REACH) continue;
    rung(y, degrees % 10 === 0 ? 20 : 9);
    if (hasRoom && degrees % 10 === 0) for (const x of [-31, 31]) pen.fillText(String(Math.abs(degrees)), x, y);
  }
  // prettier-ignore
  fillShape(pen, [[0, 15 - RADIUS], [-6, 26 - RADIUS], [6, 26 - RADIUS]], MARKS);
}
