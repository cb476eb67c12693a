// All that decides what is sent and where it goes, as text that changes whenever any of it does.
import { inputsOf, variablesOf } from '../computed/kinds';
import type { EngineConfig } from '../engine/api';
import { writeFacts } from '../modbus/writeFacts';
import { sourceOf } from '../project/keys';
import type { Payload } from '../project/payload';
import type { SenderConfig, SenderOf } from '../project/sender';
import type { Control } from '../project/widgets/controls';
import { isPlaceholder, parseHex, parseText } from './template';

type Content = Payload | SenderOf<'script' | 'forward'>;

/** What it reads besides a control's value. A script is given only the variables whose names are in its code. */
export function namesIn(
  content: Content,
  { variables = {} }: EngineConfig,
): { variables: string[]; channels: string[] } {
  if (content.kind === 'forward') return { variables: [], channels: content.channels };
  if (content.kind === 'modbus') return { variables: [], channels: [] };
  if (content.kind === 'script') {
    const words = new Set(content.code.match(/\w+/g));
    return { variables: Object.keys(variables).filter((name) => words.has(name)), channels: content.channels ?? [] };
  }
  const parts =
    content.kind === 'binary'
      ? content.fields.flatMap(({ value = 0 }) => parseText(String(value)))
      : (content.kind === 'text' ? parseText : parseHex)(content.template);
  if (content.kind === 'can') parts.push(...(content.signals ?? []).flatMap(({ value }) => parseText(String(value))));
  const names = [...new Set(parts.filter(isPlaceholder).map(({ name }) => name))].filter((name) => name !== 'value');
  return {
    variables: names.filter((name) => !name.includes('.')),
    channels: names.filter((name) => name.includes('.')),
  };
}

/** These channels, and all that they are computed from. */
export function withInputs(channels: string[], { computed }: EngineConfig): string[] {
  const all = new Set(channels);
  for (const id of all) for (const input of computed[id] ? inputsOf(computed[id]) : []) all.add(input);
  return [...all];
}

export const contentOf = (sender: SenderConfig): Content | undefined =>
  sender.kind === 'poll' || sender.kind === 'modbus' ? undefined : 'payload' in sender ? sender.payload : sender;

/** Nothing, if there is no such sender. */
export function senderFingerprint(config: EngineConfig, id: string): string | undefined {
  const sender = config.senders?.[id];
  return sender && canonical([sender, targetFacts(config, sender.source), dependencies(contentOf(sender), config)]);
}

/** How a control looks and where it stands are no part of what it sends. */
export function controlFingerprint(config: EngineConfig, control: Control): string {
  const { instance, link, decoder } = config.sources[control.source] ?? {};
  const looks = ['title', 'box', 'workspace', 'stateChannel'];
  const settings = Object.fromEntries(Object.entries(control).filter(([key]) => !looks.includes(key)));
  return canonical([
    settings,
    instance,
    link,
    dependencies(control.payload, config),
    ...writeFacts(decoder, control.payload),
  ]);
}

function dependencies(content: Content | undefined, config: EngineConfig): unknown {
  if (!content) return undefined;
  const named = namesIn(content, config);
  const channels = withInputs(named.channels, config);
  const variables = [
    ...named.variables,
    ...channels.flatMap((id) => (config.computed[id] ? variablesOf(config.computed[id]) : [])),
  ];
  return [
    Object.fromEntries(variables.map((name) => [name, config.variables?.[name]])),
    channels.map((id) => {
      const { scale = 1, offset = 0 } = config.channels[id] ?? {};
      return [id, scale, offset, config.computed[id], sourceFacts(config, sourceOf(id))];
    }),
  ];
}

/** A CAN payload carries its own layout, so a DBC changes nothing that is sent. */
function targetFacts(config: EngineConfig, id: string): unknown {
  const { instance, link, decoder } = config.sources[id] ?? {};
  return decoder?.kind === 'can' ? [instance, link] : sourceFacts(config, id);
}

function sourceFacts({ sources }: EngineConfig, id: string): unknown {
  const { instance, link, decoder, clock } = sources[id] ?? {};
  return [instance, link, decoder, clock];
}

/** Keys are sorted, because saving and loading a project reorders them. */
const canonical = (value: unknown): string =>
  JSON.stringify(value, (_key, part: unknown) =>
    typeof part === 'object' && part !== null && !Array.isArray(part)
      ? Object.fromEntries(Object.entries(part).toSorted(([a], [b]) => (a < b ? -1 : 1)))
      : part,
  );
