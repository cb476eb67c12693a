import type { Assistant } from '../agent/assistant';
import type { Registry } from '../commands/registry';
import { messageOf } from '../core/text';
import type { ModelContext } from './webMcp';

export const modelContext = (): ModelContext | undefined => (document as { modelContext?: ModelContext }).modelContext;

/** Keeps the tools on offer for as long as the user wants them to be. */
export function followOutsideAgents(registry: Registry, assistant: Assistant, warn: (message: string) => void): void {
  const context = modelContext();
  if (!context) return;
  let offer: AbortController | undefined;
  const follow = (): void => {
    const { settings, isAllowed } = assistant.store.getState();
    const { isOn, servesOutsideAgents = false } = settings;
    if ((isAllowed && isOn && servesOutsideAgents) === (offer !== undefined)) return;
    offer?.abort();
    offer = offer ? undefined : new AbortController();
    const signal = offer?.signal;
    if (signal)
      import('./webMcp')
        .then(({ offerTools }) => offerTools(context, registry, assistant, signal))
        .catch((error: unknown) => signal.aborted || warn(`Outside agents cannot be served. ${messageOf(error)}`));
  };
  follow();
  assistant.store.subscribe(follow);
}
