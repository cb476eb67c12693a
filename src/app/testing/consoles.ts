import { onTestFinished } from 'vitest';
import { startConsole } from '../../../tools/consoles.mjs';
import { DONE, GO, questionOf, resultsOf, run as viaRun } from '../../agent/testing/replies';
import { Switch } from '../../core/devices/switch';
import { startHarness } from './harness';
import { soon } from './waiting';

/** The harness with a device behind `dev`, which `answer`s what it is sent, and a local model that has device control. */
export async function startWith(shown, answer = (_keys) => '', mode = 'ask') {
  const harness = await startHarness(shown);
  const { run, engine, print, replies, assistant, written } = harness;
  engine.connections.get('dev').link.write = async (bytes) => {
    written.push(...bytes);
    const reply = answer(Buffer.from(bytes).toString());
    if (reply) setImmediate(() => print(reply));
  };
  harness.profile.isLocal = true;
  await run('assistant.mode', { mode, confirm: true });
  await run('assistant.deviceControl', { on: true });
  const last = () => resultsOf(assistant).at(-1);
  /** The model makes one call. Resolves to its card if it brings one up, and else to its result. */
  const call = async (command, args) => {
    replies.splice(0, 9, viaRun(command, { id: 'dev', ...args }), DONE);
    return (await run(...GO)).state === 'waiting' ? { status: 'asks', ...questionOf(assistant) } : last();
  };
  const approve = async () => (await run('assistant.answer', { approve: true }), last());
  return {
    ...harness,
    call,
    approve,
    last,
    approved: async (command, args) => ((await call(command, args)).status === 'asks' ? approve() : last()),
    sent: () => Buffer.from(written).toString(),
    type: (text) => run('terminal.type', { id: 'dev', text }),
    enter: (command, more = {}) => run('console.run', { id: 'dev', command, ...more }),
    reaches: (state) => soon(async () => (await run('console.status', { id: 'dev' })).state).toBe(state),
  };
}

export async function startSwitch(mode = 'ask', reports = {}) {
  const device = new Switch(reports);
  return { device, ...(await startWith(device.prompt, (keys) => device.type(keys), mode)) };
}

/** `alter` may damage what the program is sent. */
export async function startProgram(command, { env = {}, alter = (keys) => keys, mode = 'ask' } = {}) {
  const harness = await startWith('', (keys) => void program.input.write(alter(keys)), mode);
  const program = startConsole(command, env);
  onTestFinished(() => program.close());
  program.output.on('data', (bytes) => harness.print(new Uint8Array(bytes)));
  await harness.reaches('ready');
  return { ...harness, folder: program.folder };
}
