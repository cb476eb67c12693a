import * as z from 'zod';
import { defineCommand } from './command';

const nothing = z.strictObject({});
const stored = z.strictObject({ id: z.string() });
const MOST_MESSAGE_CHARACTERS = 100_000;

export const assistantCommands = [
  defineCommand({
    name: 'assistant.send',
    summary: 'Send a message. Resolves when the turn ends or needs the user.',
    input: z.strictObject({ text: z.string().trim().min(1, 'Write a message first.').max(MOST_MESSAGE_CHARACTERS) }),
    effects: ['private'],
    run: ({ text }, { assistant }) => assistant.send(text),
  }),
  defineCommand({
    name: 'assistant.answer',
    summary: 'Approve or deny the waiting card. Resolves as assistant.send does.',
    input: z.strictObject({ approve: z.boolean() }),
    effects: ['private'],
    run: ({ approve }, { assistant }) => assistant.answer(approve),
  }),
  defineCommand({
    name: 'assistant.retry',
    summary: 'Carry on after a failure or the step cap.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.retry(),
  }),
  defineCommand({
    name: 'assistant.stop',
    summary: 'End the turn now.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.stop(),
  }),
  defineCommand({
    name: 'assistant.deviceControl',
    summary: 'Let the assistant ask to connect, change port settings and send. It is off after a reload.',
    input: z.strictObject({ on: z.boolean() }),
    effects: ['private'],
    run: ({ on }, { assistant }) => assistant.setDeviceControl(on),
  }),
  defineCommand({
    name: 'conversation.list',
    summary: 'The saved conversations.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.list(),
  }),
  defineCommand({
    name: 'conversation.new',
    summary: 'Start a new conversation.',
    input: nothing,
    effects: ['private'],
    run: (_input, { assistant }) => assistant.create(),
  }),
  defineCommand({
    name: 'conversation.open',
    summary: 'Open a saved conversation.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { assistant }) => assistant.open(id),
  }),
  defineCommand({
    name: 'conversation.delete',
    summary: 'Delete a saved conversation.',
    input: stored,
    effects: ['private'],
    run: ({ id }, { assistant }) => assistant.remove(id),
  }),
] as const;
