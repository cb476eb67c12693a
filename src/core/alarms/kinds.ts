// What the page and the engine both know about alarms. Apart from the schemas, so that the engine loads no zod.
import { namesIn, parseExpression } from '../computed/expression';
import type { Alarm } from '../project/alarm';
import type { AlarmState } from './api';

/** The most urgent first. */
export const PRIORITIES = ['critical', 'high', 'medium', 'low'] as const;
export type Priority = (typeof PRIORITIES)[number];

export const priorityOf = (alarm: Alarm): Priority => alarm.priority ?? 'medium';

/** There is always at least one. */
export const watchedBy = (alarm: Alarm): string[] =>
  alarm.kind === 'expression' ? namesIn(parseExpression(alarm.expression), 'channel') : [alarm.channel];

export const isActive = (state: AlarmState): boolean => state === 'unacknowledged' || state === 'acknowledged';
export const needsAcknowledging = (state: AlarmState): boolean => state === 'unacknowledged' || state === 'returned';

/** When it is raised, in words. */
export function conditionOf(alarm: Alarm): string {
  if (alarm.kind === 'expression') return alarm.expression;
  if (alarm.kind === 'stale') return `${alarm.channel} silent for ${alarm.afterS} s`;
  if (alarm.kind !== 'rate') return `${alarm.channel} ${alarm.kind === 'high' ? 'above' : 'below'} ${alarm.limit}`;
  const { channel, direction = 'either', limit } = alarm;
  return `${channel} ${direction === 'either' ? 'changing' : direction} by over ${limit}/s`;
}
