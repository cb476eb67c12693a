// What the assistant costs the page: plots while a long answer streams, and a conversation of 1,000 messages.
import { setTimeout as sleep } from 'node:timers/promises';
import { startScriptedProvider } from '../tools/scriptedProvider.mjs';
import { countRedraws, openSonde } from './sonde.mjs';

const SECTION =
  '## Findings\n\nThe **supply** dips when `scope.mains` peaks, which is worth a closer look.\n\n- one\n- two\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\n```c\nint gain = 50;\n```\n\n';
/** At seven characters a piece, about 300 tokens a second. */
const PIECE_MS = 5;
const LONG_ANSWER = SECTION.repeat(200);

async function fpsDuring(page, work) {
  const sample = () => page.evaluate(() => [window.redraws, performance.now()]);
  const [redraws, startMs] = await sample();
  await work();
  const [redrawsAfter, endMs] = await sample();
  return ((redrawsAfter - redraws) * 1000) / (endMs - startMs);
}

async function streaming(report) {
  const provider = await startScriptedProvider([{ text: LONG_ANSWER, delayMs: PIECE_MS }]);
  const { page, run, close } = await openSonde(countRedraws);
  await run('source.demo', { device: 'scope' });
  await run('provider.add', { protocol: 'chat', baseUrl: provider.baseUrl, model: 'scripted' });
  await page.getByRole('button', { name: 'Assistant' }).click();
  await sleep(10_000);
  const quiet = await fpsDuring(page, () => sleep(8000));
  const busy = await fpsDuring(page, () => run('assistant.send', { text: 'Report.' }));
  await close();
  await provider.close();
  report(
    'Plots while an answer streams',
    ['Answer', 'Redraws/s, quiet', 'Redraws/s, streaming', 'Ratio'],
    [[`${LONG_ANSWER.length} characters`, quiet.toFixed(0), busy.toFixed(0), (busy / quiet).toFixed(2)]],
  );
}

async function longConversation(report) {
  const provider = await startScriptedProvider([{ text: SECTION }]);
  const { page, run, close } = await openSonde();
  await run('provider.add', { protocol: 'chat', baseUrl: provider.baseUrl, model: 'scripted' });
  const timed = (name, args) =>
    page.evaluate(
      async ([command, input]) => {
        const startMs = performance.now();
        await window.sonde.run(command, input);
        await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        return performance.now() - startMs;
      },
      [name, args],
    );
  const figures = [];
  let messages = 0;
  for (const wanted of [100, 1000]) {
    const turnsMs = [];
    for (; messages < wanted; messages += 2) {
      turnsMs.push(await timed('assistant.send', { text: `Question ${messages}` }));
      provider.requests.length = 0;
    }
    const [{ id }] = await run('conversation.list');
    await run('conversation.close', { id });
    const turnMs = turnsMs.slice(-9).toSorted((a, b) => a - b)[4];
    figures.push([
      turnMs,
      await timed('conversation.open', { id }),
      await timed('conversation.list', { query: 'closer look' }),
    ]);
  }
  await close();
  await provider.close();
  const [few, many] = figures;
  report(
    'A long conversation',
    ['ms, to the next frame', '100 messages', '1,000 messages', 'Ratio'],
    ['A turn', 'Opening it', 'Searching'].map((name, i) => [
      name,
      few[i].toFixed(0),
      many[i].toFixed(0),
      (many[i] / few[i]).toFixed(1),
    ]),
  );
}

export async function benchChat(report) {
  await streaming(report);
  await longConversation(report);
}
