import type { ComputedChannel } from '../project/channel';
import type { ScriptHost } from '../scripts/host';
import { openTransform } from '../scripts/sessions';
import type { PageStore } from '../series/pages';
import type { Computation } from './computation';
import { Evaluator } from './evaluator';
import type { Step } from './expression';
import { namesIn, parseExpression } from './expression';
import { ExpressionComputation } from './expressionComputation';
import { Join } from './join';
import { inputsOf } from './kinds';
import type { Input } from './reader';
import { Reader } from './reader';
import { ScriptComputation } from './scriptComputation';
import { StageComputation } from './stageComputation';

export interface Resources {
  pages: PageStore;
  scripts?: ScriptHost | undefined;
  /** How far back a new computation reaches. */
  mostPastSamples?: number;
}

const FIRST_PATIENCE_MS = 100;

/** One definition, and its computation for the inputs as they now are. */
export class Recipe {
  readonly inputIds: string[];
  /** Empty unless it is an expression. */
  readonly steps: Step[];
  readonly missingVariable: string | undefined;
  /** Recipes with the same key give the same values. */
  readonly key: string;
  computation: Computation | undefined;
  /** What `computation` was started with. */
  private basis: unknown[] = [];
  private patienceMs = 0;
  private samplesDiscarded = 0;

  constructor(
    readonly definition: ComputedChannel,
    private readonly variables: Record<string, number>,
    private readonly resources: Resources,
  ) {
    this.inputIds = inputsOf(definition);
    this.steps = definition.kind === 'expression' ? parseExpression(definition.expression) : [];
    const used = namesIn(this.steps, 'variable');
    this.missingVariable = used.find((name) => !Object.hasOwn(variables, name));
    this.key = JSON.stringify([definition, used.map((name) => variables[name])]);
  }

  /** Grows with every change of the output. */
  get revision(): number {
    return this.samplesDiscarded + (this.computation?.output.count ?? 0);
  }

  /** `shiftS` moves the output's times onto its axis. */
  advance(inputs: Input[], shiftS: number, untilMs: number): Computation {
    const seesTime = this.definition.kind === 'script' || this.steps.some(({ kind }) => kind === 'time');
    const basis = [
      seesTime && shiftS,
      ...inputs.flatMap((input) => [input.series, input.shiftS, input.calibration?.scale, input.calibration?.offset]),
    ];
    if (this.computation?.isSpoiled || basis.some((part, i) => part !== this.basis[i])) this.discard();
    this.basis = basis;
    const computation = (this.computation ??= this.start(inputs, shiftS));
    computation.step(inputs, untilMs);
    if (!computation.isSpoiled) return computation;
    // Doubling bounds how often inputs that are out of step can cause this.
    this.patienceMs = Math.max(FIRST_PATIENCE_MS, 2 * this.patienceMs);
    return this.advance(inputs, shiftS, untilMs);
  }

  discard(): void {
    if (!this.computation) return;
    this.samplesDiscarded = this.revision + 1;
    this.computation.dispose();
    this.computation = undefined;
  }

  private start(inputs: Input[], shiftS: number): Computation {
    const { definition } = this;
    const { pages, scripts, mostPastSamples = Infinity } = this.resources;
    if (definition.kind === 'expression') {
      const join = new Join(inputs, mostPastSamples, this.patienceMs, definition.holdS);
      return new ExpressionComputation(pages, join, new Evaluator(this.steps, this.variables, shiftS));
    }
    const reader = new Reader(inputs[0]!, mostPastSamples);
    if (definition.kind !== 'script') return new StageComputation(pages, reader, definition);
    const openSession = (): ReturnType<ScriptHost['transform']> => {
      if (!scripts) throw new Error('Scripts cannot run here.');
      return openTransform(scripts, definition);
    };
    return new ScriptComputation(pages, reader, openSession, shiftS);
  }
}
