// The user's message, with what rides on it.
import { knownSkills } from '../commands/skills/library';
import { masked } from '../core/secrets/masking';
import type { Budget } from './budget';
import type { Chat, Opening } from './chat';
import { isKnown, listingIn, summaryOf } from './context';
import { toolsNote } from './mcp/toolsNote';
import { skillListing } from './skills/listing';

const TITLE_CHARACTERS = 80;

const joined = (...parts: (string | false)[]): string => parts.filter(Boolean).join('\n');

export async function addMessage(
  chat: Chat,
  turn: string,
  { text: typed, attachments }: Opening & { kind: 'message' },
  budget: Budget,
): Promise<void> {
  const services = chat.host.parts.registry.services();
  const { name, sources } = services.project.history.project;
  const [summary, skills] = await Promise.all([projectSummary(chat, budget), skillsOnOffer(chat, budget)]);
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
  const { entries } = chat.conversation;
  chat.append({
    kind: 'user',
    turn,
    text,
    context: joined(skills !== listingIn(entries) && skills, !isKnown(summary, entries) && summary),
    ...(briefing && {
      attached: { items: briefing.items, text: masked(briefing.text) },
      pictures: briefing.pictures,
    }),
  });
  await briefed;
}

/** All that a message can carry, for a history that starts afresh. */
export const currentSummary = async (chat: Chat, budget: Budget): Promise<string> =>
  joined(await skillsOnOffer(chat, budget), await projectSummary(chat, budget));

/** A small window has no room for a list, so its model searches. */
async function skillsOnOffer(chat: Chat, { isSmall }: Budget): Promise<string> {
  if (isSmall) return '';
  const skills = await knownSkills(chat.host.parts.registry.services().extensions);
  return skillListing(skills.filter(({ isOn }) => isOn));
}

async function projectSummary(chat: Chat, budget: Budget): Promise<string> {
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
