// A widget's options depend on its kind, so the commands that take them leave them out of their schemas.
import * as z from 'zod';
import type { WidgetKind } from '../../core/project/widget';
import { definitionOf, WIDGET_KIND_NAMES } from '../../core/project/widget';
import type { Command } from '../command';

export const kindsOf = ({ name }: Command): WidgetKind[] =>
  name === 'widget.add' || name === 'widget.update' ? WIDGET_KIND_NAMES : [];

/** The command as it is for the kind that one of the words names, if one does. */
export function forKindIn(words: string[], command: Command): Command {
  const kind = kindsOf(command).find((each) => words.includes(each.toLowerCase()));
  if (!kind) return command;
  const { options, summary } = definitionOf(kind);
  const { kind: named, channel: _one, channels: _several, ...others } = (command.input as z.ZodObject).shape;
  const shape = named
    ? { kind: z.literal(kind), ...others, ...options.shape }
    : { ...others, ...z.object(options.shape).partial().shape };
  return { ...command, input: z.object(shape), summary: `${command.summary.split('. ')[0]}. ${kind}: ${summary}.` };
}
