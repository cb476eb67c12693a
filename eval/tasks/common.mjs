// A task's `prepare(bench)` sets up the source `dev`, and returns:
//   ask       what the user types
//   check     whether the project, the device or the answer's last number is then right
//   solve     one way to do it, which the tests run to show that `check` can pass. It resolves to the answer.
//   mayWrite  what the user would let the assistant send to the device. All else is denied.
export const lines = (count, line) => Array.from({ length: count }, (_, i) => `${line(i)}\n`).join('');

export const isNear = (value, wanted, tolerance) => Math.abs(value - wanted) <= tolerance;

export function lastNumberIn(reply) {
  const text = reply
    .replace(/\]\([^)]*\)/g, '')
    .replace(/(?<=\d),(?=\d{3}\b)/g, '')
    .replaceAll('−', '-');
  return Number(text.match(/-?\d+(?:\.\d+)?(?:e[+-]?\d+)?/gi)?.at(-1));
}

/** A question whose answer is a number. */
export const question = (text, wanted, tolerance = 0) => ({
  ask: `${text} End your answer with the number alone on the last line.`,
  check: async (reply) => isNear(lastNumberIn(reply), wanted, tolerance),
  solve: async () => `It is this:\n${wanted}`,
});

export const change = (run, ...steps) =>
  run('project.change', { steps: steps.map(([command, args]) => ({ command, args })) });

/** The channel, under any name, whose newest values are these. It may lack the first few. */
export async function channelWith({ run }, wanted, tolerance = 1e-6) {
  const newest = wanted.slice(3);
  for (const channel of await run('channel.list', {})) {
    const { v } = await run('channel.read', { id: channel.id, last: newest.length });
    if (v.length === newest.length && v.every((value, i) => value !== null && isNear(value, newest[i], tolerance)))
      return channel;
  }
  return undefined;
}

export async function widgetsOf({ run }, ...kinds) {
  const all = Object.entries(await run('widget.list', {})).map(([id, widget]) => ({ id, ...widget }));
  return all.filter(({ kind }) => kinds.includes(kind));
}

export async function sentBy({ run }, { id }, value) {
  const { hex } = await run('control.preview', { id, value });
  return Buffer.from(hex.replaceAll(' ', ''), 'hex').toString('latin1');
}

/** Arms the project's first sender, as the user would, and resolves to its settings. */
export async function armFirstSender({ run }) {
  const [[id, sender]] = Object.entries((await run('project.get', {})).senders);
  await run('sender.arm', { id, hash: (await run('sender.preview', { id })).hash });
  return sender;
}
