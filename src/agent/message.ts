// The user's message, with what rides on it.
import { masked } from '../core/secrets/masking';
import type { Budget } from './budget';
import type { Chat, Opening } from './chat';
import { isKnown, summaryOf } from './context';
import { toolsNote } from './mcp/toolsNote';

const TITLE_CHARACTERS = 80;

export async function addMessage(
  chat: Chat,
  turn: string,
  { text: typed, attachments }: Opening & { kind: 'message' },
  budget: Budget,
): Promise<void> {
  const services = chat.host.parts.registry.services();
  const { name, sources } = services.project.history.project;
  const summary = await currentSummary(chat, budget);
  const briefed =
    attachments.length > 0 ? services.attachments.briefingOf(attachments, 2 * budget.resultCharacters) : undefined;
  // The message is kept even if what is attached cannot be read.
  const briefing = await briefed?.catch(() => undefined);
  // A key pasted into the wrong box must not reach a model.
  const text = masked(typed, ({ kind }) => kind === 'API key');
  const known = chat.conversation;
  void chat.update({
    ...(!known.title && { title: text.slice(0, TITLE_CHARACTERS).replace(/\s+/g, ' ').toWellFormed() }),
    project: { id: services.project.id, name },
    sources: [...new Set([...known.sources, ...Object.values(sources).map((source) => source.name)])],
    attachments: [...new Set([...known.attachments, ...attachments])],
  });
  chat.append({
    kind: 'user',
    turn,
    text,
    context: isKnown(summary, chat.conversation.entries) ? '' : summary,
    ...(briefing && {
      attached: { items: briefing.items, text: masked(briefing.text) },
      pictures: briefing.pictures,
    }),
  });
  await briefed;
}

export async function currentSummary(chat: Chat, budget: Budget): Promise<string> {
  const { project, engine, folder } = chat.host.parts.registry.services();
  const snapshot = await engine.snapshot();
  const summary = summaryOf(
    {
      project: project.history.project,
      snapshot,
      permissions: chat.permissions,
      folder: folder.store.getState().name,
    },
    budget.summaryCharacters,
  );
  return summary + (await toolsNote(chat.host.parts.registry.services(), budget));
}
