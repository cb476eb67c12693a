import type { Picture } from '../commands/command';
import type { AssistantCaller, Proposal } from '../commands/policy';
import { Cancelled, changesAnything, Denied, Refused } from '../commands/policy';
import type { Registry } from '../commands/registry';
import { failureEvent } from '../commands/registry/auditing';
import type { Invocation } from '../commands/registry/invocation';
import { invocation } from '../commands/registry/invocation';
import { maskedJson } from '../core/secrets/maskedJson';
import { MASK, masked } from '../core/secrets/masking';
import { messageOf, unknownName } from '../core/text';
import { parseOrExplain } from '../core/validation';
import type { WebLink } from '../core/webLinks';
import { shortened } from './budget';
import { toolName } from './tools';
import type { ToolCall, ToolResult } from './transcript';
import { argumentsOf, commandOf } from './transcript';
import { verify } from './verify';

const CHANGE = 'project.change';

/** The command that a call stands for. Throws what the model needs to repair it. */
export function invocationOf(call: ToolCall, registry: Registry): Invocation {
  const args = argumentsOf(call);
  if (!args)
    throw new Error(
      'The arguments were not a JSON object, so nothing ran. They may have been cut off. Send them again.',
    );
  if (call.name === 'change') return { command: CHANGE, args };
  if (call.name === 'run') {
    const named = parseOrExplain(invocation, args);
    // Models also take a server's tool for a command.
    return named.command.includes('/')
      ? { command: 'mcp.call', args: { tool: named.command, args: named.args } }
      : named;
  }
  // Models often call a command by its own name. The permissions are the same either way.
  const names = registry.commands.map(({ name }) => name);
  const command = names.find((name) => toolName(name) === toolName(call.name));
  if (!command) throw unknownName('tool', call.name, ['change', 'run', ...names.map(toolName)]);
  return { command, args };
}

/** What fails here never reaches the registry, which logs the rest. */
function checked(call: ToolCall, registry: Registry, caller: AssistantCaller): Invocation & { isChanging: boolean } {
  try {
    const { command, args } = invocationOf(call, registry);
    const isChanging = command === CHANGE || changesAnything(registry.get(command).effects);
    if (isChanging && call.arguments.includes(MASK))
      throw new Error(
        `${MASK} stands for a secret, and would overwrite it. Leave that part alone, or ask the user to do this.`,
      );
    // Base64 would carry secrets past the masks.
    if (args.into === 'result') throw new Error('into: a file can only go to the user. Leave it out.');
    return { command, args, isChanging };
  } catch (error) {
    registry.services().audit.record(failureEvent(commandOf(call).name, error, caller));
    throw error;
  }
}

/** Runs one call through the registry. It never throws: a failure goes back to the model, to repair. */
export async function runTool(
  call: ToolCall,
  registry: Registry,
  caller: AssistantCaller,
  clearFolder: () => Promise<void>,
): Promise<ToolResult> {
  const seen: Pick<ToolResult, 'diff' | 'hasDeviceData'> = {};
  let change: (Proposal & { kind: 'change' }) | undefined;
  const watched: AssistantCaller = {
    ...caller,
    // A call that runs others, as a macro does, holds what it has read before the transcript does.
    permissions: () => ({ ...caller.permissions(), ...(seen.hasDeviceData && { holdsDeviceData: true }) }),
    async consent() {
      const isGiven = await caller.consent();
      seen.hasDeviceData ||= isGiven;
      return isGiven;
    },
    approve(proposal) {
      if (proposal.kind === 'change') seen.diff = (change = proposal).diff;
      return caller.approve(proposal);
    },
  };
  const fitted = (text: string): string => shortened(text, caller.resultCharacters);
  try {
    const { command, args, isChanging } = checked(call, registry, caller);
    if (command !== CHANGE && registry.get(command).usesFolder) await clearFolder();
    const before = registry.services().project.history.project;
    const running = command === CHANGE ? registry.change(args, watched) : registry.run(command, args, watched);
    // What changes something is waited for, so that the transcript tells the truth about it.
    const result = await (isChanging ? running : unlessStopped(running, caller.signal));
    const { picture, webLinks, ...rest } = (result ?? {}) as { picture?: Picture; webLinks?: WebLink[] };
    const outcome = change
      ? await verify(change, before, result, registry.services())
      : picture || webLinks
        ? rest
        : (result ?? 'Done.');
    const channel = command.startsWith('channel.') && typeof args.id === 'string' ? args.id : '';
    return {
      ...seen,
      status: 'ok',
      text: fitted(maskedJson(outcome, channel)),
      ...(picture && { pictures: [picture] }),
      ...(webLinks && { webLinks }),
    };
  } catch (error) {
    const text = fitted(masked(messageOf(error)));
    if (error instanceof Cancelled) return { ...seen, status: 'cancelled', text };
    if (error instanceof Refused) return { ...seen, status: 'refused', text, grants: error.grants };
    return { ...seen, status: error instanceof Denied ? 'denied' : 'failed', text };
  }
}

function unlessStopped<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Denied());
    signal.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop));
  });
}
