import { setTimeout as sleep } from 'node:timers/promises';
import { randomOf } from '../tools/random.mjs';

const PATIENCE_MS = 5000;

async function comesTrue(condition, patienceMs = PATIENCE_MS) {
  for (const endMs = Date.now() + patienceMs; Date.now() < endMs; await sleep(10)) if (await condition()) return true;
  return false;
}

/** What a task works with: the app's commands, and the device behind the source `dev`. `transmit` sends its bytes. */
export function benchFor({ run, transmit, seed, patienceMs }) {
  let printed = 0;
  let respond;
  const say = (data) => {
    const bytes = Buffer.from(data);
    printed += bytes.length;
    if (bytes.length > 0) transmit(bytes);
  };
  const bench = {
    run,
    random: randomOf(seed),
    comesTrue: (condition) => comesTrue(condition, patienceMs),
    /** All that the device has been sent, as Latin-1. */
    heard: '',
    /** Servers that the task has started, to close at its end. */
    servers: [],
    hear(bytes) {
      const keys = Buffer.from(bytes).toString('latin1');
      bench.heard += keys;
      if (respond) say(respond(keys));
    },
    /** Resolves once Sonde has it. */
    async print(data) {
      say(data);
      if (!(await comesTrue(async () => (await run('source.status', { id: 'dev' })).bytes >= printed)))
        throw new Error("The device's bytes did not arrive.");
    },
    answer: (responder) => void (respond = responder),
    answerLines(responder) {
      let rest = '';
      bench.answer((keys) => {
        const all = (rest + keys).split(/[\r\n]+/);
        rest = all.pop();
        return all.filter(Boolean).map(responder).join('');
      });
    },
  };
  return bench;
}
