import * as z from 'zod';
import type { ChannelInfo } from '../../engine/api';
import { LIMITS } from '../../limits';
import { displayName } from '../ids';
import type { Payload } from '../payload';
import { payload, targetSource } from '../payload';
import { defineWidget, oneChannel, title } from './definition';

export const controlValue = z.union([z.number(), z.string().max(LIMITS.templateLength)]);

const common = { title, source: targetSource, payload };
const stateChannel = oneChannel('Reads back').optional();
const [min, max] = [z.number().meta({ title: 'Minimum' }), z.number().meta({ title: 'Maximum' })];
const step = z.number().positive().optional().meta({ title: 'Step' });
const unit = z.string().max(24).optional().meta({ title: 'Unit' });
const stated = { ...common, stateChannel };
const dial = z.strictObject({
  ...stated,
  min,
  max,
  step,
  unit,
  sendsOnRelease: z.boolean().optional().meta({ title: 'Send on release', description: 'Not while it moves.' }),
});

/** A device that prints nothing has no channel to be found by, and the source is then left to whoever adds the widget. */
const starting =
  <const More extends object>(template: string, more: More) =>
  ([first]: ChannelInfo[]): { source: string; payload: Payload } & More => ({
    source: first?.source as string,
    payload: { kind: 'text', template },
    ...more,
  });

/** Widgets that send. */
export const CONTROL_WIDGETS = {
  button: defineWidget({
    label: 'Button',
    summary: 'Sends when pressed',
    size: { w: 3, h: 3 },
    options: z.strictObject(stated),
    suggest: starting('start', {}),
  }),
  toggle: defineWidget({
    label: 'Toggle',
    summary: 'Sends on or off, whose values are 1 and 0 unless set',
    size: { w: 3, h: 3 },
    options: z.strictObject({
      title,
      on: controlValue.optional().meta({ default: 1 }),
      off: controlValue.optional().meta({ default: 0 }),
      source: targetSource,
      payload,
      stateChannel,
    }),
    suggest: starting('led {value}', {}),
  }),
  slider: defineWidget({
    label: 'Slider',
    summary: 'Sends a number as it slides',
    size: { w: 4, h: 3 },
    options: dial,
    suggest: starting('set {value}', { min: 0, max: 100 }),
  }),
  knob: defineWidget({
    label: 'Knob',
    summary: 'Sends a number as it turns',
    size: { w: 3, h: 5 },
    options: dial,
    suggest: starting('set {value}', { min: 0, max: 100 }),
  }),
  number: defineWidget({
    label: 'Number box',
    summary: 'Sends a typed number',
    size: { w: 3, h: 3 },
    options: z.strictObject({ ...stated, min: min.optional(), max: max.optional(), step, unit }),
    suggest: starting('set {value}', {}),
  }),
  text: defineWidget({
    label: 'Text box',
    summary: 'Sends typed text',
    size: { w: 4, h: 3 },
    options: z.strictObject(stated),
    suggest: starting('{value}', {}),
  }),
  select: defineWidget({
    label: 'Selector',
    summary: 'Sends one of several choices',
    size: { w: 3, h: 3 },
    options: z.strictObject({
      ...stated,
      choices: z
        .array(z.strictObject({ label: displayName.optional(), value: controlValue }))
        .min(1)
        .max(LIMITS.choices),
    }),
    suggest: starting('mode {value}', { choices: [{ value: 'auto' }, { value: 'manual' }] as { value: string }[] }),
  }),
};

export type ControlKind = keyof typeof CONTROL_WIDGETS;
export type Control = {
  [Kind in ControlKind]: { kind: Kind } & z.infer<(typeof CONTROL_WIDGETS)[Kind]['options']>;
}[ControlKind];

export const isControl = <Spec extends { kind: string }>(widget: Spec): widget is Spec & Control =>
  Object.hasOwn(CONTROL_WIDGETS, widget.kind);
