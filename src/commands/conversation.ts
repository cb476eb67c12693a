import * as z from 'zod';
import { displayName } from '../core/project/ids';
import { bytesOf } from '../core/text';
import { defineCommand } from './command';
import { into, saveAs } from './files/saving';
import { nothing } from './inputs';

const stored = z.strictObject({ id: z.string() });

export const conversationCommands = [
  defineCommand({
    name: 'conversation.list',
    summary: 'The saved conversations, the newest first: all, or those with some words, a project id or a source name.',
    input: z.strictObject({
      query: z.string().max(200).default(''),
      project: z.string().optional(),
      source: z.string().optional(),
    }),
    effects: ['private', 'read'],
    role: 'user',
    run: async ({ query, project, source }, { assistant }) =>
      (await assistant.list(query)).filter(
        (each) => (!project || each.project?.id === project) && (!source || each.sources.includes(source)),
      ),
  }),
  defineCommand({
    name: 'conversation.new',
    summary: 'Start a new conversation in a tab of its own.',
    input: nothing,
    effects: ['private', 'view'],
    role: 'user',
    run: (_input, { assistant }) => assistant.create(),
  }),
  defineCommand({
    name: 'conversation.open',
    summary: 'Open a saved conversation, or turn to its tab.',
    input: stored,
    effects: ['private', 'view'],
    role: 'user',
    run: ({ id }, { assistant }) => assistant.open(id),
  }),
  defineCommand({
    name: 'conversation.close',
    summary: "Close a conversation's tab, which ends its turn. It stays saved.",
    input: stored,
    effects: ['private', 'view'],
    role: 'user',
    run: ({ id }, { assistant }) => assistant.close(id),
  }),
  defineCommand({
    name: 'conversation.update',
    summary: 'Rename, pin or archive a conversation, or move it to a folder. "" is no folder.',
    input: stored.extend({
      title: displayName.exactOptional(),
      folder: z.string().trim().max(80).exactOptional(),
      isPinned: z.boolean().exactOptional(),
      isArchived: z.boolean().exactOptional(),
    }),
    effects: ['private'],
    role: 'user',
    run: ({ id, ...filing }, { assistant }) => assistant.file(id, filing),
  }),
  defineCommand({
    name: 'conversation.delete',
    summary: 'Delete a saved conversation, with its attachments and its record of requests.',
    input: stored,
    effects: ['private'],
    role: 'user',
    run: ({ id }, { assistant }) => assistant.remove(id),
  }),
  defineCommand({
    name: 'conversation.export',
    summary: 'Save a conversation as Markdown, by default the one on screen.',
    input: stored.partial().extend({ into }),
    effects: ['private'],
    role: 'user',
    async run(input, { assistant, files }) {
      const { title, markdown } = await assistant.markdownOf(input.id);
      return saveAs(files, title.slice(0, 60), 'md', input.into, (write) => write(bytesOf(markdown)));
    },
  }),
  defineCommand({
    name: 'conversation.usage',
    summary: 'The tool calls of the conversation on screen, and the tokens that it has used.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { assistant }) => assistant.chat.usage(),
  }),
  defineCommand({
    name: 'conversation.requests',
    summary: 'The requests that left for a conversation, by default the one on screen.',
    input: stored.partial(),
    effects: ['private', 'read'],
    role: 'user',
    run: ({ id }, { assistant }) => assistant.requestsOf(id),
  }),
  defineCommand({
    name: 'conversation.request',
    summary: 'One of conversation.requests as it left, but for the key.',
    input: stored.partial().extend({ atMs: z.number() }),
    effects: ['private', 'read'],
    role: 'user',
    run: ({ id, atMs }, { assistant }) => assistant.requestAt(id, atMs),
  }),
] as const;
