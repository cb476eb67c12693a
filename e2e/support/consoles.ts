import { press } from './hands';
import { addProvider, lastSent } from './model';

export const call = (command, args) => ({ calls: [['run', { command, args: { id: 'dev', ...args } }]] });
export const card = (app) => app.tile('Do this?');
export const approve = (app, name = 'Approve') => press(app.button(name).and(app.locator(':not([data-pending])')));
export const lastResult = (provider) => JSON.parse(lastSent(provider));

export async function giveControl(app, provider, mode = 'ask') {
  await addProvider(app, provider);
  await app.run('assistant.mode', { mode });
  await app.run('assistant.deviceControl', { on: true });
  if (!(await app.getByLabel('Message', { exact: true }).isVisible())) await app.button('Assistant').click();
}

/** Puts a program from `startConsole` behind a port. */
export function plugIn(device, program) {
  program.output.pipe(device.toBrowser, { end: false });
  device.fromBrowser.pipe(program.input);
}
