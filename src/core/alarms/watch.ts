import { namesIn, parseExpression } from '../computed/expression';
import { isSame } from '../isSame';
import type { Alarm } from '../project/alarm';
import { Annunciator } from './annunciator';
import type { AlarmEvent, AlarmStatus } from './api';
import type { Detector, Wiring } from './detector';
import { expressionDetector } from './expressionDetector';
import type { Surroundings } from './follower';
import { Follower } from './follower';
import { isActive, priorityOf, watchedBy } from './kinds';
import { Latch } from './latch';
import { limitDetector } from './limitDetector';
import { rateDetector } from './rateDetector';
import { staleDetector } from './staleDetector';

export interface Post extends Surroundings {
  /** The wall-clock time of a point on the live axis. */
  wallMs(timeS: number): number;
  log(event: AlarmEvent): void;
}

/** One alarm in the engine. Its state outlasts changes to its definition, and the next sample is judged by the new one. */
export class Watch {
  readonly annunciator = new Annunciator((entry) => {
    const { id: alarm, definition, followers } = this;
    const capture = followers[0]?.source?.capture?.id;
    this.post.log({ alarm, name: definition.name, priority: priorityOf(definition), ...entry, capture });
  });
  private readonly latch = new Latch((timeS, value) => {
    const { followers, definition, post, latch } = this;
    const hasValue = !Number.isNaN(value);
    const unit = hasValue ? `${followers[0]!.channel!.unit}${definition.kind === 'rate' ? '/s' : ''}` : '';
    this.annunciator.change(latch.isOn, { atMs: post.wallMs(timeS), value: hasValue ? value : null, unit });
  });
  private followers: Follower[] = [];
  private detector: Detector | undefined;
  private basis: unknown;

  constructor(
    private readonly id: string,
    public definition: Alarm,
    private readonly post: Post,
  ) {}

  get status(): AlarmStatus {
    const problem =
      this.followers.find((follower) => follower.problem)?.problem ?? this.textProblem ?? this.detector?.problem;
    return { ...this.annunciator.status, problem };
  }

  private get textProblem(): string | undefined {
    const text = this.definition.kind !== 'stale' && this.followers.find(({ channel }) => channel?.texts);
    return text ? `${text.id} holds text, which has no size to judge.` : undefined;
  }

  define(definition: Alarm, variables: Record<string, number>, nowS: number): void {
    this.definition = definition;
    const { name: _name, priority: _priority, advice: _advice, ...condition } = definition;
    const used = definition.kind === 'expression' ? namesIn(parseExpression(definition.expression), 'variable') : [];
    const basis = [condition, used.map((name) => variables[name])];
    if (isSame(basis, this.basis)) return;
    this.basis = basis;
    const { latch, post } = this;
    this.followers = watchedBy(definition).map(
      (id) => this.followers.find((follower) => follower.id === id) ?? new Follower(id, post, nowS),
    );
    latch.interrupt();
    latch.onDelayS = (definition.kind !== 'stale' && definition.onDelayS) || 0;
    latch.offDelayS = (definition.kind !== 'stale' && definition.offDelayS) || 0;
    this.detector = detectorFor(definition, { followers: this.followers, latch }, variables, nowS);
  }

  /** Lets go of its channels, so that it does not catch up on them if undo brings it back. */
  retire(): void {
    [this.followers, this.detector, this.basis] = [[], undefined, undefined];
  }

  restore(status: AlarmStatus): void {
    if (this.annunciator.isTouched) return;
    this.annunciator.restore(status);
    this.latch.isOn = isActive(status.state);
  }

  check(nowS: number): void {
    for (const follower of this.followers) follower.locate(nowS);
    if (!this.textProblem) this.detector?.read(nowS);
    this.annunciator.tick(this.post.wallMs(nowS));
  }

  forgetMissed(): void {
    for (const follower of this.followers) follower.forgetMissed();
  }
}

function detectorFor(alarm: Alarm, wiring: Wiring, variables: Record<string, number>, nowS: number): Detector {
  if (alarm.kind === 'expression') return expressionDetector(alarm, wiring, variables);
  if (alarm.kind === 'stale') return staleDetector(alarm, wiring, nowS);
  return alarm.kind === 'rate' ? rateDetector(alarm, wiring) : limitDetector(alarm, wiring);
}
