import type { Command } from '../commands/command';
import { isEdit } from '../commands/command';
import type { Registry } from '../commands/registry';
import type { JsonSchema } from '../commands/signature';
import { jsonSchemaOf, usageOf } from '../commands/signature';
import type { ToolSpec } from './providers/provider';

interface Tier {
  /** Commands that are tools of their own. */
  direct: string[];
  /** Commands that `change` and `run` spell out. */
  common: string[];
  /** Whether they also name the others, or only their nouns. */
  namesOthers: boolean;
}

const FULL: Tier = {
  direct: [
    'channel.list',
    'channel.measure',
    'analysis.run',
    'source.diagnose',
    'source.frames',
    'console.run',
    'skill.read',
    'help.search',
    'help.commands',
    'tasks.set',
  ],
  common: [
    'widget.add',
    'widget.update',
    'widget.remove',
    'channel.set',
    'channel.smooth',
    'channel.compute',
    'alarm.add',
    'source.update',
    'source.setPort',
    'source.connect',
    'source.send',
    'view.live',
  ],
  namesOthers: true,
};
const SMALL: Tier = {
  direct: ['help.commands'],
  common: ['widget.add', 'widget.remove', 'channel.smooth', 'channel.measure'],
  namesOthers: false,
};

/** Only a running macro can call these. */
const UNLISTED = ['macro.read', 'macro.apply'];

const COMMAND_AND_ARGS: JsonSchema = {
  type: 'object',
  properties: { command: { type: 'string' }, args: { type: 'object' } },
  required: ['command', 'args'],
};

/** Providers allow no dots in a tool's name. */
export const toolName = (command: string): string => command.replace('.', '_');

/** A fixed list, so that caches hold. The model finds the rest with help.commands and reaches them with `run`. */
export function toolSpecs(registry: Registry, isSmall: boolean): ToolSpec[] {
  const { direct, common, namesOthers } = isSmall ? SMALL : FULL;
  const offered = registry.commands.filter(
    ({ name, effects }) => !effects.includes('private') && !direct.includes(name) && !UNLISTED.includes(name),
  );
  const listOf = (commands: Command[]): string => {
    const verbs = new Map<string, string[]>();
    for (const { name } of commands.filter((command) => !common.includes(command.name))) {
      const [noun, verb] = name.split('.') as [string, string];
      verbs.set(noun, [...(verbs.get(noun) ?? []), verb]);
    }
    const others = Array.from(
      verbs,
      ([noun, all]) => `${noun}.${!namesOthers ? '*' : all.length > 1 ? `{${all.join()}}` : all[0]}`,
    );
    const spelled = commands.filter(({ name }) => common.includes(name)).map((command) => usageOf(command));
    return [...spelled, `Also (help_commands gives their arguments): ${others.join(' ')}`].join('\n');
  };
  return [
    {
      name: 'change',
      description: `Edit the project. The steps run in order as one change. Commands:\n${listOf(offered.filter(isEdit))}`,
      parameters: {
        type: 'object',
        properties: { steps: { type: 'array', items: COMMAND_AND_ARGS } },
        required: ['steps'],
      },
    },
    ...direct
      .map((name) => registry.get(name))
      .map(({ name, summary, input }) => ({
        name: toolName(name),
        description: summary,
        parameters: plainSchema(jsonSchemaOf(input)),
      })),
    {
      name: 'run',
      description: `Run a command that is not an edit:\n${listOf(offered.filter((command) => !isEdit(command)))}`,
      parameters: COMMAND_AND_ARGS,
    },
  ];
}

/** Patterns and bounds cost tokens, and trip the grammars of local servers. The registry checks them anyway. */
function plainSchema({ type, description, enum: values, properties, required, items }: JsonSchema): JsonSchema {
  const fields = Object.entries(properties ?? {}).map(([key, field]) => [key, plainSchema(field as JsonSchema)]);
  return {
    type,
    description,
    enum: values,
    required,
    ...(properties && { properties: Object.fromEntries(fields) as JsonSchema['properties'] }),
    ...(items && { items: plainSchema(items as JsonSchema) }),
  };
}
