import * as z from 'zod';
import { LIMITS } from '../core/limits';
import { anyoneSwitchesOff } from './admin/roles';
import { defineCommand } from './command';
import { applyPatch, patchOf } from './editing';
import { nothing, switched } from './inputs';
import { MODES } from './policy';
import { modelSettings } from './services/assistantService';

export const taskList = z.strictObject({
  tasks: z
    .array(z.strictObject({ text: z.string().min(1).max(200), status: z.enum(['todo', 'doing', 'done']) }))
    .max(30),
});

export const assistantCommands = [
  defineCommand({
    name: 'assistant.send',
    summary: 'Send a message, with ids from attachment.add. Resolves when the turn ends or needs the user.',
    input: z.strictObject({
      text: z.string().trim().min(1, 'Write a message first.').max(LIMITS.messageLength),
      attachments: z.array(z.string()).default([]),
    }),
    effects: ['private'],
    grants: () => ({ assistant: true }),
    role: 'user',
    run: ({ text, attachments }, { assistant, who }) => assistant.send(text, attachments, who),
  }),
  defineCommand({
    name: 'assistant.answer',
    summary:
      'Approve or deny the waiting card. A scope of all covers the cards that it lists; conversation and always make a rule. Resolves as assistant.send does.',
    input: z.strictObject({
      approve: z.boolean(),
      reason: z.string().trim().max(2000).optional(),
      scope: z.enum(['all', 'conversation', 'always']).optional(),
    }),
    effects: ['private'],
    // The other scopes make a rule.
    roleFor: ({ scope }) => (scope === undefined || scope === 'all' ? 'user' : 'admin'),
    grants: () => ({ assistant: true }),
    run: (answer, { assistant, who }) => assistant.chat.answer(answer, who),
  }),
  defineCommand({
    name: 'assistant.retry',
    summary: 'Carry on after a failure, a reload or the step cap.',
    input: nothing,
    effects: ['private'],
    grants: () => ({ assistant: true }),
    role: 'user',
    run: (_input, { assistant }) => assistant.chat.retry(),
  }),
  defineCommand({
    name: 'assistant.stop',
    summary: 'End the turn now.',
    input: nothing,
    effects: ['private'],
    role: 'operator',
    run: (_input, { assistant }) => assistant.chat.stop(),
  }),
  defineCommand({
    name: 'assistant.compact',
    summary: 'Shorten what the model is sent: trim old results and summarise old turns. The history stays on screen.',
    input: nothing,
    effects: ['private'],
    grants: () => ({ assistant: true }),
    role: 'user',
    run: (_input, { assistant }) => assistant.chat.compact(),
  }),
  defineCommand({
    name: 'assistant.settings',
    summary: "Change the assistant's settings, and return them all. null resets one.",
    input: z.strictObject(patchOf(modelSettings.shape)),
    effects: ['private'],
    run: (patch, { assistant }) => assistant.configure((settings) => applyPatch(settings, patch)),
  }),
  defineCommand({
    name: 'assistant.enable',
    summary: 'Turn the assistant on or off. While it is off, nothing goes to any model.',
    input: switched,
    effects: ['private'],
    grants: ({ on }) => ({ assistant: on }),
    run: async ({ on }, { assistant }) => void (await assistant.configure((settings) => (settings.isOn = on))),
  }),
  defineCommand({
    name: 'assistant.outsideAgents',
    summary: "Offer the assistant's tools to agents in this browser, through WebMCP, or stop.",
    input: switched,
    effects: ['private'],
    consents: ({ on }) => ({ to: 'The project to outside agents', isGiven: on }),
    roleFor: anyoneSwitchesOff,
    run: async ({ on }, { assistant }) =>
      void (await assistant.configure((settings) => (settings.servesOutsideAgents = on))),
  }),
  defineCommand({
    name: 'assistant.deviceControl',
    summary: 'Let the assistant ask to connect, change port settings and send. It is off after a reload.',
    input: switched,
    effects: ['private'],
    roleFor: anyoneSwitchesOff,
    grants: ({ on }) => ({ deviceControl: on }),
    run: ({ on }, { assistant }) => assistant.setDeviceControl(on),
  }),
  defineCommand({
    name: 'assistant.providerSearch',
    summary:
      'Let the present provider search the web by itself in this conversation. Its searches cannot be approved one by one.',
    input: switched,
    effects: ['private'],
    roleFor: anyoneSwitchesOff,
    grants: ({ on }) => ({ network: on }),
    run: ({ on }, { assistant }) => assistant.setProviderSearch(on),
  }),
  defineCommand({
    name: 'assistant.mode',
    summary: 'Choose what the assistant does unasked. full needs confirm, and lasts for this conversation.',
    input: z
      .strictObject({ mode: z.enum(MODES), confirm: z.boolean().default(false) })
      .refine(({ mode, confirm }) => mode !== 'full' || confirm, 'Full mode needs confirm: true.'),
    effects: ['private'],
    grants: ({ mode }) => ({ mode }),
    run: ({ mode }, { assistant }) => assistant.setMode(mode),
  }),
  defineCommand({
    name: 'assistant.grant',
    summary: 'After a refusal, leave Read-only mode or turn on device control, and have the model try again.',
    input: nothing,
    effects: ['private'],
    grants: () => ({ assistant: true }),
    run: (_input, { assistant }) => assistant.grantAndRetry(),
  }),
  defineCommand({
    name: 'permission.list',
    summary: 'The mode, device control, and the rules: those that always hold, and those of this conversation.',
    input: nothing,
    effects: ['private', 'read'],
    role: 'user',
    run: (_input, { assistant }) => assistant.permissions(),
  }),
  defineCommand({
    name: 'permission.remove',
    summary: 'Remove a rule.',
    input: z.strictObject({ key: z.string() }),
    effects: ['private'],
    run: ({ key }, { assistant }) => assistant.removeRule(key),
  }),
  defineCommand({
    name: 'permission.withdrawData',
    summary: 'Withdraw the consent to share device data in this conversation.',
    input: nothing,
    effects: ['private'],
    consents: () => ({ to: 'Device data in this conversation', isGiven: false }),
    role: 'user',
    run: (_input, { assistant }) => assistant.chat.withdrawConsent(),
  }),
  defineCommand({
    name: 'tasks.set',
    summary: 'Show the user your plan, for work of five calls or more. Send the whole list, beside your other calls.',
    input: taskList,
    effects: ['view'],
    // The list on screen is read from the conversation, so it is saved with it.
    run: ({ tasks }) => ({ left: tasks.filter(({ status }) => status !== 'done').length }),
  }),
] as const;
