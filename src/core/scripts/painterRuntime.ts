// What runs in a painter's worker around the user's code. These functions travel as text, so each may use only its arguments.
import { LIMITS } from '../limits';
import { LOOP_GUARD, withLoopGuards } from './loopGuards';
import type { FailureReply, PaintReply, PaintRequest } from './messages';
import type { Program, Surroundings } from './program';
import { explainer, programOf } from './program';

/** The little that is used of the platform's, which core has no type for. */
interface Canvas {
  width: number;
  height: number;
  getContext(kind: '2d'): { reset(): void; scale(x: number, y: number): void };
  transferToImageBitmap(): unknown;
}
declare const OffscreenCanvas: new (width: number, height: number) => Canvas;

interface Setting extends Surroundings<{ paint?: (...args: unknown[]) => unknown }> {
  guardName: string;
  patienceMs: number;
}

interface LoopWatch {
  start(): void;
  guard: (line: number) => void;
  /** The line of the loop that ran out of time. */
  culprit: number | undefined;
}

/** Near the end of the time it counts turns. Loops around the endless one no longer turn, and those inside it turn more. */
function watchLoops({ patienceMs }: Setting): LoopWatch {
  const TURNS_PER_LOOK = 256;
  let [startMs, turns] = [0, 0];
  let lateTurns: Map<number, number> | undefined;
  const watch: LoopWatch = {
    culprit: undefined,
    start() {
      startMs = performance.now();
      lateTurns = undefined;
    },
    guard(line) {
      lateTurns?.set(line, (lateTurns.get(line) ?? 0) + 1);
      if (watch.culprit === undefined && ++turns % TURNS_PER_LOOK !== 0) return;
      const spentMs = performance.now() - startMs;
      if (spentMs > patienceMs && lateTurns) {
        watch.culprit ??= [...lateTurns].toSorted((a, b) => a[1] - b[1] || a[0] - b[0])[0]![0];
        throw new RangeError('Out of time.');
      }
      if (spentMs > patienceMs * 0.9) lateTurns ??= new Map();
    },
  };
  return watch;
}

function serve(
  setting: Setting,
  helpers: { explainer: typeof explainer; watchLoops: typeof watchLoops },
): (request: PaintRequest) => PaintReply<unknown> | FailureReply {
  const explain = helpers.explainer(setting);
  const loops = helpers.watchLoops(setting);
  Object.assign(globalThis, { [setting.guardName]: loops.guard });
  const canvas = new OffscreenCanvas(1, 1);
  const context = canvas.getContext('2d');
  const quiet = (): void => undefined;
  let paint: ReturnType<Setting['load']>['paint'];

  const draw = ({ width, height, pixelRatio, data }: PaintRequest): PaintReply<unknown> | FailureReply => {
    try {
      paint ??= setting.load({ log: quiet, info: quiet, warn: quiet, error: quiet, debug: quiet }).paint;
      if (!paint) throw new Error('It needs a function paint(ctx, width, height, data).');
      const size = { width: Math.ceil(width * pixelRatio), height: Math.ceil(height * pixelRatio) };
      if (canvas.width !== size.width || canvas.height !== size.height) Object.assign(canvas, size);
      context.reset();
      context.scale(pixelRatio, pixelRatio);
      const { text } = data.colors;
      Object.assign(context, { fillStyle: text, strokeStyle: text, font: '13px system-ui, sans-serif' });
      if (paint(context, width, height, data) instanceof Promise)
        throw new TypeError('It returns a promise. Scripts cannot be async.');
      return { picture: canvas.transferToImageBitmap() };
    } catch (error) {
      const { failure, line } = explain(error);
      return paint ? { problem: failure, line, isStopped: false } : { failure, line };
    }
  };
  return (request) => {
    loops.start();
    const reply = draw(request);
    if (loops.culprit === undefined) return reply;
    const failure = `This loop had not ended after ${setting.patienceMs / 1000} s, so the painter was stopped.`;
    return { failure, line: loops.culprit };
  };
}

export const painterProgram = (code: string): Program =>
  programOf(withLoopGuards(code), {
    serve,
    helpers: { explainer, watchLoops },
    facts: { guardName: LOOP_GUARD, patienceMs: LIMITS.painterSeconds * 1000 },
    names: ['paint'],
  });
