import { fill, press, turnTo } from './hands';

export const addProvider = (app, { baseUrl }, extra = {}) =>
  app.run('provider.add', { protocol: 'chat', baseUrl, model: 'scripted', ...extra });

export const change = (...steps) => ['change', { steps: steps.map(([command, args]) => ({ command, args })) }];
export const lastSent = (provider) => provider.requests.at(-1).body.messages.at(-1).content;
export const chat = (page) => page.getByRole('log', { name: 'Conversation' });

/** Waits for the turn before it, as a user has to. */
export async function say(page, text) {
  await turnTo(page, 'Assistant');
  await fill(page.getByLabel('Message', { exact: true }), text);
  await press(page.getByRole('button', { name: 'Send message' }));
}
